// For the terminal, what `run` says of an assignment beyond each problem's verdict.
import type { ChalkInstance } from 'chalk';
import { CHOOSE_ENTRY, type GradeReport, STATUS_NAMES, type StudentResult } from '../model/grade.ts';
import { judgedPoints } from '../model/marks.ts';
import { listed, plural } from '../model/text.ts';
import { visible } from './plain-text.ts';
import { indent, mark, ONLY_PUBLIC } from './terminal.ts';

/** A student settles which file is meant by what they hand in, so the teacher's options are left out. */
export function unjudgedLines(paint: ChalkInstance, { status, notes, candidates }: StudentResult): string[] {
  const details = candidates
    ? [...notes.slice(0, notes.lastIndexOf(CHOOSE_ENTRY)), `Keep only one of ${listed(candidates, 20)}.`]
    : notes;
  return [`${mark(paint, false)} ${paint.red.bold(STATUS_NAMES[status])}`, ...indent(details.map(visible))];
}

export function totalLines(
  paint: ChalkInstance,
  { results, students = [], assignment }: GradeReport,
  isKit: boolean,
): string[] {
  const [own] = students;
  const parts = assignment?.problems ?? [];
  const personParts = parts.filter(({ marks }) => marks === 'person');
  const passed = results.filter(({ verdict }) => verdict === 'AC').length;
  const points = own?.score == null ? 'no score' : `${own.score}/${judgedPoints(parts)} points`;
  const summary = `${passed} of ${plural(results.length, 'problem')} passed, ${isKit ? ONLY_PUBLIC : points}`;
  return [
    `${paint.bold(visible(assignment?.title ?? ''))}: ${summary}`,
    ...personParts.map(({ title, points }) =>
      visible(`Not counted here, as a person marks it: ${title}, ${plural(points, 'point')}.`),
    ),
  ];
}
