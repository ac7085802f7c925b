import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { GradeReport, Reveal } from '../model/grade.ts';
import { isFile, readText, writeWhole } from '../system/files.ts';
import { formatGrades } from './csv.ts';
import { feedbackPages, zipFeedback } from './feedback-zip.ts';
import type { PageContext } from './formats.ts';
import { renderReportPage } from './html/report-page.ts';

const ZIP = 'feedback.zip';

/** A page from an earlier class must not be handed out with this one's; nothing else in the folder is touched. */
function removeEarlierPages(folder: string, names: string[]): void {
  const list = join(folder, '.cache', 'feedback-pages.txt');
  const current = new Set(names);
  for (const name of isFile(list) ? readText(list, 16).split('\n') : []) {
    if (name.endsWith('.html') && !current.has(name)) rmSync(join(folder, 'feedback', basename(name)), { force: true });
  }
  writeWhole(list, names.join('\n'));
}

/** A zip from an earlier run must not be uploaded in place of one that this run did not write. */
export function removeFeedbackZip(folder: string): void {
  rmSync(join(folder, ZIP), { force: true });
}

/** Writes the gradebook, the class's page and each student's feedback. Returns their paths. */
export async function saveClassFiles(
  report: GradeReport,
  folder: string,
  context: PageContext,
  reveal: Reveal,
): Promise<string[]> {
  const [grades, page, feedback] = [join(folder, 'grades.csv'), join(folder, 'index.html'), join(folder, 'feedback')];
  writeWhole(grades, formatGrades(report));
  writeWhole(page, renderReportPage(report, context));
  const pages = feedbackPages(report, context, reveal);
  removeEarlierPages(
    folder,
    pages.map(({ name }) => name),
  );
  for (const { name, text } of pages) writeWhole(join(feedback, name), text);
  if (report.handBack?.pages.length === 0) return [grades, page, feedback];
  writeWhole(join(folder, ZIP), await zipFeedback(report, pages));
  return [grades, page, feedback, join(folder, ZIP)];
}
