import { extname, resolve } from 'node:path';
import { readTrustedProgram } from '../compile/read-solution.ts';
import { isRunnable, isScript } from '../compile/source.ts';
import type { Toolkit } from '../generate/toolkit.ts';
import { compileProblemProgram, hasDefaultExport, problemFault } from '../judge/problem-program.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import { execute } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import { decodeText } from '../system/files.ts';
import type { Lane } from './lane.ts';
import { inputSeed, inputSize } from './schedule.ts';
import { Screener, Subject } from './screener.ts';

const INTERPRETERS: Record<string, string> = { '.py': 'python3', '.sh': 'sh', '.rb': 'ruby', '.pl': 'perl' };

/** Where a hunt's inputs come from. */
export interface Supply {
  /** The generator, as messages name it. */
  name: string;
  /** Inputs in order. Each has its own promise, so that a fault in a later one cannot hide an earlier failure. */
  make(lane: Lane, huntSeed: number, indexes: number[]): Promise<string>[];
  stop(): Promise<void>;
}

/** A generator written against tiltyard/authoring, whose choices can be recorded and shrunk. */
export function authoredSupply(toolkit: Toolkit): Supply {
  return {
    name: toolkit.need('generator').source.name,
    make: (lane, huntSeed, indexes) =>
      indexes.map((index) => lane.host.makeRandom(inputSeed(huntSeed, index), inputSize(index))),
    stop: async () => {},
  };
}

/** Source that prints an input for the seed in its argument. A script is screened like a solution, for speed. */
async function sourceSupply(toolkit: Toolkit, file: string): Promise<Supply> {
  const { machine } = toolkit;
  const program = await compileProblemProgram(machine, file);
  const subject = new Subject(program, TOOL_LIMITS);
  const screeners = new Map<Lane, Screener>();
  return {
    name: file,
    make: (lane, huntSeed, indexes) => {
      const screener = screeners.get(lane) ?? new Screener(machine, subject);
      screeners.set(lane, screener);
      const seeds = indexes.map((index) => inputSeed(huntSeed, index));
      const screened = screener.screen(seeds.map((seed) => ({ input: '', seed })));
      return seeds.map(async (seed, position) => {
        const screening = (await screened)[position];
        if (screening?.status === 'clean') return decodeText(Buffer.from(screening.stdout));
        return toolkit.output(program, { input: '', args: [String(seed)] }, `seed ${seed}`);
      });
    },
    stop: async () => {
      await Promise.all(Array.from(screeners.values(), (screener) => screener.stop()));
      program.dispose();
    },
  };
}

/** Any other program. It is the user's own and may need anything, so it runs unconfined, in the user's environment. */
function commandSupply({ machine }: Toolkit, file: string): Supply {
  const interpreter = INTERPRETERS[extname(file)];
  const [executable = '', ...args] = [...(interpreter ? [interpreter] : []), resolve(file)];
  const makeOne = async (seed: number): Promise<string> => {
    const command = { executable, args: [...args, String(seed)], readable: [], env: process.env, isTrusted: true };
    const limits = processLimits(machine.sandbox, TOOL_LIMITS);
    const run = await machine
      .inSlot(() => execute(machine.sandbox, { command, limits, signal: machine.signal }))
      .catch((error) => {
        machine.signal?.throwIfAborted();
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
      let previous: Promise<unknown> = Promise.resolve();
      return indexes.map((index) => {
        const made = previous.then(() => makeOne(inputSeed(huntSeed, index)));
        previous = made;
        return made;
      });
    },
    stop: async () => {},
  };
}

export async function looseSupply(toolkit: Toolkit, file: string): Promise<Supply> {
  return isRunnable(file) && !INTERPRETERS[extname(file)] ? sourceSupply(toolkit, file) : commandSupply(toolkit, file);
}

export function isAuthoredGenerator(file: string): boolean {
  return isScript(file) && hasDefaultExport(readTrustedProgram(file));
}
