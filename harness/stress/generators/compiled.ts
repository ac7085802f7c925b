import type { Program } from '../../compile/program.ts';
import type { CompiledProblem } from '../../generate/compiled-problem.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { type GeneratorCall, SEED_MARK } from '../../model/problem-programs.ts';
import { withSeed } from '../../problem/plan.ts';
import { inputSeed, isSpotCheck } from '../schedule.ts';
import { ScreenedProgram, Screener } from '../screener.ts';
import { oneSeedAtATime } from './command.ts';
import { PerWorker } from './per-worker.ts';
import { printingRecorder } from './recorder.ts';
import { rewrittenBuildOf, runRewritten } from './rewritten.ts';
import type { InputSource } from './source.ts';

/** A fork keeps its parent's addresses, which some generators take for their seed. A few inputs may agree by chance. */
const FIRST_COMPARED = 16;

/** Source in a compiled language, which prints an input for the seed in its argument. */
export function compiledInputs(
  compiled: CompiledProblem,
  { file, args }: GeneratorCall,
  program: Program,
): InputSource {
  let rewritten: Promise<Program | undefined> | undefined;
  // A fork takes one argument.
  const isForked = args.join(' ') === SEED_MARK;
  const screened = new ScreenedProgram(program, TOOL_LIMITS);
  const screeners = new PerWorker(() => new Screener(compiled.machine, screened));
  const afresh = (seed: number): Promise<string> =>
    compiled.output(program, { input: '', args: withSeed(args, seed) }, `seed ${seed}`);
  return {
    name: file,
    make(worker, huntSeed, indexes) {
      const seeds = indexes.map((index) => inputSeed(huntSeed, index));
      const trials = worker.crossCheck.isFresh || !isForked ? [] : seeds.map((seed) => ({ input: '', seed }));
      const batch = screeners.of(worker).screen(trials);
      return oneSeedAtATime(huntSeed, indexes, async (seed) => {
        const at = seeds.indexOf(seed);
        const screening = (await batch)[at];
        if (screening?.status !== 'clean' || screened.distrust) return afresh(seed);
        const index = indexes[at] as number;
        if (index >= FIRST_COMPARED && !isSpotCheck(index)) return screening.stdout;
        const fresh = await afresh(seed);
        if (fresh !== screening.stdout) screened.distrust ??= 'its inputs do not follow from the seed alone';
        return fresh;
      });
    },
    recorderOn: (_, given = args) =>
      printingRecorder(async (run) => {
        rewritten ??= rewrittenBuildOf(compiled, program);
        const seen = await rewritten;
        return seen && runRewritten(compiled, seen, given, run);
      }),
    stop: () => screeners.stop(),
  };
}
