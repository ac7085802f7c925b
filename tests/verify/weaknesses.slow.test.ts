import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { savedReport } from '../support/reports.ts';
import { printing } from '../support/workspace.ts';

const casesOf = (inputs, answer = '4\n') =>
  Object.fromEntries(
    Object.entries(inputs).flatMap(([name, input]) => [
      [`testcases/p/${name}.in`, input],
      [`testcases/p/${name}.out`, answer],
    ]),
  );

async function unreached(body, inputs) {
  const validator = `export default (input, context) => {\n${body.join('\n')}\n};`;
  const folder = folderWith({
    'problems/p/problem.yaml': '',
    'problems/p/validator.ts': validator,
    ...casesOf(inputs),
  });
  const { report, exitCode } = await tiltyardJson(folder, ['verify']);
  expect(exitCode).toBe(0);
  // Lines count from the first of the body.
  return report.strength[0].unreachedBounds.map(({ location, end, bound, nearest, groups }) =>
    [location.line - 1, end, bound, nearest, groups].filter((part) => part !== undefined).join(' '),
  );
}

test('bounds are told apart by their place, also through a helper, and may depend on the input', async () => {
  const body = [
    'const line = (min, max) => { const value = input.int(min, max); input.newline(); return value; };',
    'const n = line(1, 9);',
    'line(1, 9);',
    'line(0, n);',
    'line(-Infinity, 1e18);',
    "input.within(input.match(/[a-z]+/, 'a word').length, 2, 5, 'its length');",
  ];
  const inputs = { 'a/1': '1\n1\n0\n5\nab', 'a/2': '9\n7\n8\n999999999999999999\nabc' };
  expect(await unreached(body, inputs)).toEqual([
    '3 max 9 7',
    '4 max',
    '5 max 1000000000000000000 999999999999999999',
    '6 max 5 3',
  ]);
});

test("each group's own bound has to be reached", async () => {
  const body = ["input.int(1, context.group === 'small' ? 10 : 1000);"];
  expect(await unreached(body, { 'small/1': '10', 'small/2': '1', 'large/1': '700' })).toEqual([
    '1 max 1000 700 large',
  ]);
});

test('a long input hides no bound, and accuses none that it reaches late', async () => {
  const body = [
    'const n = input.int(1, 20_000);',
    'for (let at = 1; at <= n; at++) { input.space(); input.int(1, 20_000); }',
    'for (let at = 1; at <= n; at++) { input.space(); input.int(0, at); }',
    'input.space(); input.int(1, 20_000);',
  ];
  const long = `20000${' 1'.repeat(19_999)} 20000${' 0'.repeat(19_999)} 20000 20000`;
  expect(await unreached(body, { 'a/1': '2 5 5 0 0 1', 'a/2': long })).toEqual(['1 min 1 2']);
});

test('the reports show a wrong solution with full points and a missed bound, and verify still passes', async () => {
  const folder = folderWith({
    'problems/p/problem.yaml': 'limits: { time: 20 }',
    'problems/p/validator.ts': 'export default (input) => input.ints(2, 1, 9);',
    ...casesOf({ 'sample/1': '1 3', 'main/1': '2 2' }),
    'solutions/p/accepted/sum.ts': printing('a + b'),
    'solutions/p/wrong-answer/product.ts': printing('a * b'),
    'solutions/p/wrong-answer/zero.ts': printing('0'),
  });
  const formats = ['markdown', 'html'].flatMap((name) => ['--format', name]);
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: folder, GITHUB_STEP_SUMMARY: undefined };
  const { stdout, exitCode } = await tiltyard(folder, ['verify', ...formats], { env });
  for (const text of [stdout, ...['md', 'html'].map((ending) => savedReport(folder, ending))]) {
    expect(text).toContain('product.ts fails only where no points are at stake: sample/1');
    expect(text).toContain('validator.ts:1: the upper bound 9; the greatest is 3');
  }
  expect(stdout).toContain('::warning file=problems/p/validator.ts,line=1,');
  expect(JSON.parse(savedReport(folder, 'json')).strength[0].wrongWithFullPoints).toEqual([
    { solution: 'solutions/p/wrong-answer/product.ts', rejectedBy: ['sample/1'] },
  ]);
  expect(exitCode).toBe(0);
});
