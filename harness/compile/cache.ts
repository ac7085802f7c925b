// What compilers made, kept between commands. Only the harness writes here, and a program runs from a copy.

import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { MIB } from '../model/limits.ts';
import { cacheFolder, touch, trimCache } from '../system/cache-folder.ts';
import { digestOf, tryToWrite } from '../system/files.ts';
import { buildDigest } from '../system/installation.ts';
import { quietly } from '../system/quietly.ts';

/** docs/install.md states these figures. */
const MOST = { entries: 1000, bytes: 256 * MIB };
const MOST_ENTRY_BYTES = 16 * MIB;
/** Trimming looks at every entry, so a large class does it only now and then. */
const TRIM_EVERY = { entries: 100, bytes: 16 * MIB };

let sinceTrim = { ...TRIM_EVERY };

/** One entry, found by all that its making depends on. */
export class CacheEntry<T> {
  readonly #file: string;

  constructor(ingredients: unknown) {
    this.#file = cacheFolder('programs', digestOf([buildDigest(), process.version, ingredients]));
  }

  /** Nothing if it is missing or damaged. */
  read(): T | undefined {
    const stored = quietly(() => readFileSync(this.#file));
    if (!stored || stored.length < 4 || stored.readUInt32LE() !== crc32(stored.subarray(4))) return undefined;
    touch(this.#file);
    return quietly(() => deserialize(stored.subarray(4)));
  }

  write(value: T): void {
    const stored = Buffer.concat([Buffer.alloc(4), serialize(value)]);
    stored.writeUInt32LE(crc32(stored.subarray(4)));
    if (stored.length > MOST_ENTRY_BYTES || !tryToWrite(this.#file, stored)) return;
    sinceTrim = { entries: sinceTrim.entries + 1, bytes: sinceTrim.bytes + stored.length };
    if (sinceTrim.entries < TRIM_EVERY.entries && sinceTrim.bytes < TRIM_EVERY.bytes) return;
    trimCache(cacheFolder('programs'), MOST);
    sinceTrim = { entries: 0, bytes: 0 };
  }
}
