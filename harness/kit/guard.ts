import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { InputError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import { phrase, thePath, type Wording } from '../model/phrase.ts';
import { isFile, pathsUpFrom, readBytes, sha256, statOf } from '../system/files.ts';
import { Excerpts, TELLING_BYTES } from './excerpts.ts';
import type { Secret } from './secrets.ts';

/** How much longer or shorter than twice or half the size a copy may be, for its last lines and its BOM. */
const SLACK_BYTES = 64;

interface Original {
  path: string;
  size: number;
  digest?: string;
}

const originalAt = (path: string): Original => ({ path, size: statOf(path)?.size ?? 0 });

/** A copy stays one when it is saved with other line ends, a BOM or a last empty line. */
const essenceOf = (content: Buffer): string =>
  content
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .replaceAll('\r', '')
    .trimEnd();

/** Its own last step is not followed, so a link is where it lies, not where it leads. */
const placeOf = (path: string): string => join(realpathSync(dirname(path)), basename(path));

/** Every file passes here on its way into a kit. */
export class Guard {
  /** By the path that each leads to, and by where it lies. */
  readonly #secrets: Record<'real' | 'place', Map<string, Secret & { order: number }>>;
  /** Files of which a copy must not get in. */
  readonly #originals: (Secret & Original)[];
  readonly #samples: Original[];
  readonly #excerpts: Excerpts;

  /** A hidden case may repeat one of the `samples`, and is then no secret. Nor is an excerpt that is in a `shown` file. */
  constructor(secrets: Secret[], samples: string[], shown: string[]) {
    const barred = secrets.filter(({ path, mayBeNeeded }) => !mayBeNeeded && existsSync(path));
    const by = (keyOf: (path: string) => string): Map<string, Secret & { order: number }> =>
      new Map(barred.map((each, order) => [keyOf(each.path), { ...each, order }] as const).reverse());
    this.#secrets = { real: by((path) => realpathSync(path)), place: by(placeOf) };
    this.#originals = secrets.flatMap((each) =>
      each.copyTells && isFile(each.path) ? { ...each, ...originalAt(each.path) } : [],
    );
    this.#samples = samples.filter(isFile).map(originalAt);
    this.#excerpts = new Excerpts([...samples, ...shown].filter(isFile));
  }

  /** `role` says why it was to be in the kit. A hidden case may be a link to a sample, which stays public. */
  requirePublic(path: string, role: string, fix: string, side: 'real' | 'place' = 'real'): void {
    const real = realpathSync(path);
    const around = pathsUpFrom(real).flatMap((each) => this.#secrets[side].get(each) ?? []);
    const [secret] = around.sort((one, other) => one.order - other.order);
    if (!secret) return;
    const how = real === placeOf(path) ? 'is' : phrase`is a link to ${thePath(real)}, which is`;
    throw new InputError('unsafe', phrase`${thePath(path)}, ${role}, ${how} ${secret.what}. No kit was written.`, fix);
  }

  /** A program's or a test's file is in the kit for its own sake. A `handout` is there only because of its folder. */
  requireNoCopy(content: Buffer, path: string, role: string, fix: Wording, kind?: 'handout'): void {
    const essence = essenceOf(content);
    if (essence === '' || (essence.length < TELLING_BYTES && !kind)) return;
    const digest = sha256(essence);
    const isSame = (original: Original): boolean => {
      const [small, large] = [Math.min(original.size, content.length), Math.max(original.size, content.length)];
      if (large > 2 * small + SLACK_BYTES) return false;
      original.digest ??= sha256(essenceOf(readBytes(original.path, MAX_CASE_MIB)));
      return original.digest === digest;
    };
    const isTelling = ({ copyTells, isAnswer, path: original }: Secret): boolean =>
      (copyTells === 'anywhere' || kind === 'handout') &&
      (!isAnswer || essence.length >= TELLING_BYTES || parse(original).name === parse(path).name);
    const secret = this.#originals.find((each) => isTelling(each) && isSame(each));
    if (!secret || this.#samples.some(isSame)) return;
    const complaint = phrase`${thePath(path)}, ${role}, is the same as ${thePath(secret.path)}, which is ${secret.what}.`;
    throw new InputError('unsafe', phrase`${complaint} No kit was written.`, fix);
  }

  /** As `requireNoCopy`, for a secret with more around it. */
  requireNoExcerpt(content: Buffer, path: string, role: string, fix: Wording, kind?: 'handout'): void {
    const telling = this.#originals.filter(({ copyTells }) => copyTells === 'anywhere' || kind === 'handout');
    const secret = this.#excerpts.foundIn(content, telling);
    if (!secret) return;
    const complaint = phrase`${thePath(path)}, ${role}, holds all of ${thePath(secret.path)}, which is ${secret.what}.`;
    throw new InputError('unsafe', phrase`${complaint} No kit was written.`, fix);
  }

  read(path: string, role: string, fix: string): Buffer {
    const content = readBytes(path, MAX_CASE_MIB);
    this.requirePublic(path, role, fix);
    this.requireNoCopy(content, path, role, fix);
    return content;
  }
}
