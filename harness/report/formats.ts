import type { Report } from '../model/report.ts';
import { writeWhole } from '../system/files.ts';
import { formatJson } from './json.ts';
import { reportStem } from './save.ts';

const FORMATS = {
  json: { extension: 'json', render: formatJson },
};

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** Writes the JSON report and any other formats, and returns their paths. */
export function saveReport(report: Report, folder: string, formats: FormatName[] = []): string[] {
  const stem = reportStem(folder, report.command);
  return [...new Set<FormatName>(['json', ...formats])].map((name) => {
    const file = `${stem}.${FORMATS[name].extension}`;
    writeWhole(file, FORMATS[name].render(report));
    return file;
  });
}
