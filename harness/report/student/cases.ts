import type { Reveal } from '../../model/grade.ts';
import { groupIn, groupOf, SAMPLE_GROUP } from '../../model/group.ts';
import type { CaseResult, Difference, GroupScore, Outcome } from '../../model/result.ts';

export interface VisibleCase extends Pick<CaseResult, 'verdict'>, Partial<Omit<CaseResult, 'verdict'>> {
  /** Where the difference lies, without what it is. */
  firstWrong?: Pick<Difference, 'line' | 'query'>;
}

export type NamedCase = VisibleCase & { name: string };

export function isPublic(caseName: string): boolean {
  return groupOf(caseName) === SAMPLE_GROUP;
}

/** What a checker tells the judges may hold the secret, however much else is revealed. */
export function withoutJudgeMessage<O extends Outcome>(outcome: O): O {
  return outcome.teamMessage === undefined ? outcome : { ...outcome, message: outcome.teamMessage || undefined };
}

/**
 * An allow-list, so that a new field stays hidden. A solution can smuggle its input out through anything that it
 * influences, even its time and memory, and a case's name may give its content away.
 */
export function visibleToStudent(whole: CaseResult, reveal: Reveal): VisibleCase {
  // The judge's account of its own failure names its files.
  const caseResult = whole.verdict === 'JE' ? { ...whole, message: undefined } : withoutJudgeMessage(whole);
  const { name, verdict, input, args, files, difference } = caseResult;
  if (reveal === 'all') return caseResult;
  // An interactive case's input is the interactor's secret, even in a sample.
  if (isPublic(name)) return caseResult.transcript ? { ...caseResult, input: undefined } : caseResult;
  if (reveal === 'verdict') return { verdict };
  return {
    name,
    verdict,
    input,
    args,
    files,
    firstWrong: difference && { line: difference.line, query: difference.query },
  };
}

/** What a student may see of each case. One whose name is hidden is numbered within its group: `large/case 2`. */
export function casesForStudent(cases: CaseResult[], reveal: Reveal, groups: GroupScore[] = []): NamedCase[] {
  const counts = new Map<string, number>();
  return cases.map((caseResult) => {
    const group = groupIn(groups, caseResult.name);
    const number = (counts.get(group) ?? 0) + 1;
    counts.set(group, number);
    return { name: `${group}/case ${number}`, ...visibleToStudent(caseResult, reveal) };
  });
}
