import { seededChoices } from '../../authoring/choices.ts';
import type { Program } from '../../compile/program.ts';
import type { CompiledProblem } from '../../generate/compiled-problem.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { GeneratorCall } from '../../model/problem-programs.ts';
import { withSeed } from '../../problem/plan.ts';
import type { DrawPlan } from '../../runtime/draws.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import type { Job } from '../../sandbox/execute.ts';
import { decodeText } from '../../system/encoding.ts';
import { packageFile } from '../../system/installation.ts';
import { inputSeed } from '../schedule.ts';
import { ScreenedProgram, Screener } from '../screener.ts';
import type { StressWorker } from '../worker.ts';
import { PerWorker } from './per-worker.ts';
import { FRACTIONS, type GeneratorRun, printingRecorder } from './recorder.ts';
import type { InputSource } from './source.ts';

/** The same program, with a Math.random() that follows the plan. */
function drawing(program: Program, plan: DrawPlan, timeMs = TOOL_LIMITS.timeMs): Program {
  const prelude = packageFile('dist', 'runtime', 'draws-prelude.cjs');
  const job: Program['job'] = (sandbox, limits): Job => {
    const { command, ...rest } = program.job(sandbox, { ...limits, timeMs });
    const [args, readable] = [
      [`--require=${prelude}`, ...command.args],
      [prelude, ...command.readable],
    ];
    const files = [{ key: '.draws.json', content: Buffer.from(JSON.stringify(plan)) }];
    return { ...rest, files, command: { ...command, args, readable } };
  };
  return { ...program, job };
}

/** The plan says what was drawn, so a run only has to tell how much. */
function recordingOf(stdout: Buffer, { choices, seed }: DrawPlan, length: number): Recording {
  const rest = seed === undefined ? undefined : seededChoices(seed);
  return {
    input: decodeText(stdout),
    choices: Array.from({ length }, (_, at) => choices[at] ?? rest?.choose(FRACTIONS) ?? 0),
    bounds: Array<number>(length).fill(FRACTIONS),
  };
}

/** TypeScript or JavaScript that prints an input. It is screened like a solution, for speed. */
export function scriptInputs(compiled: CompiledProblem, { file, args }: GeneratorCall, program: Program): InputSource {
  const screened = new ScreenedProgram(program, TOOL_LIMITS);
  const screeners = new PerWorker(() => new Screener(compiled.machine, screened));

  async function run(
    worker: StressWorker,
    given: string[],
    { argument, plan, timeMs }: GeneratorRun,
  ): Promise<Recording | undefined> {
    const [screening] = await screeners
      .of(worker)
      .screen([{ input: '', seed: argument, args: withSeed(given, argument), plan }], timeMs);
    if (screening?.draws !== undefined) return recordingOf(Buffer.from(screening.stdout), plan, screening.draws);
    if (screening && !plan.isNatural) return undefined;
    const fresh = await compiled.run(drawing(program, plan, timeMs), '', withSeed(given, argument));
    const draws = fresh.exitCode === 0 && /^tiltyard draws (\d+)$/m.exec(fresh.stderr);
    return draws ? recordingOf(fresh.stdout, plan, Number(draws[1])) : undefined;
  }

  return {
    name: file,
    make: (worker, huntSeed, indexes) => {
      const seeds = indexes.map((index) => inputSeed(huntSeed, index));
      const batch = screeners.of(worker).screen(seeds.map((seed) => ({ input: '', seed, args: withSeed(args, seed) })));
      return seeds.map(async (seed, position) => {
        const screening = (await batch)[position];
        if (screening?.status === 'clean') return decodeText(Buffer.from(screening.stdout));
        const seeded = drawing(program, { choices: [], seed });
        return compiled.output(seeded, { input: '', args: withSeed(args, seed) }, `seed ${seed}`);
      });
    },
    recorderOn: (worker, given = args) => printingRecorder((each) => run(worker, given, each)),
    stop: () => screeners.stop(),
  };
}
