import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { InputError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import { phrase, theOption, thePath, theShellWord } from '../model/phrase.ts';
import {
  allNamesIn,
  isFile,
  isFolder,
  isInside,
  pathsUnder,
  readBytes,
  realPathOf,
  shownPath,
  statOf,
} from '../system/files.ts';
import { Unchecked, withMembers } from './archives.ts';
import type { Guard } from './guard.ts';
import { isCompiledFrom, isLeftover, sourcesAmong } from './leftovers.ts';
import { type Files, modeOf } from './part.ts';

const MOST_FILES = 2000;
const FIX = 'Give students a folder of its own, with only what they may have.';

/** Reads the starter code and the attachments. */
export class Handouts {
  /** The paths that are not for handing out. */
  readonly leftOut: string[] = [];
  readonly #guard: Guard;
  readonly #declared: string[];
  readonly #unused: Set<string>;

  /** The teacher has said of the `declared` files and folders that students may have them. */
  constructor(guard: Guard, declared: string[]) {
    this.#guard = guard;
    this.#declared = declared.map(realPathOf);
    this.#unused = new Set(declared);
  }

  /** The declared paths that name nothing in any handout so far. */
  get unused(): string[] {
    return [...this.#unused];
  }

  /** A file, or all of a folder, as plain files. */
  async read(root: string, role: string): Promise<Files> {
    if (!statOf(root))
      throw new InputError(
        'not-found',
        phrase`${thePath(root)} does not exist.`,
        phrase`Give ${theOption('starter')} a file or folder.`,
      );
    const paths: [string, string][] = isFolder(root)
      ? this.#keysUnder(root, role).map((key) => [key, join(root, key)])
      : [[basename(root), root]];
    for (const [, path] of paths) this.#guard.requirePublic(path, role, FIX);
    const files: Files = [];
    for (const [key, path] of paths) files.push([key, await this.readFile(path, role), modeOf(path)]);
    return files;
  }

  /** Whether the teacher has named this very file. A course's folder holds too much to be declared whole. */
  isDeclared(path: string): boolean {
    const real = realPathOf(path);
    for (const each of this.#unused) if (realPathOf(each) === real) this.#unused.delete(each);
    return this.#declared.includes(real);
  }

  #keysUnder(root: string, role: string): string[] {
    const home = realpathSync(root);
    let count = 0;
    const list = (folder: string): string[] => {
      const names = allNamesIn(folder);
      const sources = sourcesAmong(names);
      const isInLeftover = relative(root, folder).split(sep).some(isLeftover);
      return names.filter((name) => {
        const path = join(folder, name);
        if (++count > MOST_FILES)
          throw new InputError('too-large', phrase`${thePath(root)} has over ${MOST_FILES} files.`, FIX);
        const isUnmeant = isInLeftover || isLeftover(name) || (isFile(path) && isCompiledFrom(name, sources));
        if (isUnmeant && !this.#isAskedFor(path, isInLeftover)) return !this.leftOut.push(shownPath(path));
        if ((isFile(path) || isFolder(path)) && isInside(home, realpathSync(path))) return true;
        throw new InputError(
          'unsafe',
          phrase`${thePath(path)}, ${role}, is not a file of ${thePath(root)}, nor a link to one. No kit was written.`,
          'Remove it or, if students may have what it leads to, replace it with a copy.',
        );
      });
    };
    return pathsUnder(root, list);
  }

  /** A leftover comes along only if it was named itself, or a file in it was, or the leftover that it lies in. */
  #isAskedFor(path: string, isInLeftover: boolean): boolean {
    const real = realPathOf(path);
    const isAround = (each: string): boolean => isInLeftover && isLeftover(basename(each)) && isInside(each, real);
    return this.#declared.some((each) => isInside(real, each) || isAround(each));
  }

  async readFile(path: string, role: string): Promise<Buffer> {
    this.#guard.requirePublic(path, role, FIX);
    const content = readBytes(path, MAX_CASE_MIB);
    await this.lookInto(path, content, role, 'handout');
    return content;
  }

  /** `kind` is that of the file itself, as the guard has it. What a zip holds is always a handout. */
  async lookInto(path: string, content: Buffer, role: string, kind?: 'handout'): Promise<void> {
    const real = realPathOf(path);
    for (const each of this.#unused) if (isInside(realPathOf(each), real)) this.#unused.delete(each);
    if (this.#declared.some((each) => isInside(each, real))) return;
    const fix = phrase`Remove it or, if students may have it as it is, add ${theOption('public', theShellWord(thePath(path)))}`;
    try {
      for await (const [name, bytes] of withMembers(basename(path), content)) {
        const member = join(dirname(path), name);
        const its = name === basename(path) ? kind : 'handout';
        this.#guard.requireNoCopy(bytes, member, role, fix, its);
        this.#guard.requireNoExcerpt(bytes, member, role, fix, its);
      }
    } catch (error) {
      if (!(error instanceof Unchecked)) throw error;
      throw new InputError(
        'unsafe',
        phrase`${thePath(path)}, ${role}, may hold a secret: ${error.message}. No kit was written.`,
        fix,
      );
    }
  }
}
