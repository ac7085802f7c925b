import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import { isFile, isInside, readBytes, shownPath, statOf } from '../system/files.ts';
import type { Secret } from './secrets.ts';

/** A shorter file may be the same as a secret by chance. */
const TELLING_BYTES = 32;

const sizeOf = (path: string): number => statOf(path)?.size ?? 0;

/** Its own last step is not followed, so a link is where it lies, not where it leads. */
const placeOf = (path: string): string => join(realpathSync(dirname(path)), basename(path));

/** Every file passes here on its way into a kit. */
export class Guard {
  readonly #secrets: (Secret & { real: string; place: string })[];
  /** Files of which a copy must not get in, by size. */
  readonly #telling: Map<number, Secret[]>;
  readonly #samples: Map<number, string[]>;

  /** A hidden case may repeat one of the `samples`, and is then no secret. */
  constructor(secrets: Secret[], samples: string[]) {
    const present = secrets.filter(({ path }) => existsSync(path));
    const telling = present.filter(({ path, isTelling }) => isTelling && isFile(path) && sizeOf(path) >= TELLING_BYTES);
    this.#secrets = present.map((each) => ({ ...each, real: realpathSync(each.path), place: placeOf(each.path) }));
    this.#telling = groupBy(telling, ({ path }) => sizeOf(path));
    this.#samples = groupBy(samples.filter(isFile), sizeOf);
  }

  /** `role` says why it was to be in the kit. A hidden case may be a link to a sample, which stays public. */
  requirePublic(path: string, role: string, fix: string, side: 'real' | 'place' = 'real'): void {
    const real = realpathSync(path);
    const secret = this.#secrets.find((each) => isInside(each[side], real));
    if (!secret) return;
    const how = real === placeOf(path) ? 'is' : `is a link to ${shownPath(real)}, which is`;
    throw new InputError(`${shownPath(path)}, ${role}, ${how} ${secret.what}. No kit was written.`, fix);
  }

  requireNoCopy(content: Buffer, shown: string, role: string, fix: string): void {
    const isSame = (path: string): boolean => readBytes(path, MAX_CASE_MIB).equals(content);
    const secret = this.#telling.get(content.length)?.find(({ path }) => isSame(path));
    if (!secret || this.#samples.get(content.length)?.some(isSame)) return;
    const complaint = `${shown}, ${role}, is the same as ${shownPath(secret.path)}, which is ${secret.what}.`;
    throw new InputError(`${complaint} No kit was written.`, fix);
  }

  read(path: string, role: string, fix: string): Buffer {
    const content = readBytes(path, MAX_CASE_MIB);
    this.requirePublic(path, role, fix);
    this.requireNoCopy(content, shownPath(path), role, fix);
    return content;
  }
}
