import { bestMarks, exceeds, type GradedGroup, groupsUnder, type Mark, markerOf, markGroups } from './grading.ts';
import type { PackageRules } from './package.ts';
import { SAMPLE_GROUP } from './problem.ts';
import type { CaseResult } from './result.ts';
import { overallVerdict, type Verdict } from './verdict.ts';

export const PASS_FAIL_POINTS = 100;

export interface PackageScore {
  verdict: Verdict;
  /** With JE where the validator broke the rules for score files. */
  cases: CaseResult[];
  /** Why the verdict is JE, though no case's is. */
  fault?: string;
  /** For a group by name, or for the whole problem. */
  scoreOf(name?: string): number;
  maxScoreOf(name?: string): number;
}

function scoreFileFault({ verdict, points, pointsShare }: CaseResult, group: GradedGroup): string | undefined {
  const { scoreFiles, acceptScore } = group;
  if (scoreFiles === 'ignored' || verdict === 'JE') return undefined;
  if (points === undefined && pointsShare === undefined) {
    return verdict === 'AC' && acceptScore === undefined ? 'no score.txt, which an unbounded group needs' : undefined;
  }
  if (scoreFiles === 'forbidden') return 'a score file, though this group takes none';
  if (points !== undefined && pointsShare !== undefined) return 'both score.txt and score_multiplier.txt';
  if (scoreFiles === 'free') return points === undefined ? 'score_multiplier.txt, which needs 2025-09' : undefined;
  if (verdict !== 'AC') return 'a score file for a case that it rejected';
  if (points === undefined) {
    if (acceptScore === undefined) return 'score_multiplier.txt in an unbounded group';
    return pointsShare && (pointsShare < 0 || pointsShare > 1) ? `a multiplier of ${pointsShare}` : undefined;
  }
  if (points < 0) return `a negative score, ${points}`;
  return exceeds(points, acceptScore ?? points) ? `a score of ${points}, where ${acceptScore} is the most` : undefined;
}

function withScoreFilesChecked(root: GradedGroup, results: CaseResult[]): CaseResult[] {
  const owners = new Map(groupsUnder(root).flatMap((group) => group.members.map((member) => [member, group])));
  return results.map((result) => {
    const fault = scoreFileFault(result, owners.get(result.name) ?? root);
    return fault ? { ...result, verdict: 'JE', message: `The output validator wrote ${fault}.` } : result;
  });
}

function rangeFault(root: GradedGroup, marks: Map<string, Mark>): string | undefined {
  for (const { name, min, max, rejectScore } of groupsUnder(root)) {
    const mark = marks.get(name);
    if (!mark || (mark.verdict !== 'AC' && rejectScore !== undefined)) continue;
    const { score } = mark;
    if (exceeds(score, max ?? score) || exceeds(min ?? score, score)) {
      return `data/${name} scored ${score}, outside its range of ${min ?? '-inf'} to ${max ?? 'inf'}.`;
    }
  }
  return undefined;
}

/** `chosen` names the cases that were meant to run. A group's own verdict rule applies only if all cases did. */
export function scorePackage(rules: PackageRules, chosen: string[], results: CaseResult[]): PackageScore {
  const { grading, isScored, bestKnown } = rules;
  const cases = withScoreFilesChecked(grading, results);
  const marks = markGroups(grading, markerOf(cases));
  const best = bestMarks(grading, new Set(chosen));
  const total = marks.get('') as Mark;
  const allCases = groupsUnder(grading).flatMap(({ members }) => members.filter((each) => typeof each === 'string'));
  const isWhole = cases.length === allCases.length;
  const plain = overallVerdict(cases.map(({ verdict }) => verdict));
  const fault = isScored && isWhole && plain !== 'JE' ? rangeFault(grading, marks) : undefined;
  const pointsIn = (among: Map<string, Mark>, name: string): number => {
    if (!isScored) return name !== SAMPLE_GROUP && among.get('')?.verdict === 'AC' ? PASS_FAIL_POINTS : 0;
    if (name === SAMPLE_GROUP && grading.countsOnlyLast) return 0;
    const mark = among.get(name);
    const isVoid = !name && mark?.verdict !== 'AC' && grading.rejectScore !== undefined;
    return isVoid ? 0 : (mark?.score ?? 0);
  };
  return {
    verdict: fault ? 'JE' : isWhole && plain !== 'JE' ? total.verdict : plain,
    cases,
    fault,
    scoreOf: (name = '') => (cases.length > 0 ? pointsIn(marks, name) : 0),
    maxScoreOf: (name = '') =>
      Number.isFinite(pointsIn(best, name)) ? pointsIn(best, name) : (bestKnown?.[name] ?? 0),
  };
}
