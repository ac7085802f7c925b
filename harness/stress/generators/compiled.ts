import type { Program } from '../../compile/program.ts';
import type { CompiledProblem } from '../../generate/compiled-problem.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { inputSeed } from '../schedule.ts';
import { ScreenedProgram, Screener } from '../screener.ts';
import { inTurn } from './command.ts';
import { PerWorker } from './per-worker.ts';
import type { InputSource } from './source.ts';

/** Source in a compiled language, which prints an input for the seed in its argument. */
export function compiledInputs(compiled: CompiledProblem, file: string, program: Program): InputSource {
  const screened = new ScreenedProgram(program, TOOL_LIMITS, undefined, true);
  const screeners = new PerWorker(() => new Screener(compiled.machine, screened));
  const afresh = (seed: number): Promise<string> =>
    compiled.output(program, { input: '', args: [String(seed)] }, `seed ${seed}`);
  let comparison: Promise<void> | undefined;
  /** A fork keeps its parent's addresses, which some generators take for their seed. */
  const compareOnce = async (seed: number, forked: string): Promise<void> => {
    if (forked !== (await afresh(seed))) screened.distrust ??= 'its inputs do not follow from the seed alone';
  };
  return {
    name: file,
    make(worker, huntSeed, indexes) {
      const seeds = indexes.map((index) => inputSeed(huntSeed, index));
      const trials = worker.crossCheck.isFresh ? [] : seeds.map((seed) => ({ input: '', seed }));
      const batch = screeners.of(worker).screen(trials);
      return inTurn(huntSeed, indexes, async (seed) => {
        const screening = (await batch)[seeds.indexOf(seed)];
        if (screening?.status !== 'clean') return afresh(seed);
        comparison ??= compareOnce(seed, screening.stdout);
        await comparison;
        return screened.distrust ? afresh(seed) : screening.stdout;
      });
    },
    stop: () => screeners.stop(),
  };
}
