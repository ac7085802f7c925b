import type { ChalkInstance } from 'chalk';
import type { Slowest, StressReport } from '../model/stress.ts';
import { excerpt, plural } from '../model/text.ts';
import { evidenceLines } from './evidence.ts';
import { visible } from './plain-text.ts';
import { indent, mark } from './terminal.ts';

const TITLES = { time: 'Slowest input', memory: 'Input that takes most memory' };

const costOf = ({ cpuMs, memoryKiB }: Slowest['first']): string => `${cpuMs} ms, ${Math.round(memoryKiB / 1024)} MiB`;

export function slowestLines(
  paint: ChalkInstance,
  { solution, runs, seed, saved }: StressReport,
  found: Slowest,
): string[] {
  const bytes = Buffer.from(found.input);
  const isWithin = found.verdict === 'AC';
  const verdict = isWithin ? '' : `${paint.red.bold(found.verdict)}  `;
  const effort = `the worst of ${plural(runs, 'input')}, seed ${seed}`;
  const start = runs > 1 ? `; the first, a random one, took ${costOf(found.first)}` : '';
  return [
    `${mark(paint, isWithin)} ${verdict}${visible(solution)}  ${costOf(found)}  ${paint.dim(effort)}`,
    '',
    ...indent([
      `${paint.bold(TITLES[found.measure])}  ${paint.dim(plural(bytes.length, 'byte') + start)}`,
      ...indent(evidenceLines(paint, { ...found, input: excerpt(bytes) })),
      '',
      ...(isWithin ? ['It kept to the limits. Its output was not checked.'] : []),
      ...(found.searched === 'seeds'
        ? [paint.yellow("Only seeds were tried, since this generator's choices cannot be edited.")]
        : []),
      ...(found.notSaved ? [paint.red(`Not stored, for want of an answer. ${visible(found.notSaved)}`)] : []),
      ...(saved ? [`${paint.dim('Stored as:')} ${visible(saved)}`] : []),
    ]),
    '',
  ];
}
