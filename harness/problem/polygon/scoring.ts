import { type Group, SAMPLE_GROUP, TOP_GROUP } from '../../model/group.ts';
import type { Problem } from '../../model/problem.ts';
import { PASS_FAIL_POINTS } from '../../model/score.ts';
import type { ScoringGroup } from '../../model/scoring-tree.ts';
import type { TestGroup } from './test-groups.ts';
import type { PolygonTest } from './tests.ts';

export interface Scored extends Pick<Problem, 'groups' | 'scoring'> {
  /** The group that reports show each test in, which starts its name. */
  homes: Map<PolygonTest, string>;
}

export const caseName = (home: string, { label }: PolygonTest): string => `${home}/${label}`;

const homeOf = (test: PolygonTest, group: string): string => (test.isSample ? SAMPLE_GROUP : group);

function node(name: string, members: ScoringGroup['members'], rest: Partial<ScoringGroup> = {}): ScoringGroup {
  return { name, members, verdictRule: 'first_error', aggregation: 'sum', scoreFiles: 'ignored', ...rest };
}

/** Where no test has points, a checker's have no place either. Taking them for a pass could accept a wrong answer. */
function withoutGroups(tests: PolygonTest[], isPassFail: boolean): Scored {
  const homes = new Map(tests.map((test) => [test, homeOf(test, TOP_GROUP)]));
  const members = [SAMPLE_GROUP, TOP_GROUP].flatMap((home) => {
    const names = tests.filter((test) => homes.get(test) === home).map((test) => caseName(home, test));
    return names.length > 0 ? node(home, names, { acceptScore: 0, scoreFiles: isPassFail ? 'forbidden' : 'free' }) : [];
  });
  const groups = members.map(
    ({ name }): Group => ({
      name,
      points: isPassFail && name !== SAMPLE_GROUP ? PASS_FAIL_POINTS : 0,
      scoring: isPassFail ? 'all-or-nothing' : 'per-case',
    }),
  );
  return { homes, groups, scoring: { root: node('', members), isPassFail } };
}

function nodeOf({ name, tests, points, isComplete, requires }: TestGroup): ScoringGroup {
  const nameOf = (test: PolygonTest): string => caseName(homeOf(test, name), test);
  const worth = (acceptScore: number): Partial<ScoringGroup> => ({
    acceptScore,
    scoreFiles: acceptScore > 0 ? 'capped' : 'ignored',
  });
  const needs = { requires, isHeldToRequired: true };
  if (isComplete) return node(name, tests.map(nameOf), { ...worth(points), aggregation: 'min', ...needs });
  // Each test has its own points, and only a group can hold those.
  const members = tests.map((test) => node(nameOf(test), [nameOf(test)], worth(test.points ?? 0)));
  return node(name, members, needs);
}

/** `mayGivePoints` says whether the checker or the interactor could give points that are no share of a test's. */
export function scoringFor(tests: PolygonTest[], testGroups: TestGroup[], mayGivePoints: boolean): Scored {
  if (testGroups.every(({ points }) => points === 0))
    return withoutGroups(tests, !mayGivePoints || tests.every(({ points }) => points === undefined));
  const homes = new Map(testGroups.flatMap(({ name, tests: own }) => own.map((test) => [test, homeOf(test, name)])));
  const groups = testGroups.map(
    ({ name, points, isComplete }): Group => ({ name, points, scoring: isComplete ? 'all-or-nothing' : 'per-case' }),
  );
  // Samples are shown apart, even where they count towards another group.
  if (tests.some(({ isSample }) => isSample) && !groups.some(({ name }) => name === SAMPLE_GROUP))
    groups.unshift({ name: SAMPLE_GROUP, points: 0, scoring: 'per-case' });
  return { homes, groups, scoring: { root: node('', testGroups.map(nodeOf)) } };
}
