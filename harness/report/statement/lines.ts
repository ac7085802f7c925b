import type { ChalkInstance } from 'chalk';
import type { Problem } from '../../model/problem.ts';
import { excerpt } from '../../model/text.ts';
import { shownPath } from '../../system/files.ts';
import { invocationLines, labelled } from '../evidence.ts';
import { visible, visibleLines } from '../plain-text.ts';
import { limitsText } from '../terminal.ts';
import { formFacts, groupFacts, shownSamples } from './facts.ts';
import { proseLines } from './prose-text.ts';
import { notesOn, statementOf } from './read.ts';

const SAMPLE_LINES = 40;

export async function statementLines(
  paint: ChalkInstance,
  problem: Problem,
): Promise<{ lines: string[]; notes: string[] }> {
  const heading = (text: string): string[] => ['', paint.bold.underline(visible(text)), ''];
  const quoted = (label: string, text?: string): string[] =>
    text === undefined ? [] : labelled(paint, label, visibleLines(excerpt(Buffer.from(text), SAMPLE_LINES)));
  const statement = await statementOf(problem);
  const lines = [
    ...proseLines(paint, statement),
    ...(statement.pdf ? ['', visible(`The statement is in ${shownPath(statement.pdf)}.`)] : []),
    ...shownSamples(problem).flatMap(({ name, input, answer, interaction, tests, ...given }) => [
      ...heading(name),
      ...invocationLines(paint, given),
      ...quoted('input', input),
      ...quoted('output', answer),
      ...quoted('dialogue', interaction),
      ...quoted('tests', tests),
    ]),
    ...heading('Judging'),
    limitsText(problem),
    ...[...groupFacts(problem), ...problem.notices, ...formFacts(problem)].map(visible),
  ];
  return { lines, notes: notesOn(problem, statement.notes) };
}
