import type { ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import type { CallEvidence, Diagnostic, Difference, MarkedLine, Outcome } from '../model/result.ts';
import { argumentsLine } from './arguments.ts';
import { visible, visibleLines } from './plain-text.ts';
import { transcriptLines } from './transcript.ts';

const LABEL_WIDTH = 10;
const DIFF_SIGNS = { same: ' ', expected: '-', actual: '+' };

export function labelled(paint: ChalkInstance, label: string, lines: string[]): string[] {
  return lines.map((line, index) => paint.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH)) + line);
}

function showLine(paint: ChalkInstance, line: MarkedLine | null, highlight: ChalkInstance): string {
  if (!line) return paint.italic('(end of output)');
  if (line.before + line.marked + line.after === '') return paint.italic('(empty line)');
  // The three parts are escaped apart, so a marker for a CI log could form only where they meet.
  const shown = visible(line.before) + highlight(showMarked(line)) + visible(line.after);
  return shown.replaceAll('##[', '##\\[');
}

function showMarked({ marked }: MarkedLine): string {
  return visible(marked).replace(/^ +| +$/g, (spaces) => '·'.repeat(spaces.length));
}

function caretsUnder(line: MarkedLine): string {
  return ' '.repeat(stringWidth(visible(line.before))) + '^'.repeat(Math.max(1, stringWidth(showMarked(line))));
}

function differenceLines(paint: ChalkInstance, { expected, actual, diff }: Difference): string[] {
  const colours = { same: paint.dim, expected: paint.green, actual: paint.red };
  const diffLines = diff.map(({ kind, text }) => colours[kind](`${DIFF_SIGNS[kind]} ${visible(text)}`));
  const addsSomething = diff.length > Number(expected !== null) + Number(actual !== null);
  return [
    ...labelled(paint, 'expected', [showLine(paint, expected, paint.green.bold)]),
    ...labelled(paint, 'got', [
      showLine(paint, actual, paint.red.bold),
      ...(actual ? [paint.red(caretsUnder(actual))] : []),
    ]),
    ...labelled(paint, 'diff', addsSomething ? diffLines : []),
  ];
}

function callLines(paint: ChalkInstance, { text, expected, actual, difference }: CallEvidence): string[] {
  return [
    ...labelled(paint, 'call', visibleLines(text)),
    ...labelled(paint, 'expected', expected ? [paint.green(visible(expected))] : []),
    ...labelled(paint, 'got', actual ? [paint.red(visible(actual))] : []),
    ...labelled(paint, 'differs', difference ? [visible(difference)] : []),
  ];
}

function hintLines(paint: ChalkInstance, hints: string[] = []): string[] {
  return labelled(
    paint,
    'hint',
    hints.map((hint) => paint.yellow(visible(hint))),
  );
}

export function diagnosticLines(paint: ChalkInstance, { message, location, hints }: Partial<Diagnostic>): string[] {
  const where = location
    ? [paint.cyan(`${visible(location.file)}:${location.line}`), visible(location.code)].filter(Boolean)
    : [];
  return [...(message ? [visible(message)] : []), ...labelled(paint, 'at', where), ...hintLines(paint, hints)];
}

/** What a case gives the solution besides its input. */
export function invocationLines(paint: ChalkInstance, { args, files }: Pick<Outcome, 'args' | 'files'>): string[] {
  return Object.entries({ args, files }).flatMap(([label, words]) =>
    words ? labelled(paint, label, [visible(argumentsLine(words))]) : [],
  );
}

/** What the program wrote besides its answer. */
export function writtenLines(paint: ChalkInstance, { printed, stderr }: Outcome): string[] {
  return Object.entries({ printed, stderr }).flatMap(([label, text]) =>
    labelled(paint, label, text ? visibleLines(text) : []),
  );
}

/** What went wrong in one run, where, and what to try. */
export function evidenceLines(paint: ChalkInstance, outcome: Outcome): string[] {
  const { difference, call, message, location, hints } = outcome;
  const input = difference?.query ?? outcome.input;
  return [
    ...diagnosticLines(paint, { message, location }),
    ...labelled(paint, 'details', outcome.details ? visibleLines(outcome.details) : []),
    ...invocationLines(paint, outcome),
    ...(call ? callLines(paint, call) : labelled(paint, 'input', input ? visibleLines(input) : [])),
    ...(difference ? differenceLines(paint, difference) : []),
    ...labelled(paint, 'output', outcome.stdout === undefined ? [] : visibleLines(outcome.stdout)),
    ...labelled(paint, 'dialogue', transcriptLines(outcome.transcript).map(visible)),
    ...writtenLines(paint, outcome),
    ...hintLines(paint, hints),
  ];
}
