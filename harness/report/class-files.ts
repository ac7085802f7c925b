import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { byStudent, type GradeReport, type Reveal } from '../model/grade.ts';
import { isFile, readText, writeWhole } from '../system/files.ts';
import { formatGrades } from './csv.ts';
import type { PageContext } from './formats.ts';
import { renderStudentPage } from './html/feedback-page.ts';
import { feedbackFileNames } from './html/file-names.ts';
import { renderReportPage } from './html/report-page.ts';

/** A page from an earlier class must not be handed out with this one's; nothing else in the folder is touched. */
function removeEarlierPages(folder: string, names: string[]): void {
  const list = join(folder, '.cache', 'feedback-pages.txt');
  const current = new Set(names);
  for (const name of isFile(list) ? readText(list, 16).split('\n') : []) {
    if (name.endsWith('.html') && !current.has(name)) rmSync(join(folder, 'feedback', basename(name)), { force: true });
  }
  writeWhole(list, names.join('\n'));
}

/** Writes the gradebook, the class's page and each student's feedback. Returns their paths. */
export function saveClassFiles(report: GradeReport, folder: string, context: PageContext, reveal: Reveal): string[] {
  const [grades, page, feedback] = [join(folder, 'grades.csv'), join(folder, 'index.html'), join(folder, 'feedback')];
  writeWhole(grades, formatGrades(report));
  writeWhole(page, renderReportPage(report, context));
  const students = byStudent(report);
  const names = feedbackFileNames(students.map(({ results: [{ student }] }) => student));
  removeEarlierPages(folder, names);
  for (const [index, student] of students.entries())
    writeWhole(join(feedback, names[index] as string), renderStudentPage(report, student, context, reveal));
  return [grades, page, feedback];
}
