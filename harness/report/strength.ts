import { basename } from 'node:path';
import type { ChalkInstance } from 'chalk';
import type { TestStrength, TimeMargin, Timing } from '../model/strength.ts';
import { visible } from './plain-text.ts';
import { rejectionTable } from './rejection-table.ts';
import { atMost, indent } from './terminal.ts';

const whereOf = (at: Pick<Timing, 'solution' | 'case'>): string => visible(`${basename(at.solution)} on ${at.case}`);

/** Rounded down, so that a lower bound stays one. */
function timeText({ cpuMs }: Timing, limitMs: number): string {
  return `${cpuMs} ms (${Math.floor((100 * cpuMs) / limitMs)}%)`;
}

function marginParts({ limitMs, slowestAccepted, fastestTooSlow }: TimeMargin): { text: string; at: Timing }[] {
  const bound = fastestTooSlow?.isLowerBound ? 'at least ' : '';
  return [
    slowestAccepted && { text: `slowest accepted ${timeText(slowestAccepted, limitMs)}`, at: slowestAccepted },
    fastestTooSlow && { text: `fastest too slow ${bound}${timeText(fastestTooSlow, limitMs)}`, at: fastestTooSlow },
  ].filter((part) => part !== undefined);
}

function section(paint: ChalkInstance, heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [paint.bold(heading), ...indent(lines)] : [];
}

/** Without coverage, as after --fail-fast, this is a line on time, and the duplicates if there are any. */
export function strengthLines(paint: ChalkInstance, { coverage, duplicates, margin }: TestStrength): string[] {
  const limit = `Time limit ${margin.limitMs} ms`;
  const times = marginParts(margin);
  const duplicateLines = section(
    paint,
    'Cases with the same input',
    atMost(duplicates.map((names) => visible(atMost(names).join(', ')))),
  );
  if (!coverage) {
    const brief = times.length > 0 ? [paint.dim(`${limit}: ${times.map(({ text }) => text).join(', ')}`)] : [];
    return [...brief, ...duplicateLines];
  }
  const table = coverage.rejections.length > 0 ? rejectionTable(paint, coverage) : [];
  const timeLines = times.map(({ text, at }) => `${text}  ${paint.dim(whereOf(at))}`);
  return [
    ...section(paint, 'Which case rejects which wrong solution', table),
    ...section(paint, 'Caught by only one case', coverage.caughtByOneCase.map(whereOf)),
    ...duplicateLines,
    ...section(paint, limit, timeLines),
  ];
}
