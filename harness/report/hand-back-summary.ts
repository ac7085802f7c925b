import type { ChalkInstance } from 'chalk';
import { platformCalled } from '../grade/platforms/table.ts';
import { groupBy } from '../model/collections.ts';
import { type GradeReport, studentLabel } from '../model/grade.ts';
import { clip, plural } from '../model/text.ts';
import { visible } from './plain-text.ts';
import { indent } from './terminal.ts';

/** Where feedback.zip goes, and whom it does not reach. */
export function handBackLines(paint: ChalkInstance, { handBack, students = [] }: GradeReport): string[] {
  if (!handBack) return [];
  const { platform, pages, missed } = handBack;
  const labels = new Map(students.map((mark) => [mark.id, clip(studentLabel(mark), 80)]));
  const gaps = Array.from(
    groupBy(missed, ({ reason }) => reason),
    ([reason, alike]) =>
      `${paint.yellow('!')} Only in feedback/ (${reason}): ${visible(alike.map(({ id }) => labels.get(id) ?? id).join(', '))}`,
  );
  return [
    '',
    paint.bold(`Feedback to upload for ${pages.length} of ${plural(students.length, 'student')}`),
    ...indent(pages.length > 0 ? (platformCalled(platform)?.feedback?.steps ?? []) : []),
    ...gaps,
  ];
}
