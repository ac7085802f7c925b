import { codeOf, type Source, type SourceFile } from '../compile/source.ts';
import { breathe } from '../compile/syntax.ts';
import type { SimilarPair } from '../model/similarity.ts';
import { byName } from '../model/text.ts';
import { distinctHashes, fingerprintsOf, WINDOW } from './fingerprints.ts';

export interface Similarities {
  /** The most alike first. */
  pairs: SimilarPair[];
  warnings: string[];
}

/** Compares the submissions to one problem, which `sources` has by student id. Throws once `signal` is aborted. */
export async function findSimilar(
  problem: string,
  sources: Map<string, Source>,
  starter: SourceFile[],
  signal?: AbortSignal,
): Promise<Similarities> {
  signal?.throwIfAborted();
  const given = new Set(distinctHashes(await fingerprintsOf(starter, 1, signal)));
  const firstWith = new Map<string, string>();
  const pairs: SimilarPair[] = [];
  for (const [id, source] of [...sources].sort(([left], [right]) => byName(left, right))) {
    await breathe(signal);
    const own = distinctHashes(await fingerprintsOf(codeOf(source), WINDOW, signal)).filter((hash) => !given.has(hash));
    const first = firstWith.get(own.join());
    if (first === undefined) firstWith.set(own.join(), id);
    else if (own.length >= 20) pairs.push({ students: [first, id], problem, similarity: 1 });
  }
  return { pairs, warnings: [] };
}
