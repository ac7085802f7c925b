import type { Redis } from 'ioredis';
import { JudgeError } from '../model/errors.ts';
import { sha256 } from '../system/files.ts';
import { KEEP_SECONDS, KEYS } from './messages.ts';

const RELEASE =
  "redis.call('srem', KEYS[2], ARGV[1]); if redis.call('exists', KEYS[2]) == 0 then redis.call('del', KEYS[1]) end";

/** What one run has put in Redis, by content hash. Content that is there already does not travel again. */
export class BlobLease {
  readonly #redis: Redis;
  readonly #run: string;

  constructor(redis: Redis, run: string) {
    this.#redis = redis;
    this.#run = run;
  }

  async put(content: Buffer | string): Promise<string> {
    const hash = sha256(content);
    await this.#redis.sadd(KEYS.holders(hash), this.#run);
    await this.#redis.expire(KEYS.holders(hash), KEEP_SECONDS);
    const isThere = await this.#redis.expire(KEYS.blob(hash), KEEP_SECONDS);
    if (!isThere) await this.#redis.set(KEYS.blob(hash), content, 'EX', KEEP_SECONDS);
    return hash;
  }

  /** Goes by what Redis has on record, which includes what a killed run of the same name held. */
  async release(): Promise<void> {
    for await (const keys of this.#redis.scanStream({ match: KEYS.holders('*'), count: 1000 })) {
      const hashes = (keys as string[]).map((key) => key.slice(KEYS.holders('').length));
      await Promise.all(
        hashes.map((hash) => this.#redis.eval(RELEASE, 2, KEYS.blob(hash), KEYS.holders(hash), this.#run)),
      );
    }
  }
}

export async function fetchBlob(redis: Redis, hash: string): Promise<Buffer> {
  const content = await redis.getBuffer(KEYS.blob(hash));
  if (content && sha256(content) === hash) return content;
  throw new JudgeError('A file is missing from Redis, or damaged.');
}
