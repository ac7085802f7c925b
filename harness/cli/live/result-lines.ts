import { STATUS_NAMES } from '../../model/grade.ts';
import type { Outcome } from '../../model/result.ts';
import { verdictName } from '../../model/verdict.ts';
import { diagnosticLines, evidenceLines } from '../../report/evidence.ts';
import { visible } from '../../report/plain-text.ts';
import { isPublic } from '../../report/student/cases.ts';
import { WHY_NO_SCORE } from '../../report/student/no-score.ts';
import type { VisibleResult } from '../../report/student/view.ts';
import { atMost, indent, mark } from '../../report/terminal.ts';
import { latenessWords } from '../../server/pages/labels.ts';
import type { SubmissionView } from '../../server/submission-view.ts';
import { paint } from '../screen.ts';

export function resultLines(
  { status, verdict, cases, groups, diagnostics = [], advice }: VisibleResult,
  figures: string,
): string[] {
  const isGood = status === 'graded' && (verdict ?? 'AC') === 'AC';
  const failed = cases.filter((each) => each.verdict !== 'AC');
  const outcome = status === 'graded' ? (verdict ? verdictName(verdict) : 'received') : STATUS_NAMES[status];
  const passed = cases.length > 0 ? `${cases.length - failed.length}/${cases.length} cases, ` : '';
  const shown = failed.find(({ name }) => isPublic(name));
  const others = failed.filter((each) => each !== shown).map(({ name, verdict }) => `${name} ${verdict}`);
  const details = [
    ...(WHY_NO_SCORE[status] ? [WHY_NO_SCORE[status]] : []),
    ...diagnostics.flatMap((diagnostic) => diagnosticLines(paint, diagnostic)),
    ...(shown ? [paint.bold(visible(shown.name)), ...indent(evidenceLines(paint, shown as Outcome))] : []),
    ...(others.length > 0
      ? [`${paint.dim(shown ? 'Also failed:' : 'Failed:')} ${visible(atMost(others).join(', '))}`]
      : []),
    ...groups.flatMap(({ name, hint }) => (hint ? `${paint.dim(`Hint on ${visible(name)}:`)} ${visible(hint)}` : [])),
    ...(advice && !shown ? [visible(advice.opening)] : []),
  ];
  const headline = `${mark(paint, isGood)} ${(isGood ? paint.green : paint.red).bold(visible(verdict ?? ''))} ${outcome}  ${paint.dim(visible(passed + figures))}`;
  return [headline, ...indent(details)];
}

function countingWords({ counts, isPractice, forStaff }: SubmissionView): string {
  if (forStaff) return 'What the staff submit gets no grade.';
  if (isPractice) return 'This is practice, which changes nothing.';
  if (counts === null) return 'Your best submission will count.';
  return counts ? 'This submission counts.' : 'Another of your submissions counts.';
}

export function submissionLines(view: SubmissionView): string[] {
  const { points, maxPoints, withheldUntil, status } = view;
  const worth = withheldUntil ? 'samples only' : points === null ? 'no score' : `${points}/${maxPoints} points`;
  const remarks = [
    withheldUntil &&
      `Hidden cases count too. Their results come at ${new Date(withheldUntil).toLocaleString(undefined, { timeZoneName: 'short' })}.`,
    status === 'judge-error' && 'It uses no attempt, and is tried again by itself.',
    countingWords(view),
  ];
  return [
    ...resultLines(view.result as VisibleResult, [worth, latenessWords(view)].filter(Boolean).join(', ')),
    ...indent(remarks.flatMap((remark) => remark || [])),
  ];
}

export function counterexampleLines({ result }: SubmissionView): string[] {
  const found = result?.counterexample;
  if (!found) return indent(['No small input was found that breaks your program.']);
  // All of the input is needed to see the failure again.
  const whole = { ...found, difference: found.difference && { ...found.difference, query: undefined } };
  return indent([
    '',
    paint.bold(`A small input that gives ${visible(found.verdict)}`),
    ...indent(evidenceLines(paint, whole)),
  ]);
}
