// A successful build, as the cache keeps it.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CachedRecord } from '../../system/cache/cached-record.ts';
import { allNamesIn, isFile, pathsUnder } from '../../system/files.ts';
import { compilerRecord } from '../cache.ts';
import type { Language } from '../language.ts';
import type { Source, SourceFile } from '../source.ts';
import type { Build } from './build.ts';
import { likelyLibraries } from './folders.ts';
import { areUnchanged, digestOfLibraries, type Stamps } from './stamps.ts';

/** With these, a program learns where it was compiled, and may look there again. */
const ASKS_ITS_PLACE = ['__FILE__', '__BASE_FILE__', 'source_location', '__builtin_FILE'];

interface Kept {
  /** What compiling made of each of the source's files. */
  files: (Pick<SourceFile, 'key' | 'role' | 'reason'> & { at: number })[];
  outputs: [path: string, content: Buffer][];
  headers: Stamps;
  /** A digest of all that the compiler may have read, where it does not list that. */
  installed?: string;
  stageName: string;
  isConverted: boolean;
}

export class KeptBuild {
  readonly #entry: CachedRecord<Kept>;
  readonly #build: Build;
  readonly #source: Source;
  readonly #isUnparsed: boolean | undefined;

  constructor(build: Build, source: Source, { isUnparsed }: Pick<Language, 'isUnparsed'>) {
    this.#entry = compilerRecord([build.circumstances, source.files.map(({ path, ...content }) => content)]);
    this.#build = build;
    this.#source = source;
    this.#isUnparsed = isUnparsed;
  }

  #installed(): string {
    return digestOfLibraries(likelyLibraries(this.#build.toolchain));
  }

  /** Leaves the build as compiling would have, but for writing the sources. Nothing if it has to be compiled. */
  restore(): Pick<Kept, 'isConverted'> | undefined {
    const [kept, { stage, out }] = [this.#entry.read(), this.#build];
    if (!kept || !areUnchanged(kept.headers) || (kept.installed && kept.installed !== this.#installed()))
      return undefined;
    const files = kept.files.map(({ at, ...changes }) => ({ ...(this.#source.files[at] as SourceFile), ...changes }));
    stage.files.splice(0, stage.files.length, ...files);
    stage.nameWhenCompiled = kept.stageName;
    for (const [path, content] of kept.outputs) {
      mkdirSync(dirname(join(out, path)), { recursive: true });
      writeFileSync(join(out, path), content, { mode: 0o700 });
    }
    return kept;
  }

  keep(isConverted: boolean, onlyQuotesPaths?: boolean): void {
    const [{ stage, out }, given] = [this.#build, this.#source.files];
    const headers = this.#build.takeHeaders();
    const paths = pathsUnder(out, allNamesIn).filter((path) => isFile(join(out, path)));
    const outputs = paths.map((path): [string, Buffer] => [path, readFileSync(join(out, path))]);
    const stageName = basename(stage.folder);
    // An assertion only quotes the path. testlib's are in nearly every checker, which has no files to look for.
    const mayLookThere = given.some(
      ({ role, raw }) => role === 'data' || (!this.#build.isOwned && ASKS_ITS_PLACE.some((word) => raw.includes(word))),
    );
    if ((mayLookThere || !onlyQuotesPaths) && outputs.some(([, content]) => content.includes(stageName))) return;
    const files = stage.files.map(({ key, role, reason, path, raw }) => ({
      key,
      role,
      reason,
      at: given.findIndex((each) => each.path === path && each.raw === raw),
    }));
    const isUnlisted = this.#isUnparsed || (headers.length === 0 && this.#build.settings.headers?.length);
    const installed = isUnlisted ? this.#installed() : undefined;
    this.#entry.write({ files, outputs, headers, installed, stageName, isConverted });
  }
}
