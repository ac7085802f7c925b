import { extname } from 'node:path';
import { Languages } from '../compile/languages/table.ts';
import { readProblemProgram } from '../compile/project/from-disk.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import { compileProblemProgram, isAuthored } from '../judge/problem-program.ts';
import { InputError } from '../model/errors.ts';
import { commandInputs, INTERPRETERS } from './generators/command.ts';
import { compiledInputs } from './generators/compiled.ts';
import { pythonInputs } from './generators/python.ts';
import { scriptInputs } from './generators/script.ts';
import type { InputSource, Recorder } from './generators/source.ts';
import { inputSeed, inputSize } from './schedule.ts';
import type { StressWorker } from './worker.ts';

export type { InputSource, Recorder };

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

/** An authored generator becomes one of the problem's compiled programs. */
export async function openInputSource(
  compiled: CompiledProblem,
  worker: StressWorker,
  file: string,
): Promise<InputSource> {
  const { machine, problem } = compiled;
  // Its host forks, which Windows cannot.
  if (extname(file) === '.py' && process.platform !== 'win32') return pythonInputs(machine, file);
  if (!new Languages(problem.languages).isRunnable(file) || INTERPRETERS[extname(file)])
    return commandInputs(machine, file);
  const program = await compileProblemProgram(machine, await readProblemProgram(file, problem), problem);
  if (!isAuthored(program)) return (program.script ? scriptInputs : compiledInputs)(compiled, file, program);
  compiled.programs.generator = program;
  if ((await worker.host.list()).hasRandom) return authoredInputs(compiled);
  throw new InputError(`${program.source.name} makes no random inputs.`, 'Give its generator a `random` function.');
}
