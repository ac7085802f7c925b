import { basename } from 'node:path';
import type { ChalkInstance } from 'chalk';
import { groupBy } from '../model/collections.ts';
import type { FullScorer, TestStrength, TimeMargin, Timing, UnreachedBound } from '../model/strength.ts';
import { listed } from '../model/text.ts';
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

/** Something that the cases let through. */
export interface Weakness {
  heading: string;
  text: string;
  code?: string;
  file?: string;
  line?: number;
}

function boundWeakness({ location, code, end, bound, nearest, groups }: UnreachedBound): Weakness {
  const [side, extreme] = end === 'min' ? ['lower', 'least'] : ['upper', 'greatest'];
  const text = [
    location ? `${basename(location.file)}:${location.line}: ` : '',
    `the ${side} bound`,
    bound === undefined ? ', which depends on the input' : ` ${bound}`,
    groups ? `, in ${listed(groups)}` : '',
    nearest === undefined ? '' : `; the ${extreme} is ${nearest}`,
  ].join('');
  return { heading: 'Bounds that no case reaches', text, code, ...location };
}

function scoreWeakness({ solution, rejectedBy }: FullScorer): Weakness {
  const text = `${basename(solution)} fails only where no points are at stake: ${listed(rejectedBy)}`;
  return { heading: 'Wrong, but earns full points', text, file: solution };
}

/** A wrong solution that passes every case is left out: it has missed its verdict, which is reported as a failure. */
export function weaknessesOf({ wrongWithFullPoints = [], unreachedBounds = [] }: TestStrength): Weakness[] {
  const rejected = wrongWithFullPoints.filter(({ rejectedBy }) => rejectedBy.length > 0);
  return [...rejected.map(scoreWeakness), ...unreachedBounds.map(boundWeakness)];
}

function weaknessLines(paint: ChalkInstance, strength: TestStrength): string[] {
  return [...groupBy(weaknessesOf(strength), ({ heading }) => heading)].flatMap(([heading, alike]) => {
    const width = Math.max(...alike.map(({ text }) => text.length));
    const lines = alike.map(({ text, code }) =>
      code ? `${visible(text.padEnd(width))}  ${paint.dim(visible(code))}` : visible(text),
    );
    return section(paint, heading, lines);
  });
}

/** Without coverage, as after --fail-fast, this is a line on time, and whatever is amiss. */
export function strengthLines(paint: ChalkInstance, strength: TestStrength): string[] {
  const { coverage, duplicates, margin } = strength;
  const limit = `Time limit ${margin.limitMs} ms`;
  const times = marginParts(margin);
  const duplicateLines = section(
    paint,
    'Cases with the same input',
    atMost(duplicates.map((names) => visible(atMost(names).join(', ')))),
  );
  if (!coverage) {
    const brief = times.length > 0 ? [paint.dim(`${limit}: ${times.map(({ text }) => text).join(', ')}`)] : [];
    return [...brief, ...duplicateLines, ...weaknessLines(paint, strength)];
  }
  const table = coverage.rejections.length > 0 ? rejectionTable(paint, coverage) : [];
  const timeLines = times.map(({ text, at }) => `${text}  ${paint.dim(whereOf(at))}`);
  return [
    ...section(paint, 'Which case rejects which wrong solution', table),
    ...section(paint, 'Caught by only one case', coverage.caughtByOneCase.map(whereOf)),
    ...duplicateLines,
    ...section(paint, limit, timeLines),
    ...weaknessLines(paint, strength),
  ];
}
