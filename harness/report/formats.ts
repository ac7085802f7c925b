import { join } from 'node:path';
import type { AnyReport, GradeReport } from '../model/grade.ts';
import { type FileChange, writeTogether } from '../system/write-together.ts';
import { formatGradescope } from './gradescope.ts';
import { type PageContext, renderReportPage } from './html/report-page.ts';
import { formatJson } from './json.ts';
import { formatJunit } from './junit.ts';
import { formatMarkdown } from './markdown.ts';
import { reportStem } from './save.ts';
import { studentViewOf } from './student/view.ts';
import { ONLY_PUBLIC } from './terminal.ts';

export type { PageContext };

interface Format {
  extension: string;
  /** The name, without its extension, where the reader insists on one. */
  fixedStem?: string;
  render(report: AnyReport, context: PageContext): string;
}

/** Part of a result must not pass for all of it. */
function gradescopeResults(report: AnyReport): string {
  const { students, assignment }: Partial<GradeReport> = report.command === 'grade' ? report : {};
  const seen = report.interrupted ? { results: [] } : { results: report.results, mark: students?.[0], assignment };
  return formatGradescope(studentViewOf(seen, { reveal: 'verdict' }));
}

const FORMATS = {
  json: { extension: 'json', render: formatJson },
  html: { extension: 'html', render: renderReportPage },
  junit: { extension: 'xml', render: formatJunit },
  markdown: { extension: 'md', render: (report: AnyReport): string => formatMarkdown(report) },
  gradescope: { extension: 'json', fixedStem: 'results', render: gradescopeResults },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function formatReport(report: AnyReport, name: FormatName, context: PageContext): string {
  const isFromKit = report.results.some(({ publicOnly }) => publicOnly);
  return FORMATS[name].render(report, isFromKit ? { ...context, title: `${context.title} (${ONLY_PUBLIC})` } : context);
}

/** The JSON report and any other formats. */
export function reportFiles(
  report: AnyReport,
  folder: string,
  context: PageContext,
  formats: FormatName[] = [],
  command = report.command,
): FileChange[] {
  const stem = reportStem(folder, command);
  return [...new Set<FormatName>(['json', ...formats])].map((name) => {
    const { extension, fixedStem }: Format = FORMATS[name];
    const file = `${fixedStem ? join(folder, fixedStem) : stem}.${extension}`;
    return { file, content: formatReport(report, name, context) };
  });
}

/** Writes those, and returns their paths. */
export function saveReport(
  report: AnyReport,
  folder: string,
  context: PageContext,
  formats?: FormatName[],
  command = report.command,
): string[] {
  const files = reportFiles(report, folder, context, formats, command);
  writeTogether(folder, files);
  return files.map(({ file }) => file);
}
