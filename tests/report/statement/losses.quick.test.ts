import { expect, test } from 'vitest';
import { NO_COLOUR } from '../../../harness/report/account.ts';
import { statementLines } from '../../../harness/report/statement/lines.ts';
import { renderStatementPage } from '../../../harness/report/statement/page.ts';
import { proseLines } from '../../../harness/report/statement/prose-text.ts';
import { statementOf } from '../../../harness/report/statement/read.ts';
import { withLatex, withMarkdown } from './support.ts';

/** Its text after the title, with the cells of a row parted by semicolons. */
async function shown(problem) {
  const lines = proseLines(NO_COLOUR, await statementOf(problem)).slice(2);
  return lines.map((line) => line.trim().replace(/ {2,}/g, '; ')).join('\n');
}

async function expectShown(problem, text, note?) {
  expect(await shown(problem)).toBe(text);
  const notes = note ? [expect.stringContaining(note)] : [];
  expect((await renderStatementPage(problem, [])).notes).toEqual(notes);
  expect((await statementLines(NO_COLOUR, problem)).notes).toEqual(notes);
}

const TABLE = '| a | b | c |\n|-|-|-|\n';

test.each([
  [`${TABLE}| 1 | $|s| \\le 100$ | 30 |`, 'a; b; c\n1; |s| ≤ 100; 30'],
  [`${TABLE}| 1 | $\\|s\\| \\le 100$ | 30 |`, 'a; b; c\n1; |s| ≤ 100; 30'],
  [`${TABLE}1 | \\(|x|\\) and $$|y|$$ | \`a || b\``, 'a; b; c\n1; |x| and |y|; a || b'],
  [`${TABLE}| 1 | $|s|$ |`, 'a; b; c\n1; |s|'],
  [`${TABLE}| $5 | $6 | a \\| b |`, 'a; b; c\n$5; $6; a | b'],
  ['Text\r\n| a | $|s|$ |\r\n|:-|-:|\r\n| 1 | 2 |\r\n\r\nMore', 'Text\n\na; |s|\n1; 2\n\nMore'],
  ['> | $|s|$ | b |\n> |-|-|\n> | $|t|$ | 2 |', '>; |s|; b\n>; |t|; 2'],
  ['a | b\n---\nc', 'a | b\n\nc'],
  ['$a % m = 0$ and $50\\%$', 'a%m = 0 and 50%'],
  ['0. a\n1. b', '0. a\n1. b'],
  ['- [x] done', '- [x] done'],
  ['[a][1]\n\n[1]: https://example.org', 'a (https://example.org)'],
])('Markdown arrives whole: %j', (text, expected) => expectShown(withMarkdown(text), expected));

test.each([
  [`${TABLE}| 1 | |s| < 9 | 30 |`, 'a; b; c\n1; s; < 9; 30', 'more cells than its table has columns'],
  [`${TABLE}|5$|6$|7|`, 'a; b; c\n5$; 6$; 7', 'ends a cell'],
  ['See [2].\n\n[1]: Knuth', 'See [2].', '[1]: Knuth'],
  ['[a](https://example.org "Mind")', 'a (https://example.org)', 'left out: Mind'],
  ['2*n*m steps', '2nm steps', '*n*'],
  ['---\nNote: n is even\n---\na', 'a', 'front matter'],
  ['$$\na % m\n$$', 'a', 'What follows %'],
  ['$\\color{red} x$', 'x', 'without its colours'],
])('what Markdown does not show as written is named: %j', (text, expected, note) =>
  expectShown(withMarkdown(text), expected, note),
);

test('a list that starts at 0 does so on the page', async () => {
  expect((await renderStatementPage(withMarkdown('0. a'), [])).page).toContain('<ol start="0">');
});

test.each([
  ['\\begin{itemize} Lead \\item a \\item <b> c \\end{itemize}', 'Lead\n\n- a\n- <b> c'],
  ['\\begin{tabular}{ll} \\begin{center}a\\end{center} & $|s|$ \\end{tabular}', 'a; |s|'],
  ['\\begin{tabularx}{5cm}{lX} a & b \\end{tabularx}', 'a; b'],
  ['\\begin{lstlisting}\ni--;\n~a % b\n\\end{lstlisting} \\lstinline|~x|', 'i--;\n~a % b\n\n~x'],
  ['\\url{https://example.org/a%20b} after', 'https://example.org/a%20b after'],
  ['\\begin{example}\\exmp{1}{2}%\n\\exmpfile{a}{b} Mind this.\\end{example}', 'Mind this.'],
])('LaTeX arrives whole: %j', (text, expected) => expectShown(withLatex(text), expected));

test.each([
  ['\\begin{theorem}[Euler] a \\end{theorem}', 'a', '\\begin{theorem}[Euler]'],
  ['\\begin{enumerate}[start=0] \\item a \\end{enumerate}', '1. a', '[start=0]'],
  ['The \\textcolor{red}{marked} cells', 'The marked cells', 'colours'],
  ['\\"{\\textbf{o}}', '\\"{\\textbf{o}}', '\\"'],
])('what LaTeX does not show as written is named: %j', (text, expected, note) =>
  expectShown(withLatex(text), expected, note),
);

test.each([
  ['\\let\\ifkey\\iffalse The whole statement.', /never closed with \\fi/],
  [`\\newcommand{\\all}[1]{#1} \\all{${'word '.repeat(2100)}}`, /\\all gives over 10000 characters/],
  ['\\newcommand{\\all}[999999999]{a}', /over 9 arguments/],
])('LaTeX that would be cut short is refused (%#)', async (text, complaint) => {
  await expect(statementOf(withLatex(text))).rejects.toThrow(complaint);
});
