import { join } from 'node:path';
import { withIncluded } from '../compile/included.ts';
import { Languages } from '../compile/languages/table.ts';
import type { Program } from '../compile/program.ts';
import type { Source } from '../compile/source.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import { examplesOf } from '../judge/examples.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import { InputError } from '../model/errors.ts';
import { type ExampleSolution, isAccepted } from '../model/example.ts';
import { phrase, theOption } from '../model/phrase.ts';
import { secretsOf } from '../model/problem.ts';
import { listed } from '../model/text.ts';
import { readProblemProgram } from '../project/from-disk.ts';
import { CrossCheck } from '../stress/cross-check.ts';
import { ScreenedProgram } from '../stress/screener.ts';
import { type Probe, ProbeRunner } from './probe-runner.ts';

/** A mutant gets this much of its original's slowest run, which bounds what an endless loop costs. */
const PATIENCE = { factor: 8, extraMs: 100 };
const MOST_NAMED = 20;

/** A correct program that mutants are made from. */
export class CorrectProgram {
  readonly source: Source;
  readonly crossCheck: CrossCheck;
  slowestMs = 0;

  constructor(source: Source, crossCheck: CrossCheck) {
    this.source = source;
    this.crossCheck = crossCheck;
  }

  /** For a trial of one of its mutants. */
  screened(mutant: Program): ScreenedProgram {
    const { limits, distrust } = this.crossCheck.solution;
    const timeMs = Math.min(limits.timeMs, Math.ceil(PATIENCE.factor * this.slowestMs + PATIENCE.extraMs));
    return new ScreenedProgram(mutant, { ...limits, timeMs }, distrust);
  }

  /** The first that it fails in a fresh process. Screening that says otherwise is not used for it again. */
  async firstFailed<P extends Probe>(probes: P[], isInTime?: () => boolean): Promise<P | undefined> {
    const { compiled, solution } = this.crossCheck;
    const miss = await ProbeRunner.use(compiled, solution, async (trial) => {
      for await (const each of trial.misses(probes, isInTime)) return each;
      this.slowestMs = Math.max(this.slowestMs, trial.slowestMs);
      return undefined;
    });
    if (!miss || solution.distrust) return miss?.probe;
    solution.distrust = 'a fresh process may disagree with screening';
    return this.firstFailed(probes, isInTime);
  }
}

/** Nothing if it does not compile. The caller disposes of it. */
export async function compileCandidate(
  judge: LocalJudge,
  { problem, rules }: CompiledProblem,
  source: Source,
): Promise<Program | undefined> {
  const program = await judge.compile(withIncluded(source, problem), { rules, secrets: secretsOf(problem) });
  return Array.isArray(program) ? undefined : program;
}

/** The reference and the accepted solutions that can be changed. Each of the others gets a notice. */
export async function findOriginals(
  judge: LocalJudge,
  compiled: CompiledProblem,
  cases: Probe[],
  { owned, notices }: { owned: Pick<Program, 'dispose'>[]; notices: string[] },
): Promise<CorrectProgram[]> {
  const { problem } = compiled;
  const { reference } = problem.programs;
  const isOwnProgram = reference && reference !== join(problem.solutionsFolder ?? '', 'accepted');
  // Polygon's main solution is the reference too, and --against may name an accepted one.
  const isReference = ({ name }: ExampleSolution): boolean => join(problem.solutionsFolder ?? '', name) === reference;
  const examples = await examplesOf(judge, problem, (each) => isAccepted(each) && !isReference(each));
  const own = isOwnProgram ? await readProblemProgram(reference, problem) : undefined;
  const [originals, foreign]: [CorrectProgram[], string[]] = [[], []];
  for (const { name, source } of [...(own ? [{ name: own.name, source: own }] : []), ...examples]) {
    if (!source || !new Languages(problem.languages).ofSource(source).mutationsOf) {
      foreign.push(name);
      continue;
    }
    const program = await compileCandidate(judge, compiled, source);
    if (program) owned.push(program);
    const original = program && new CorrectProgram(source, new CrossCheck(compiled, program));
    const failed = await original?.firstFailed(cases);
    if (original && !failed) originals.push(original);
    else notices.push(`${source.name} was left out, since it ${failed ? `fails ${failed.name}` : 'does not compile'}.`);
  }
  if (foreign.length > 0)
    notices.push(`Only TypeScript and JavaScript can be changed, so not ${listed(foreign, MOST_NAMED)}.`);
  if (originals.length > 0) return originals;
  throw new InputError(
    'unsupported',
    [`${problem.id} has no correct program in TypeScript or JavaScript to change.`, ...notices].join(' '),
    phrase`Name one with ${theOption('against')}, or add one to its accepted solutions.`,
  );
}
