import { CachedRecord } from '../system/cache/cached-record.ts';
import { buildDigest } from '../system/installation.ts';

/** What a compiler made, kept between commands. Only the harness writes it, and a program runs from a copy. */
export function compilerRecord<Value>(ingredients: unknown): CachedRecord<Value> {
  return new CachedRecord('programs', [buildDigest(), process.version, ingredients]);
}
