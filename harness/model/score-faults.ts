// Scores that a problem's own rules do not allow. They are the problem's fault, and so JE.
import type { CaseResult } from './result.ts';
import { exceeds, groupsUnder, type Mark, type ScoringGroup } from './scoring-tree.ts';

function scoreFileFault(result: CaseResult, group: ScoringGroup): string | undefined {
  const { verdict, points, pointsShare } = result;
  const { scoreFiles, acceptScore } = group;
  if (scoreFiles === 'ignored' || verdict === 'JE' || (scoreFiles === 'capped' && verdict !== 'AC')) return undefined;
  if (points === undefined && pointsShare === undefined) {
    return verdict === 'AC' && acceptScore === undefined ? 'no score.txt, which an unbounded group needs' : undefined;
  }
  if (scoreFiles === 'forbidden') return 'a score, though this group takes none';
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

export function withScoreFilesChecked(root: ScoringGroup, results: CaseResult[]): CaseResult[] {
  const owners = new Map(groupsUnder(root).flatMap((group) => group.members.map((member) => [member, group])));
  return results.map((result) => {
    const group = owners.get(result.name) ?? root;
    const fault = scoreFileFault(result, group);
    if (fault) return { ...result, verdict: 'JE', message: `The checker wrote ${fault}.` };
    return result.failsAtZero && result.points === 0 && group.acceptScore ? { ...result, verdict: 'WA' } : result;
  });
}

export function rangeFault(root: ScoringGroup, marks: Map<string, Mark>): string | undefined {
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
