import { InputError } from '../../model/errors.ts';
import type { InputOrigin } from '../input-source.ts';
import type { Shrinker } from './shrinker.ts';

/** The time is checked between batches, and a generator may take long to start. */
const MOST_AT_ONCE = 6;

/**
 * Goes on with the hunt, but tries only inputs that are shorter than the best, until `patience` seeds in a row have
 * given none that fails. `best.index` follows the best input.
 */
export async function trySeeds(shrinker: Shrinker, best: InputOrigin, patience: number): Promise<void> {
  const { inputSource, huntSeed } = best;
  function* laterIndexes(): Generator<number> {
    for (let index = best.index + 1; index <= best.index + patience; index++) yield index;
  }
  // The hunt is over, so a seed on which the generator fails only goes unused.
  const unlessFaulty = (error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
  };
  for (const indexes of shrinker.batches(laterIndexes(), MOST_AT_ONCE)) {
    const making = inputSource.make(shrinker.worker, huntSeed, indexes);
    const inputs = await Promise.all(making.map((made) => made.catch(unlessFaulty)));
    const shorter = inputs
      .filter((input): input is string => input !== undefined && input.length < shrinker.best.length)
      .sort((left, right) => left.length - right.length);
    const adopted = await shrinker.adoptFirst(shorter);
    if (adopted !== undefined) best.index = indexes[inputs.indexOf(adopted)] as number;
  }
}
