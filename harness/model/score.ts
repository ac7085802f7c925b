import { scorePackage } from './package-score.ts';
import { type Group, type Problem, REGRESSION_GROUP, SAMPLE_GROUP, type TestCase } from './problem.ts';
import type { CaseResult, GroupScore, Score, SolutionResult } from './result.ts';
import { overallVerdict } from './verdict.ts';

/** Where no points are given, the hidden cases share 100; samples count only if there is nothing else. */
export function equalShareGroups(cases: TestCase[]): Group[] {
  const hidden = cases.filter(({ group }) => group !== SAMPLE_GROUP && group !== REGRESSION_GROUP);
  const scored = hidden.length > 0 ? hidden : cases;
  return [...new Set(cases.map(({ group }) => group))].map((name) => ({
    name,
    points: (100 * scored.filter(({ group }) => group === name).length) / scored.length,
    scoring: 'per-case',
  }));
}

/** `maxScore` is what the chosen cases could have earned, so part of an all-or-nothing group counts for nothing. */
export function scoreCases(problem: Problem, chosen: TestCase[], accepted: Set<string>): Score {
  const chosenNames = new Set(chosen.map(({ name }) => name));
  const groups = problem.groups.map(({ name, points, scoring }): GroupScore => {
    const members = problem.cases.filter(({ group }) => group === name);
    const earnedBy = (names: Set<string>): number => {
      const share = members.filter((member) => names.has(member.name)).length / members.length;
      return points * (scoring === 'per-case' ? share : Math.floor(share));
    };
    return { name, score: earnedBy(accepted), maxScore: earnedBy(chosenNames) };
  });
  const total = (key: 'score' | 'maxScore'): number => roundPoints(groups.reduce((sum, group) => sum + group[key], 0));
  return {
    score: total('score'),
    maxScore: total('maxScore'),
    groups: groups.map(({ name, score, maxScore }) => ({
      name,
      score: roundPoints(score),
      maxScore: roundPoints(maxScore),
    })),
  };
}

export type Standing = Score & Pick<SolutionResult, 'verdict' | 'cases' | 'diagnostics'>;

/** The verdict and score that these results earn, in a problem of any kind. */
export function standingOf(problem: Problem, chosen: TestCase[], results: CaseResult[]): Standing {
  if (!problem.package) {
    const accepted = new Set(results.filter(({ verdict }) => verdict === 'AC').map(({ name }) => name));
    const verdict = overallVerdict(results.map((each) => each.verdict));
    return { verdict, ...scoreCases(problem, chosen, accepted), cases: results };
  }
  const { verdict, cases, fault, scoreOf, maxScoreOf } = scorePackage(
    problem.package,
    chosen.map(({ name }) => name),
    results,
  );
  const pointsIn = (name?: string): Pick<Score, 'score' | 'maxScore'> => ({
    score: roundPoints(scoreOf(name)),
    maxScore: roundPoints(maxScoreOf(name)),
  });
  const groups = problem.groups.map(({ name }) => ({ name, ...pointsIn(name) }));
  return { verdict, ...pointsIn(), groups, cases, ...(fault ? { diagnostics: [{ message: fault }] } : {}) };
}

export function roundPoints(points: number): number {
  return Math.round(points * 100) / 100;
}
