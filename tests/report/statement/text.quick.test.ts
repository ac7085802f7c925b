import { expect, test } from 'vitest';
import { NO_COLOUR } from '../../../harness/report/account.ts';
import { renderStatementPage } from '../../../harness/report/statement/page.ts';
import { proseLines } from '../../../harness/report/statement/prose-text.ts';
import { statementOf } from '../../../harness/report/statement/read.ts';
import { CASES, loadPackage, TIMED } from '../../support/package.ts';
import { withLatex, withMarkdown } from './support.ts';

const afterTitle = async (problem) =>
  proseLines(NO_COLOUR, await statementOf(problem))
    .slice(2)
    .join('\n');

test.each([
  ['$1 \\le n \\le 2 \\cdot 10^5$', '1 ≤ n ≤ 2 ⋅ 10⁵'],
  ['\\(a_1, \\ldots, a_n\\) and $x_{i+1}$', 'a₁, …, a_n and x_(i+1)'],
  ['$$\n\\frac{a+1}{b}\n- \\sqrt{x}\n$$', '(a + 1)/b − √x'],
  ['\\[ -5 < x \\]', '−5 < x'],
  ['$a*b*c$ and $ n \\ge 2 $', 'a∗b∗c and n ≥ 2'],
  ['It costs $5 or $6, for $n$ days.', 'It costs $5 or $6, for n days.'],
  ['From $5-$10, \\$x\\$ and `$y$`', 'From $5-$10, $x$ and $y$'],
  ['$\\nosuch{x}$', '\\nosuch{x}'],
  ['- $a \\ne b$\n- x &le; 10<sup>9</sup>', '- a ≠ b\n- x ≤ 10^9'],
  ['| a | b |\n|-|-|\n| $2^3$ | c |', '  a   b\n  2³  c'],
  ['a <!-- mine --> b\n\n<!--\n\nmine\n-->', 'a b'],
  ['a <!-- mine\r\n\r\nmine --> b\r\n\r\n- c <!--\r\n  - mine\r\n  -->', 'a b\n\n- c'],
  ['<div>\n<!-- mine\n\nmine -->', '  <div>'],
  ['![a<!-- mine -->](x.png) `<!--` b \\<!-- c\n\n```\n<!-- d -->\n```', '[picture: a] <!-- b <!-- c\n\n  <!-- d -->'],
  ['\uFEFF---\r\nsource: mine\r\n---\r\n# Sum\r\n\r\na', 'a'],
  ['---\nwords\n\n---\n', '---\n\nwords\n\n---'],
  ['Note[^1]\n\n[^1]: word', 'Note[^1]\n\n[^1]: word'],
  ['&#27;[2J #**#**[x]', '\\x1b[2J ##\\[x]'],
])('Markdown in a terminal: %j', async (text, expected) => {
  expect(await afterTitle(withMarkdown(text))).toBe(expected);
});

test.each([
  ["\\section*{In} ``a''---b \\& G\\\"odel \\texttt{--x}", 'In\n\n“a”—b & Gödel --x'],
  ['\\newcommand{\\most}{10^3}\\newcommand{\\say}[1]{<#1>} $n \\le \\most$ \\say{hi}', 'n ≤ 10³ <hi>'],
  ['\\begin{Input}\\begin{enumerate}\\item a \\item b\\end{enumerate}\\end{Input}', 'Input\n\n1. a\n2. b'],
  ['\\begin{tabular}{ll} a & bb \\\\ \\hline $1$ & 2 \\\\ \\hline \\end{tabular}', '  a  bb\n  1  2'],
  ['a % mine\n\nb \\iffalse mine \\else c \\fi $d % mine\n$\\begin{comment}mine\\end{comment}', 'a\n\nb c d'],
  ['\\newif\\ifkey \\ifkey mine \\else a \\fi \\keytrue \\ifkey b \\else mine \\fi \\if0 mine \\fi', 'a b'],
  ['\\def\\note#1{}\\def\\most{10^3} a \\note {mine} $\\most$', 'a 10³'],
  ['\\newcommand{\\say}[2][a]{#1} \\say{mine} \\say[b]{mine}', 'a b'],
  ['\\newcommand{\\list}[1]{\\begin{itemize}#1\\end{itemize}} \\list{\\item a \\item b}', '- a\n- b'],
  ['\\def\\one#1{\\def\\two##1{#1##1}} \\one{a} \\two{b} \\newcommand{\\first}{\\#1} \\first', 'ab #1'],
  ['\\newcommand{\\say}[1]{#1#2} \\say{a}', 'a'],
  ['a \\iffalse \\endinput \\fi b \\endinput mine', 'a b'],
  ['\\begin{document} a \\end{document} mine', 'a'],
  ['\\newcommand{\\again}{\\again} \\again', '\\again'],
])('LaTeX in a terminal: %j', async (text, expected) => {
  expect(await afterTitle(withLatex(text))).toBe(expected);
});

test('a comment that is never closed is refused, as the rest may or may not be for readers', async () => {
  await expect(afterTitle(withMarkdown('a <!-- mine'))).rejects.toThrow(/statement\.md.*never closed/);
});

test("an interactive case's input and answer are not shown as a sample", async () => {
  const { page } = await renderStatementPage(withMarkdown('Guess.', { 'p/interactor.js': '' }), []);
  expect(page).toContain('Guess.');
  expect(page).not.toContain('sample/01');
});

test('the author is told what is not typeset', async () => {
  const problem = withLatex('\\input{more} $\\nosuch$ \\begin{tikzpicture}\\draw;\\end{tikzpicture}');
  const { notes } = await renderStatementPage(problem, []);
  expect(notes.join('\n')).toMatch(/not typeset: \\input, a TikZ drawing.*\n.*as it was typed: \\nosuch/);
});

test('a statement in PDF is inside the page', async () => {
  const problem = loadPackage({ 'problem.yaml': TIMED, ...CASES, 'statement/problem.en.pdf': '%PDF-1.4' });
  expect((await renderStatementPage(problem, [])).page).toContain(`data:application/pdf;base64,${btoa('%PDF-1.4')}`);
});
