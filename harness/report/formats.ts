import { join } from 'node:path';
import type { AnyReport } from '../model/grade.ts';
import { writeWhole } from '../system/files.ts';
import { formatGradescope } from './gradescope.ts';
import { type PageContext, renderReportPage } from './html/report-page.ts';
import { formatJson } from './json.ts';
import { formatJunit } from './junit.ts';
import { formatMarkdown } from './markdown.ts';
import { reportStem } from './save.ts';
import { ONLY_PUBLIC } from './terminal.ts';

export type { PageContext };

interface Format {
  extension: string;
  /** The name, without its extension, where the reader insists on one. */
  fixedStem?: string;
  render(report: AnyReport, context: PageContext): string;
}

const FORMATS = {
  json: { extension: 'json', render: formatJson },
  html: { extension: 'html', render: renderReportPage },
  junit: { extension: 'xml', render: formatJunit },
  markdown: { extension: 'md', render: (report: AnyReport): string => formatMarkdown(report) },
  gradescope: { extension: 'json', fixedStem: 'results', render: formatGradescope },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function formatReport(report: AnyReport, name: FormatName, context: PageContext): string {
  const isFromKit = report.results.some(({ publicOnly }) => publicOnly);
  return FORMATS[name].render(report, isFromKit ? { ...context, title: `${context.title} (${ONLY_PUBLIC})` } : context);
}

/** Writes the JSON report and any other formats, and returns their paths. */
export function saveReport(
  report: AnyReport,
  folder: string,
  context: PageContext,
  formats: FormatName[] = [],
): string[] {
  const stem = reportStem(folder, report.command);
  return [...new Set<FormatName>(['json', ...formats])].map((name) => {
    const { extension, fixedStem }: Format = FORMATS[name];
    const file = `${fixedStem ? join(folder, fixedStem) : stem}.${extension}`;
    writeWhole(file, formatReport(report, name, context));
    return file;
  });
}
