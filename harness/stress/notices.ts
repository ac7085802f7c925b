// What a loose generator does that makes a hunt worth less than it looks.
import { InputError } from '../model/errors.ts';
import type { Failure } from '../model/result.ts';
import { plural } from '../model/text.ts';
import { sha256, shownPath } from '../system/files.ts';
import type { InputOrigin } from './input-source.ts';
import type { StressWorker } from './worker.ts';

const PLENTY = 1000;
const MOST_RUNS_FOR_EACH = 10;

/** Counts a hunt's different inputs, until there are plenty. */
export class DistinctInputs {
  readonly #seen = new Set<string>();

  add(input: string): void {
    if (this.#seen.size < PLENTY) this.#seen.add(sha256(input));
  }

  /** With a constant seed, or the clock's seconds, thousands of runs can be a handful of inputs. */
  noticeOn(generator: string, runs: number): string | undefined {
    const { size } = this.#seen;
    if (size >= PLENTY || runs <= MOST_RUNS_FOR_EACH * size) return undefined;
    return `${shownPath(generator)} made only ${plural(size, 'different input')}. If it can make more, seed it with its argument.`;
  }
}

export async function noticeOnRepeating(
  worker: StressWorker,
  made: InputOrigin,
  failure: Failure,
): Promise<string | undefined> {
  const { inputSource, huntSeed, index } = made;
  const again = await inputSource.make(worker, huntSeed, [index])[0]?.catch((error: unknown) => {
    if (!(error instanceof InputError) && !worker.crossCheck.compiled.machine.signal.aborted) throw error;
  });
  if (again === undefined || again === failure.input) return undefined;
  return `${shownPath(inputSource.name)} gave two inputs for one seed, so this hunt cannot be repeated. Seed it with its argument alone.`;
}
