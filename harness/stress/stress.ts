import { randomInt } from 'node:crypto';
import { compile } from '../compile/compile.ts';
import { withIncluded } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import { Toolkit } from '../generate/toolkit.ts';
import { calibrate } from '../judge/calibrate.ts';
import type { Machine } from '../judge/machine.ts';
import { problemFault } from '../judge/problem-program.ts';
import { InputError } from '../model/errors.ts';
import type { StressEvent } from '../model/events.ts';
import { type ProblemDefinition, secretsOf } from '../model/problem.ts';
import { REPORT_VERSION } from '../model/report.ts';
import type { StressReport } from '../model/stress.ts';
import { Bench } from './bench.ts';
import { Hunt } from './hunt.ts';
import { Lane } from './lane.ts';
import { inputSeed, inputSize } from './schedule.ts';
import { SAMPLE_COUNT, shrink } from './shrink/shrink.ts';
import { authoredSupply, isAuthoredGenerator, looseSupply, type Supply } from './supply.ts';

/** Where neither bound is given. */
export const DEFAULT_BOUNDS = { runs: 10_000, seconds: 30 };

const MOST_BLANK_INPUTS = 16;

export interface StressOptions {
  seed?: number;
  runs?: number;
  seconds?: number;
  shrinkSeconds?: number;
  /** A fresh process for every input, with no screening. */
  fresh?: boolean;
  typecheck?: boolean;
  onEvent?: (event: StressEvent) => void;
}

type Findings = Pick<
  StressReport,
  'runs' | 'inputsPerSecond' | 'path' | 'pathReason' | 'counterexample' | 'diagnostics'
>;

async function search(
  lanes: [Lane, ...Lane[]],
  supply: Supply,
  seed: number,
  options: StressOptions,
): Promise<Findings> {
  const [lane] = lanes;
  const { runs, seconds } = options.runs || options.seconds ? options : DEFAULT_BOUNDS;
  const started = performance.now();
  const bounds = {
    seed,
    runs: runs ?? Number.POSITIVE_INFINITY,
    deadline: started + (seconds ?? Number.POSITIVE_INFINITY) * 1000,
  };
  let hunt = new Hunt(supply, bounds);
  const rate = (): number => Math.round((1000 * hunt.passed) / (performance.now() - started));
  const onProgress = (): void => options.onEvent?.({ type: 'hunt', runs: hunt.passed, inputsPerSecond: rate() });
  await hunt.run(lanes, onProgress);
  let { found } = hunt;
  if (hunt.wasMisled && found) {
    hunt = new Hunt(supply, { ...bounds, runs: found.index });
    await hunt.run(lanes, onProgress);
    found = hunt.found ?? found;
  }
  const pathReason =
    lane.bench.solution.distrust ??
    (lane.bench.reference.distrust && `for the reference, ${lane.bench.reference.distrust}`);
  const findings = {
    runs: found ? found.index + 1 : hunt.passed,
    inputsPerSecond: rate(),
    path: pathReason ? 'fresh' : 'fast',
    pathReason,
  } as const;
  if (!found) return { ...findings, counterexample: null };
  const { index, failure } = found;
  const firstIndexes = Array.from({ length: SAMPLE_COUNT }, (_, each) => each);
  const counterexample = await shrink(lane, failure, {
    seconds: options.shrinkSeconds,
    recording:
      lane.bench.toolkit.programs.generator && (() => lane.host.record(inputSeed(seed, index), inputSize(index))),
    samples: async () =>
      (await Promise.allSettled(supply.make(lane, seed, firstIndexes))).flatMap((made) =>
        made.status === 'fulfilled' ? [made.value] : [],
      ),
    onProgress: (best) => options.onEvent?.({ type: 'shrink', bytes: Buffer.byteLength(best) }),
  });
  return { ...findings, counterexample };
}

async function openSupply(toolkit: Toolkit, lane: Lane, file: string): Promise<Supply> {
  if (!toolkit.programs.generator) return looseSupply(toolkit, file);
  if ((await lane.host.list()).hasRandom) return authoredSupply(toolkit);
  throw new InputError(
    `${toolkit.need('generator').source.name} makes no random inputs.`,
    'Give its generator a `random` function.',
  );
}

/** A generator that writes to a file, or is never called, would get a correct solution accused on an empty input. */
async function requireInputs(supply: Supply, lane: Lane, seed: number): Promise<void> {
  for (let index = 0; index < MOST_BLANK_INPUTS; index++) {
    // Its other faults are for the hunt to report.
    const input = await supply.make(lane, seed, [index])[0]?.catch(() => undefined);
    if (input?.trim() !== '') return;
  }
  throw problemFault(supply.name, `printed nothing for ${MOST_BLANK_INPUTS} seeds in a row`, {
    message: 'it must print an input to standard output.',
  });
}

async function stressWith(
  toolkit: Toolkit,
  generator: string,
  source: Source,
  seed: number,
  options: StressOptions,
): Promise<Findings> {
  const { sandbox, signal, jobs } = toolkit.machine;
  const program = await compile(sandbox, withIncluded(source, toolkit.problem.package), {
    typecheck: options.typecheck,
    secrets: secretsOf(toolkit.problem),
    signal,
  });
  if (Array.isArray(program))
    return { runs: 0, inputsPerSecond: 0, path: 'fresh', counterexample: null, diagnostics: program };
  const bench = new Bench(toolkit, program, options.fresh);
  const lanes = Array.from({ length: jobs }, () => new Lane(bench)) as [Lane, ...Lane[]];
  let supply: Supply | undefined;
  try {
    supply = await openSupply(toolkit, lanes[0], generator);
    if (!toolkit.programs.generator) await requireInputs(supply, lanes[0], seed);
    return await search(lanes, supply, seed, options);
  } finally {
    await Promise.all([supply?.stop(), ...lanes.map((lane) => lane.stop())]);
    program.dispose();
  }
}

/** Hunts for an input on which the solution fails, and shrinks it. */
export async function stressSolution(
  machine: Machine,
  problem: ProblemDefinition,
  source: Source,
  options: StressOptions,
): Promise<StressReport> {
  const { generator, reference, interactor } = problem.programs;
  if (!reference && !interactor)
    throw new InputError('There is no reference to compare with.', 'Name a correct solution with --against.');
  if (!generator) throw new InputError('There is no generator of inputs.', 'Name one with --generator.');
  const seed = options.seed ?? randomInt(1, 1_000_000);
  const programs = {
    ...problem.programs,
    bruteForce: undefined,
    generator: isAuthoredGenerator(generator) ? generator : undefined,
  };
  const findings = await Toolkit.use(machine, { ...(await calibrate(machine, problem)), programs }, (toolkit) =>
    stressWith(toolkit, generator, source, seed, options),
  );
  return {
    version: REPORT_VERSION,
    command: 'stress',
    problem: problem.id,
    solution: source.name,
    seed,
    ...findings,
    sandbox: machine.record,
    interrupted: machine.signal?.aborted || undefined,
  };
}
