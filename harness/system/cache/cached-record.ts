import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { MIB } from '../../model/limits.ts';
import { digestOf } from '../files.ts';
import { quietly } from '../quietly.ts';
import { entryPath, markUsed, type RecordSection, removeEntry, writeEntry } from './store.ts';

const MOST_BYTES = 16 * MIB;
const CHECKSUM_BYTES = 4;

/** Plain data in the cache folder. `ingredients` is all that the value depends on, as plain data too. */
export class CachedRecord<Value> {
  readonly #path: string;

  constructor(section: RecordSection, ingredients: unknown) {
    this.#path = entryPath(section, digestOf(ingredients));
  }

  /** Nothing if it is missing or damaged. */
  read(): Value | undefined {
    return quietly(() => {
      const stored = readFileSync(this.#path);
      const content = stored.subarray(CHECKSUM_BYTES);
      if (stored.readUInt32LE() !== crc32(content)) return undefined;
      markUsed(this.#path);
      return deserialize(content);
    });
  }

  /** Whether it was kept. */
  write(value: Value): boolean {
    const stored = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), serialize(value)]);
    if (stored.length > MOST_BYTES) {
      this.remove();
      return false;
    }
    stored.writeUInt32LE(crc32(stored.subarray(CHECKSUM_BYTES)));
    return writeEntry(this.#path, (draft) => writeFileSync(draft, stored, { mode: 0o600 }));
  }

  remove(): void {
    removeEntry(this.#path);
  }
}
