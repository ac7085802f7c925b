import { Readable } from 'node:stream';
import { platformCalled } from '../grade/platforms/table.ts';
import { byStudent, type GradeReport, type Reveal } from '../model/grade.ts';
import type { PageContext } from './formats.ts';
import { renderFeedbackPage } from './html/feedback-page.ts';
import { feedbackFileNames } from './html/file-names.ts';
import { studentViewOf } from './student/view.ts';

export interface FeedbackPage {
  id: string;
  /** Its file's name, where no platform asks for another. */
  name: string;
  text: string;
}

export function renderStudentPage(
  { assignment }: GradeReport,
  work: ReturnType<typeof byStudent>[number],
  { title, sourcesOf, inputOf }: PageContext,
  reveal: Reveal,
): string {
  const sources = work.results.map((result) => sourcesOf(result));
  return renderFeedbackPage(studentViewOf(work, { reveal, inputOf }), { title, assignment, sources });
}

export function feedbackPages(report: GradeReport, context: PageContext, reveal: Reveal): FeedbackPage[] {
  const students = byStudent(report);
  const names = feedbackFileNames(students.map(({ results: [{ student }] }) => student));
  return students.map((each, index) => ({
    id: each.results[0].student.id,
    name: names[index] as string,
    text: renderStudentPage(report, each, context, reveal),
  }));
}

/** The pages that the download's platform can deliver, named as it wants them. For any other download, all of them. */
export async function zipFeedback({ handBack }: GradeReport, pages: FeedbackPage[]): Promise<Buffer> {
  const [{ ZipFile }, { buffer }] = await Promise.all([import('yazl'), import('node:stream/consumers')]);
  const names = new Map((handBack?.pages ?? pages).map(({ id, name }) => [id, name]));
  const preface = platformCalled(handBack?.platform)?.feedback?.preface ?? '';
  const zip = new ZipFile();
  for (const { id, text } of pages) {
    const name = names.get(id);
    // Buffers would all be compressed at once, each with a quarter of a megabyte of zlib's own.
    if (name) zip.addReadStreamLazy(name, (give) => give(null, Readable.from([Buffer.from(preface + text)])));
  }
  zip.end();
  return buffer(zip.outputStream);
}
