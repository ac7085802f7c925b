import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { canvasImport } from '../grade/roster/canvas-import.ts';
import { fillRoster } from '../grade/roster/fill-roster.ts';
import type { RosterPlan } from '../grade/roster/plan-roster.ts';
import type { GradeReport, Reveal } from '../model/grade.ts';
import { isFile, readText, writeWhole } from '../system/files.ts';
import { formatGrades } from './csv.ts';
import { type FeedbackPage, feedbackPages, zipFeedback } from './feedback-zip.ts';
import type { PageContext } from './formats.ts';
import { renderReportPage } from './html/report-page.ts';

interface Saving {
  reveal?: Reveal;
  upload?: RosterPlan;
  onNotice(text: string): void;
}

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

async function saveFeedback(report: GradeReport, folder: string, pages: FeedbackPage[]): Promise<string[]> {
  const [feedback, zip] = [join(folder, 'feedback'), join(folder, ZIP)];
  removeEarlierPages(
    folder,
    pages.map(({ name }) => name),
  );
  for (const { name, text } of pages) writeWhole(join(feedback, name), text);
  if (report.handBack?.pages.length === 0) return [feedback];
  writeWhole(zip, await zipFeedback(report, pages));
  return [feedback, zip];
}

function saveRoster(plan: RosterPlan, folder: string, onNotice: Saving['onNotice']): string[] {
  const [whole, forCanvas] = [join(folder, `upload-${basename(plan.roster.file)}`), join(folder, 'canvas-import.csv')];
  writeWhole(whole, fillRoster(plan));
  const newMarksOnly = canvasImport(plan);
  if (!newMarksOnly) return [whole];
  writeWhole(forCanvas, newMarksOnly);
  onNotice(
    `Import ${basename(forCanvas)} into Canvas. ${basename(whole)} is the whole gradebook, and would undo marks given since its export.`,
  );
  return [whole, forCanvas];
}

/** Writes the gradebook, the class's page, each student's feedback and the roster. Returns their paths. */
export async function saveClassFiles(
  report: GradeReport,
  folder: string,
  context: PageContext,
  { reveal = 'verdict', upload, onNotice }: Saving,
): Promise<string[]> {
  const [grades, page] = [join(folder, 'grades.csv'), join(folder, 'index.html')];
  writeWhole(grades, formatGrades(report));
  writeWhole(page, renderReportPage(report, context));
  const feedback = await saveFeedback(report, folder, feedbackPages(report, context, reveal));
  return [grades, page, ...feedback, ...(upload ? saveRoster(upload, folder, onNotice) : [])];
}
