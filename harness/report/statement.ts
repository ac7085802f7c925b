import type { ChalkInstance } from 'chalk';
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { Problem, Sample } from '../model/problem.ts';
import { roundPoints } from '../model/score.ts';
import { bestMarks } from '../model/scoring-tree.ts';
import { excerpt, plural } from '../model/text.ts';
import { invocationLines, labelled } from './evidence.ts';
import { visible, visibleLines } from './plain-text.ts';
import { indent, limitsText } from './terminal.ts';

const SAMPLE_LINES = 40;

/** Markdown as styled text. What a terminal has no better form for, such as a table, stays as it was typed. */
function render(paint: ChalkInstance, tokens: Token[]): string {
  const plain = (text: string): string => visibleLines(text).join('\n');
  const renderOne = (token: MarkedToken): string => {
    const inner = 'tokens' in token && token.tokens ? render(paint, token.tokens) : undefined;
    const ending = /\n*$/.exec(token.raw)?.[0];
    if (token.type === 'heading') return paint.bold.underline(inner) + ending;
    if (token.type === 'paragraph') return `${inner}${ending}`;
    if (token.type === 'strong') return paint.bold(inner);
    if (token.type === 'em') return paint.italic(inner);
    if (token.type === 'codespan') return paint.cyan(plain(token.text));
    if (token.type === 'code') return indent(visibleLines(token.text)).join('\n') + ending;
    if (token.type === 'link') return token.text === token.href ? plain(token.href) : `${inner} (${plain(token.href)})`;
    return plain(token.type === 'escape' ? token.text : token.raw);
  };
  return (tokens as MarkedToken[]).map(renderOne).join('');
}

export function statementLines(
  paint: ChalkInstance,
  problem: Problem,
  statement: string | undefined,
  samples: Sample[],
): string[] {
  const heading = (text: string): string[] => ['', paint.bold.underline(visible(text)), ''];
  const quoted = (label: string, text?: string): string[] =>
    text === undefined ? [] : labelled(paint, label, visibleLines(excerpt(Buffer.from(text), SAMPLE_LINES)));
  const best = problem.scoring.isPassFail ? undefined : bestMarks(problem.scoring.root);
  const groupLines = problem.groups.map(({ name, points, scoring }) => {
    const size = plural(problem.cases.filter(({ group }) => group === name).length, 'case');
    return `${visible(name)}: ${size}, ${points > 0 ? `${roundPoints(points)} points, ${scoring}` : best?.get(name)?.score === Number.POSITIVE_INFINITY ? 'unbounded' : 'no points'}`;
  });
  return [
    render(paint, new Lexer().lex(statement ?? `# ${problem.title}`))
      .trimEnd()
      .replaceAll('##[', '##\\['),
    ...samples.flatMap(({ name, input, answer, interaction, tests, ...given }) => [
      ...heading(name),
      ...invocationLines(paint, given),
      ...quoted('input', input),
      ...quoted('output', answer),
      ...quoted('dialogue', interaction),
      ...quoted('tests', tests),
    ]),
    ...heading('Judging'),
    limitsText(problem),
    ...groupLines,
    ...(problem.notices ?? []).map(visible),
  ];
}
