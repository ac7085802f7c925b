import { extname, resolve } from 'node:path';
import { Languages } from '../compile/languages/table.ts';
import type { Program } from '../compile/program.ts';
import { readProblemProgram } from '../compile/project/from-disk.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import { compileProblemProgram, isAuthored, problemFault } from '../judge/problem-program.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import type { Recording } from '../runtime/problem-host.ts';
import { execute } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import { decodeText } from '../system/files.ts';
import { inputSeed, inputSize } from './schedule.ts';
import { ScreenedProgram, Screener } from './screener.ts';
import type { StressWorker } from './worker.ts';

const INTERPRETERS: Record<string, string> = { '.py': 'python3', '.sh': 'sh', '.rb': 'ruby', '.pl': 'perl' };

/** Runs a generator so that its random choices can be seen and edited. */
export interface Recorder {
  record(seed: number, size: number): Promise<Recording | undefined>;
  /** Any further choices are drawn from `seed`, or are the simplest. Nothing if the generator cannot work with them. */
  replay(choices: number[], seed?: number): Promise<Recording | undefined>;
}

/** Where a hunt's inputs come from. */
export interface InputSource {
  /** The generator, as messages name it. */
  name: string;
  /** Inputs in order. Each has its own promise, so that a fault in a later one cannot hide an earlier failure. */
  make(worker: StressWorker, huntSeed: number, indexes: number[]): Promise<string>[];
  recorderOn?(worker: StressWorker): Recorder;
  stop?(): Promise<unknown>;
}

/** Which input of which hunt. */
export interface Provenance {
  inputSource: InputSource;
  huntSeed: number;
  index: number;
}

/** A generator written against tiltyard/authoring, whose choices can be recorded and shrunk. */
function authoredInputs(compiled: CompiledProblem): InputSource {
  return {
    name: compiled.need('generator').source.name,
    make: (worker, huntSeed, indexes) =>
      indexes.map((index) => worker.host.makeRandom(inputSeed(huntSeed, index), inputSize(index))),
    recorderOn: ({ host }) => host,
  };
}

/** Source that prints an input for the seed in its argument. A script is screened like a solution, for speed. */
function sourceInputs(compiled: CompiledProblem, file: string, program: Program): InputSource {
  const { machine } = compiled;
  const screened = new ScreenedProgram(program, TOOL_LIMITS);
  const screeners = new Map<StressWorker, Screener>();
  return {
    name: file,
    make: (worker, huntSeed, indexes) => {
      const screener = screeners.get(worker) ?? new Screener(machine, screened);
      screeners.set(worker, screener);
      const seeds = indexes.map((index) => inputSeed(huntSeed, index));
      const batch = screener.screen(seeds.map((seed) => ({ input: '', seed })));
      return seeds.map(async (seed, position) => {
        const screening = (await batch)[position];
        if (screening?.status === 'clean') return decodeText(Buffer.from(screening.stdout));
        return compiled.output(program, { input: '', args: [String(seed)] }, `seed ${seed}`);
      });
    },
    stop: () => Promise.all(Array.from(screeners.values(), (screener) => screener.stop())),
  };
}

/** Any other program. It is the user's own and may need anything, so it runs unconfined, in the user's environment. */
function commandInputs({ machine }: CompiledProblem, file: string): InputSource {
  const interpreter = INTERPRETERS[extname(file)];
  const [executable = '', ...args] = [...(interpreter ? [interpreter] : []), resolve(file)];
  const makeOne = async (seed: number): Promise<string> => {
    const command = { executable, args: [...args, String(seed)], readable: [], env: process.env, isTrusted: true };
    const limits = processLimits(machine.sandbox, TOOL_LIMITS);
    const run = await machine
      .inSlot(() => execute(machine.sandbox, { command, limits, signal: machine.signal }))
      .catch((error) => {
        machine.signal.throwIfAborted();
        const fix = interpreter
          ? `Install ${interpreter}.`
          : 'Give a script or a compiled program, and make it executable.';
        throw new InputError(`Cannot run ${file}. ${messageOf(error)}`, fix);
      });
    if (run.exitCode === 0) return decodeText(run.stdout);
    const ending = run.stoppedFor
      ? `it went over its ${run.stoppedFor} limit`
      : `it ended with ${run.signal ?? run.exitCode}`;
    throw problemFault(file, `failed on seed ${seed}`, {
      message: clip(run.stderr.trim().split('\n').at(-1) || ending, 300),
    });
  };
  return {
    name: file,
    make: (_, huntSeed, indexes) => {
      // In turn, so that a broken generator is not started for the whole batch.
      const made: Promise<string>[] = [];
      for (const index of indexes)
        made.push(Promise.resolve(made.at(-1)).then(() => makeOne(inputSeed(huntSeed, index))));
      return made;
    },
  };
}

/** An authored generator becomes one of the problem's compiled programs. */
export async function openInputSource(
  compiled: CompiledProblem,
  worker: StressWorker,
  file: string,
): Promise<InputSource> {
  const { machine, problem } = compiled;
  if (!new Languages(problem.languages).isRunnable(file) || INTERPRETERS[extname(file)])
    return commandInputs(compiled, file);
  const program = await compileProblemProgram(machine, await readProblemProgram(file, problem), problem);
  if (!isAuthored(program)) return sourceInputs(compiled, file, program);
  compiled.programs.generator = program;
  if ((await worker.host.list()).hasRandom) return authoredInputs(compiled);
  throw new InputError(`${program.source.name} makes no random inputs.`, 'Give its generator a `random` function.');
}
