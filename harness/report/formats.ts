import type { AnyReport } from '../model/grade.ts';
import { writeWhole } from '../system/files.ts';
import { renderReportPage } from './html/report-page.ts';
import { formatJson } from './json.ts';
import { reportStem } from './save.ts';

/** What a page needs that a report does not hold. */
export interface PageContext {
  title: string;
  sourcesOf(result: { solution: string }): { path: string; text: string }[];
}

interface Format {
  extension: string;
  render(report: AnyReport, context: PageContext): string;
}

const FORMATS = {
  json: { extension: 'json', render: formatJson },
  html: { extension: 'html', render: renderReportPage },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** Writes the JSON report and any other formats, and returns their paths. */
export function saveReport(
  report: AnyReport,
  folder: string,
  context: PageContext,
  formats: FormatName[] = [],
): string[] {
  const stem = reportStem(folder, report.command);
  return [...new Set<FormatName>(['json', ...formats])].map((name) => {
    const { extension, render }: Format = FORMATS[name];
    writeWhole(`${stem}.${extension}`, render(report, context));
    return `${stem}.${extension}`;
  });
}
