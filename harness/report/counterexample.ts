import type { ChalkInstance } from 'chalk';
import { phrase, theOption } from '../model/phrase.ts';
import type { Counterexample } from '../model/result.ts';
import type { StressReport } from '../model/stress.ts';
import { excerpt, plural } from '../model/text.ts';
import { diagnosticLines, evidenceLines } from './evidence.ts';
import { visible } from './plain-text.ts';
import { indent, mark } from './terminal.ts';

const INPUT_LINES = 30;
const ENDINGS = {
  complete: '',
  'out-of-time': phrase`; time ran out, and ${theOption('shrinkSeconds')} gives it more`,
  interrupted: '; interrupted',
};

const METHODS = { choices: "the generator's random choices", seeds: 'trying more seeds', edits: 'validated edits' };

/** What would shrink it further. */
function adviceOn({ shrunkBy, shrinking, unusableValidators }: Counterexample): string[] | undefined {
  if (unusableValidators)
    return [
      'The input itself was not edited, since an edit might break the rules of a validator that cannot run here:',
      ...indent(unusableValidators.map(visible)),
      `To shrink it further, use "tiltyard stress" with a generator, and a ${theOption('validator')} that checks every rule.`,
    ];
  if (shrunkBy?.length === 0 && shrinking === 'complete')
    return [
      'It was not shrunk: with no validator, an edited input might break the rules of the problem.',
      'Add a validator, or use "tiltyard stress" with a generator.',
    ];
  if (shrunkBy?.join() !== 'seeds') return undefined;
  return [
    "This is the smallest failure among the seeds tried, since the generator's random choices cannot be edited.",
    `To shrink it further, give a ${theOption('validator')}, or draw from Math.random() or Python's random module.`,
  ];
}

export function counterexampleLines(paint: ChalkInstance, found: Counterexample): string[] {
  const bytes = Buffer.from(found.input);
  const size =
    bytes.length < found.originalBytes
      ? `shrunk from ${found.originalBytes} to ${plural(bytes.length, 'byte')}`
      : plural(bytes.length, 'byte');
  const methods = bytes.length < found.originalBytes ? (found.shrunkBy ?? []) : [];
  const way = methods.map((method, at) => `, ${at > 0 ? 'then ' : ''}by ${METHODS[method]}`).join('');
  const whole = {
    ...found,
    input: excerpt(bytes, INPUT_LINES),
    difference: found.difference && { ...found.difference, query: undefined },
  };
  const advice = adviceOn(found);
  return [
    `${paint.bold('Counterexample')}  ${paint.dim(size + way + ENDINGS[found.shrinking])}`,
    ...indent(evidenceLines(paint, whole)),
    ...(found.expected === '' && found.difference
      ? ['', paint.yellow('The reference printed nothing for this input. Is that right?')]
      : []),
    ...(found.verdict === 'WA' && found.expected !== '' && found.actual === found.expected
      ? ['', paint.yellow('The reference prints the same, so either it is wrong too, or the checker is.')]
      : []),
    ...(advice ? ['', ...advice.map((line) => paint.yellow(line))] : []),
  ];
}

export function stressLines(paint: ChalkInstance, report: StressReport, repeat: string): string[] {
  const { counterexample, diagnostics, runs, saved } = report;
  const name = visible(report.solution);
  if (diagnostics) {
    return [
      `${mark(paint, false)} ${paint.red.bold('CE')}  ${name}`,
      '',
      ...indent(diagnostics.flatMap((each) => diagnosticLines(paint, each))),
      '',
    ];
  }
  const path = report.path === 'fast' ? 'fast path' : `fresh processes: ${visible(report.pathReason ?? '')}`;
  const notes = (report.notices ?? []).map((notice) => `${paint.yellow('Note:')} ${visible(notice)}`);
  if (!counterexample) {
    const how = paint.dim(`seed ${report.seed}, ${report.inputsPerSecond} inputs/s, ${path}`);
    const sign = report.interrupted ? paint.yellow('Interrupted:') : mark(paint, true);
    return [`${sign} ${name}  no counterexample in ${plural(runs, 'input')}  ${how}`, ...indent(notes)];
  }
  return [
    `${mark(paint, false)} ${paint.red.bold(counterexample.verdict)}  ${name}  ${paint.dim(`on input ${runs}, ${path}`)}`,
    '',
    ...indent([
      ...counterexampleLines(paint, counterexample),
      '',
      ...notes,
      `${paint.dim('Repeat this hunt:')} ${visible(repeat)}`,
      ...(saved ? [`${paint.dim('Stored as:')} ${visible(saved)}`] : []),
    ]),
    '',
  ];
}
