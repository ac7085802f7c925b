import type { Setting } from '../compile/languages/table.ts';
import { readDriver } from '../compile/project/driver.ts';
import { readProblemProgram } from '../compile/project/from-disk.ts';
import type { Caller, Source } from '../compile/source.ts';
import type { Suite } from '../course/suite.ts';
import { InputError } from '../model/errors.ts';
import type { Problem, ProblemDefinition } from '../model/problem.ts';
import { requireDecidersUsed } from '../problem/programs.ts';
import { readLanguageChanges } from '../problem/settings.ts';
import { mayLeaveOutput } from '../problem/testlib.ts';
import { workspaceOf } from '../problem/workspace.ts';

/** A problem with all that judging reads besides its cases. */
export type Prepared<P extends ProblemDefinition = Problem> = P &
  Setting & {
    /** The source of its checker or interactor. */
    arbiter: Source | undefined;
    /** The checker that may rule on what the interactor leaves. */
    outputChecker?: Source;
    caller?: Caller;
    suite?: Suite;
  };

const RULE_KEYS = [
  'limits',
  'comparison',
  'checkerArgs',
  'checkerScores',
  'solutionArgs',
  'oneQueryPerLine',
  'hasExactOutputLimit',
  'soughtMessages',
  'keepsStderr',
  'call',
  'valuedMethods',
  'allowedPackages',
  'suite',
] as const;

/** All that a problem has to say about one run. It is plain data with no paths to follow, so it can travel. */
export interface Rules extends Pick<Prepared, (typeof RULE_KEYS)[number] | 'languages' | 'arbiter' | 'outputChecker'> {
  kind: 'batch' | 'interactive' | 'multi-pass';
  passes?: { most: number; isInteractive: boolean };
}

async function callerOf(problem: Setting): Promise<Caller | undefined> {
  const { id, call, programs, comparison } = problem;
  if (call ? !['values', 'float'].includes(comparison.mode) : comparison.mode === 'values') {
    throw new InputError(
      `The comparison "${comparison.mode}" does not fit ${id}: results are compared as values where there is a call, and only there.`,
      'Leave the comparison out.',
    );
  }
  if (programs.driver) return { driver: await readDriver(programs.driver, problem) };
  return call ? { name: call } : undefined;
}

export async function prepare<P extends ProblemDefinition>(problem: P, workspace: string): Promise<Prepared<P>> {
  requireDecidersUsed(problem);
  const setting = { ...problem, languages: readLanguageChanges(workspaceOf(problem, workspace)) };
  const { interactor, checker } = problem.programs;
  const path = interactor ?? checker;
  return {
    ...setting,
    caller: await callerOf(setting),
    arbiter: path ? await readProblemProgram(path, setting) : undefined,
    outputChecker: checker && mayLeaveOutput(problem) ? await readProblemProgram(checker, setting) : undefined,
  };
}

/** The problem's programs that judging runs. */
export function arbitersOf({ arbiter, outputChecker }: Rules): Source[] {
  return [arbiter, outputChecker].filter((source) => source !== undefined);
}

export function rulesOf(problem: Prepared<ProblemDefinition>): Rules {
  const { programs, languages, arbiter, outputChecker, mostPasses } = problem;
  const rules = Object.fromEntries(RULE_KEYS.map((key) => [key, problem[key]]));
  return {
    ...rules,
    languages,
    arbiter,
    outputChecker,
    passes: mostPasses && { most: mostPasses, isInteractive: programs.interactor !== undefined },
    kind: mostPasses ? 'multi-pass' : programs.interactor ? 'interactive' : 'batch',
  } as Rules;
}
