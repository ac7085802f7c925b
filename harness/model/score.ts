import { type Group, type Problem, REGRESSION_GROUP, SAMPLE_GROUP, type TestCase } from './problem.ts';
import type { GroupScore, Score } from './result.ts';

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

export function roundPoints(points: number): number {
  return Math.round(points * 100) / 100;
}
