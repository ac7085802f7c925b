import { type Group, groupIn, SAMPLE_GROUP } from './group.ts';
import type { Problem } from './problem.ts';
import type { CaseResult, GroupScore, Score, SolutionResult } from './result.ts';
import { rangeFault, withScoreFilesChecked } from './score-faults.ts';
import { costlyRule } from './score-rule.ts';
import { bestMarks, type Mark, markerOf, markGroups, type Scoring, type ScoringGroup } from './scoring-tree.ts';
import type { TestCase } from './test-case.ts';
import { overallVerdict } from './verdict.ts';

export const PASS_FAIL_POINTS = 100;

export type Standing = Score & Pick<SolutionResult, 'verdict' | 'cases' | 'diagnostics'>;

const casesIn = ({ members }: ScoringGroup): number =>
  members.reduce((count: number, member) => count + (typeof member === 'string' ? 1 : casesIn(member)), 0);

function pointsIn({ root, isPassFail }: Scoring, marks: Map<string, Mark>, name: string): number {
  if (isPassFail) return name !== SAMPLE_GROUP && marks.get('')?.verdict === 'AC' ? PASS_FAIL_POINTS : 0;
  if (name === SAMPLE_GROUP && root.countsOnlyLast) return 0;
  const mark = marks.get(name);
  const isVoid = !name && mark?.verdict !== 'AC' && root.rejectScore !== undefined;
  return isVoid ? 0 : (mark?.score ?? 0);
}

/** What these results earn in each group by name, unrounded. The whole problem has the empty name. */
export function groupScores(scoring: Scoring, results: CaseResult[]): (name: string) => number {
  const marks = markGroups(scoring.root, markerOf(results));
  return (name) => (results.length > 0 ? pointsIn(scoring, marks, name) : 0);
}

/**
 * The verdict and score that these results earn. `maxScore` is what the chosen cases could have earned, so part of an
 * all-or-nothing group counts for nothing. A group's own verdict rule applies only if all cases ran.
 */
export function standingOf(problem: Problem, chosen: TestCase[], results: CaseResult[]): Standing {
  const { scoring } = problem;
  const cases = withScoreFilesChecked(scoring.root, results);
  const marks = markGroups(scoring.root, markerOf(cases));
  const best = bestMarks(scoring.root, new Set(chosen.map(({ name }) => name)));
  const plain = overallVerdict(cases.map(({ verdict }) => verdict));
  const isDecided = cases.length === casesIn(scoring.root) && plain !== 'JE';
  const fault = isDecided && !scoring.isPassFail && rangeFault(scoring.root, marks);
  const scoreIn = (name: string): Pick<Score, 'score' | 'maxScore'> => {
    const most = pointsIn(scoring, best, name);
    return {
      score: roundPoints(cases.length > 0 ? pointsIn(scoring, marks, name) : 0),
      maxScore: roundPoints(Number.isFinite(most) ? most : (scoring.bestKnown?.[name] ?? 0)),
    };
  };
  const failed = new Set(cases.flatMap(({ name, verdict }) => (verdict === 'AC' ? [] : groupIn(problem.groups, name))));
  const groupScore = ({ name, hint }: Group): GroupScore => {
    const { score, maxScore } = scoreIn(name);
    if (cases.length === 0) return { name, score, maxScore };
    const rule = maxScore > 0 && costlyRule(scoring, marks, name, score < maxScore);
    return {
      name,
      score,
      maxScore,
      ...(rule && { rule }),
      ...(hint && (failed.has(name) || score < maxScore) && { hint }),
    };
  };
  return {
    verdict: fault ? 'JE' : isDecided ? (marks.get('') as Mark).verdict : plain,
    ...scoreIn(''),
    groups: problem.groups.map(groupScore),
    cases,
    ...(fault && { diagnostics: [{ message: fault }] }),
  };
}

/** The part of a full score that these results earn, unrounded. Undefined where the scoring sets no maximum. */
export function shareEarned({ scoring, cases }: Problem, results: CaseResult[]): number | undefined {
  const most = pointsIn(scoring, bestMarks(scoring.root, new Set(cases.map(({ name }) => name))), '');
  return most > 0 && Number.isFinite(most) ? groupScores(scoring, results)('') / most : undefined;
}

/** The error of summing many shares must not decide which way a half goes. */
export function roundPoints(points: number): number {
  return Math.round(Number((points * 100).toPrecision(12))) / 100;
}
