import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard } from '../../support/cli.ts';

const upTo = (count, each = (number) => number) =>
  Array.from({ length: count }, (_, index) => `${each(index + 1)}\n`).join('');
const caseOf = (name, count) => ({
  [`p/testcases/${name}.in`]: upTo(count, (number) => 7000 + number),
  [`p/testcases/${name}.ans`]: upTo(count, (number) => 2 * (7000 + number)),
});
const doubling = (fault) =>
  `for (const n of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) { ${fault} console.log(2 * n); }\n`;

async function pagesOf(settings, flags = []) {
  const folder = folderWith({
    'p/problem.yaml': `${settings}\ngroups:\n- { name: easy, points: 60 }\n- { name: long, points: 40, hint: "Mind <b>7042</b>.\\nAlways." }`,
    ...{ ...caseOf('sample/1', 1), ...caseOf('easy/1', 2) },
    ...{ ...caseOf('long/1', 3), ...caseOf('long/2', 50), ...caseOf('long/3', 500) },
    'class/right.js': doubling(''),
    'class/wrong.js': doubling("if (n === '7042') console.log(0);"),
    'class/crash.js': doubling("if (n === '7042') throw 1;"),
    'class/brace.ts': 'function main() {\r\n  console.log(1);\r\n\r\n',
    'class/notes/notes.txt': 'Sorry.',
  });
  await tiltyard(folder, ['grade', './p', 'class', '--out', 'out', '--unconfined', ...flags]);
  const read = (name) => readFileSync(join(folder, 'out', 'feedback', `${name}.html`), 'utf8').split('<body>')[1];
  return Object.fromEntries(['right', 'wrong', 'crash', 'brace', 'notes'].map((name) => [name, read(name)]));
}
const textOf = (page) => page.replace(/<[^>]*>/g, ' ').replace(/ +/g, ' ');

test('a page explains the zero, gives a next step, and puts the failures first', async () => {
  const pages = await pagesOf('');
  expect(textOf(pages.wrong)).toMatch(
    /2 of 5 cases failed\. The samples pass.*Read the task again.* long 1 of 3 passed 0 \/ 40 points All or nothing.*Mind &lt;b&gt;7042&lt;\/b&gt;\. Always\. WA case 2 .*WA case 3 .*AC case 1 sample .* easy /,
  );
  expect(pages.crash).toContain('Your program crashed');
  expect(pages.crash).not.toContain('Read the task again');
  expect(pages.right).not.toMatch(/What to try next|All or nothing|Mind/);
  expect(pages.wrong).not.toMatch(/7050|base64/);
  expect(textOf(pages.brace)).toMatch(
    /brace\.ts:2 console\.log\(1\); Hint The file ends while a bracket is still open/,
  );
  expect(textOf(pages.notes)).toMatch(/What arrived: notes\.txt .* ends in \.ts .*\.py .*\.java/);
});

test.for(['oneQueryPerLine: true', ''])('--reveal input shows the input that failed, with "%s"', async (settings) => {
  const { wrong } = await pagesOf(settings, ['--reveal', 'input']);
  const [, short, long] = wrong.split('<details class="case"');
  for (const each of [short, long]) {
    expect(textOf(each)).toContain('Line 42 of the output');
    expect(textOf(each).includes('Input line 42 7042')).toBe(settings !== '');
  }
  expect(short).toContain(upTo(50, (number) => 7000 + number).trim());
  expect(atob(/base64,([^"]*)/.exec(long)[1])).toBe(upTo(500, (number) => 7000 + number));
  expect(wrong).not.toContain('14084');
});
