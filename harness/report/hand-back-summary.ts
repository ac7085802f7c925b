import type { ChalkInstance } from 'chalk';
import { groupBy } from '../model/collections.ts';
import { type GradeReport, studentLabel } from '../model/grade.ts';
import type { HandBack } from '../model/hand-back.ts';
import { clip, plural } from '../model/text.ts';
import { visible } from './plain-text.ts';
import { indent } from './terminal.ts';

const STEPS: Record<HandBack['platform'], string[]> = {
  canvas: [
    'In Canvas, open the assignment\'s menu in the gradebook, choose "Re-Upload Submissions", and give it feedback.zip.',
    "Canvas names each page after the student's own file. Tell them to rename it to feedback.html.",
  ],
  moodle: [
    'Upload the grading worksheet first. Once feedback.zip is in, Moodle takes its rows for outdated and skips them.',
    'Then turn on the assignment\'s "Feedback files". Among its grading actions, choose',
    '"Upload multiple feedback files in a zip", and give it feedback.zip.',
  ],
};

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
    ...indent(pages.length > 0 ? STEPS[platform] : []),
    ...gaps,
  ];
}
