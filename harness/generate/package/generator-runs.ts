// Runs a package's generators, confined, and takes what they print and write.

import { linkSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { builtInLanguageOf } from '../../compile/languages/file-facts.ts';
import type { Program } from '../../compile/program.ts';
import { compileProblemProgram } from '../../judge/problem-program.ts';
import { memo } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { MAX_CASE_MIB } from '../../model/limits.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { type GeneratorCall, type PackageRecipe, requireInPackage } from '../../problem/package-recipe.ts';
import { readListedProgram, readProblemProgram } from '../../project/from-disk.ts';
import { isFile, readBytes, statOf } from '../../system/files.ts';
import type { CompiledProblem } from '../compiled-problem.ts';

export interface GeneratorOutput {
  stdout: Buffer;
  /** What it left in its working folder, by name. */
  files: Map<string, Buffer>;
}

/** Plain files only, since a link could lead to any of the user's. */
function filesIn(folder: string): Map<string, Buffer> {
  const plain = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(plain.map(({ name }) => [name, readBytes(join(folder, name), MAX_CASE_MIB)]));
}

/** With BAPCtools' validation.h, a validator makes inputs if its own path has this word. */
function calledGenerators(program: Program): Program {
  if (!program.takesPreload?.()) return program;
  const job: Program['job'] = (sandbox, limits) => {
    const { command, ...rest } = program.job(sandbox, limits);
    const executable = join(dirname(command.executable), 'generators');
    if (!isFile(executable)) linkSync(command.executable, executable);
    return { ...rest, command: { ...command, executable } };
  };
  return { ...program, job };
}

export class GeneratorRuns {
  readonly #compiled: CompiledProblem;
  readonly #recipe: PackageRecipe;
  readonly #programs = new Map<string, Promise<Program>>();
  readonly #outputs = new Map<string, Promise<GeneratorOutput>>();

  constructor(compiled: CompiledProblem, recipe: PackageRecipe) {
    this.#compiled = compiled;
    this.#recipe = recipe;
  }

  outputOf(call: GeneratorCall, caseName: string): Promise<GeneratorOutput> {
    return memo(this.#outputs, JSON.stringify(call), () => this.#run(call, caseName));
  }

  async #compile({ program, parts }: GeneratorCall): Promise<Program> {
    const { machine, problem } = this.#compiled;
    const missing = (parts ?? [program]).find((path) => !statOf(requireInPackage(problem.folder, path)));
    if (missing)
      throw new InputError(
        'bad-problem',
        phrase`${thePath(this.#recipe.source)} names the generator ${thePath(missing)}, which does not exist.`,
        'Add it, or correct the name.',
      );
    const source = await (parts ? readListedProgram(program, parts, problem) : readProblemProgram(program, problem));
    return calledGenerators(await compileProblemProgram(machine, source, problem));
  }

  async #run(call: GeneratorCall, caseName: string): Promise<GeneratorOutput> {
    const program = await memo(this.#programs, call.program, () => this.#compile(call));
    const env = builtInLanguageOf(program.source.files[0].key)?.asGenerator?.env;
    let fault: InputError | undefined;
    for (const args of call.tries) {
      let files = new Map<string, Buffer>();
      const collect = (folder: string): void => {
        files = filesIn(folder);
      };
      const run = await this.#compiled.run(program, '', args, undefined, env, { collect });
      fault = this.#compiled.faultIn(program, run, `${caseName} (${[basename(call.program), ...args].join(' ')})`);
      if (!fault) return { stdout: run.stdout, files };
      if (run.stoppedFor) break;
    }
    throw fault;
  }
}
