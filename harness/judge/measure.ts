// Runs a package's example submissions once, and remembers what they took and scored.

import { readFileSync } from 'node:fs';
import type { Source } from '../compile/source.ts';
import { JudgeError } from '../model/errors.ts';
import { groupsUnder } from '../model/grading.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { PackageRules } from '../model/package.ts';
import { scorePackage } from '../model/package-score.ts';
import type { Problem, TestCase } from '../model/problem.ts';
import type { SolutionResult } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import { readCase } from '../problem/cases.ts';
import { cacheFolder } from '../system/cache-folder.ts';
import { sha256, writeWhole } from '../system/files.ts';
import { casesInScope, type Example, isAccepted } from './examples.ts';
import { judgeSolutions } from './judge-solutions.ts';
import { localJudge } from './local-judge.ts';
import { Machine } from './machine.ts';
import { hashOfProgram } from './problem-program.ts';

export interface Measurement {
  slowest?: { submission: string; case: string; cpuMs: number };
  /** By group. */
  bestScores: Record<string, number>;
  /** Submissions that gave no time to go by, each with its verdict. */
  failures: string[];
}

type Runnable = Example & { source: Source };

/** The cases that it has to finish in time. */
function timedCases({ requirements }: Example, cases: TestCase[]): TestCase[] {
  const timed = new Set(requirements.flatMap((each) => (each.bounds === 'lower' ? casesInScope(each, cases) : [])));
  return cases.filter((testCase) => timed.has(testCase));
}

/** An accepted submission that crashes at once, say for want of a library, would make the limit too short. */
function failureOf(example: Example, { verdict, cases }: SolutionResult): Verdict | undefined {
  if (verdict === 'CE' || verdict === 'JE') return verdict;
  return cases.find((each) => (isAccepted(example) ? each.verdict !== 'AC' : each.verdict === 'TLE'))?.verdict;
}

function keyOf({ cases, limits, programs }: Problem, rules: PackageRules, examples: Runnable[]): string {
  const referee = programs.interactor ?? programs.checker;
  const data = cases.map((testCase) => {
    const { input, answer, solutionArgs, checkerArgs } = readCase(testCase);
    return [testCase.name, sha256(input), sha256(answer), solutionArgs, checkerArgs];
  });
  const sources = examples.map(({ name, requirements, source }) => [
    name,
    requirements,
    source.files.map(({ text }) => text),
  ]);
  const { included, constants, grading } = rules;
  const context = [
    limits.memoryMiB,
    limits.outputMiB,
    referee && hashOfProgram(referee, rules),
    included,
    constants,
    grading,
  ];
  return sha256(JSON.stringify([data, sources, context]));
}

async function measureAfresh(
  machine: Machine,
  problem: Problem,
  rules: PackageRules,
  examples: Runnable[],
): Promise<Measurement> {
  // One at a time, since neighbours on a core inflate CPU time.
  const judge = localJudge(new Machine(machine.sandbox, { jobs: 1, signal: machine.signal }));
  const relaxed = { ...problem, limits: { ...problem.limits, timeMs: TOOL_LIMITS.timeMs } };
  const measurement: Measurement = { bestScores: {}, failures: [] };
  for (const example of examples) {
    const cases = isAccepted(example) ? problem.cases : timedCases(example, problem.cases);
    if (cases.length === 0) continue;
    const [result] = await judgeSolutions(judge, [example.source], { problem: relaxed, cases, stopAfter: ['TLE'] });
    machine.signal?.throwIfAborted();
    if (!result) continue;
    const failure = failureOf(example, result);
    if (failure) {
      measurement.failures.push(`${example.name} (${failure})`);
      continue;
    }
    const timed = new Set(timedCases(example, cases).map(({ name }) => name));
    for (const { name, cpuMs } of result.cases.filter((each) => timed.has(each.name))) {
      if (cpuMs > (measurement.slowest?.cpuMs ?? -1))
        measurement.slowest = { submission: example.name, case: name, cpuMs };
    }
    if (!isAccepted(example)) continue;
    const { scoreOf } = scorePackage(rules, [], result.cases);
    for (const { name } of groupsUnder(rules.grading)) {
      measurement.bestScores[name] = Math.max(measurement.bestScores[name] ?? 0, scoreOf(name));
    }
  }
  return measurement;
}

function recall(file: string): Measurement | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

export async function measure(
  machine: Machine,
  problem: Problem,
  rules: PackageRules,
  examples: Example[],
  onStart?: () => void,
): Promise<Measurement & { isKept: boolean }> {
  const runnable = examples.filter((each): each is Runnable => each.source !== undefined);
  if (runnable.length === 0) return { bestScores: {}, failures: [], isKept: true };
  const file = cacheFolder('measurements', `${keyOf(problem, rules, runnable)}.json`);
  const known = recall(file);
  if (known) return { ...known, isKept: true };
  onStart?.();
  const fresh = await measureAfresh(machine, problem, rules, runnable);
  // A judge error may not happen again.
  if (fresh.failures.some((failure) => failure.endsWith('(JE)'))) return { ...fresh, isKept: false };
  try {
    writeWhole(file, JSON.stringify(fresh));
    return { ...fresh, isKept: true };
  } catch (error) {
    if (error instanceof JudgeError) return { ...fresh, isKept: false };
    throw error;
  }
}
