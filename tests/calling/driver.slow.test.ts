import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectAll, expectRefusal } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';
import { filesUnder } from '../support/workspace.ts';
import { judgeAll, problemWith, writeSolutions } from './support.ts';

const DRIVER = `import { readFileSync, writeSync } from 'node:fs';
import process from 'node:process';
import './box.ts';
import { half, Size, twice } from 'tiltyard/solution';
const n: Size = Number(readFileSync(0, 'utf8'));
console.log((await (n > 100 ? half(n) : twice(n))).value); // DRIVER-SECRET
process.stdout.write('a');
writeSync(1, 'b');
`;
const driven = (driver = DRIVER) =>
  problemWith(
    '',
    { 'sample/1': ['2', '4\nab'], 'secret/1': ['864286', '432143\nab'] },
    { 'p/driver.ts': driver, 'p/box.ts': 'globalThis.Box = class { constructor(public value) {} };' },
  );
const TWICE = 'function twice(n) { return new Box(2 * n); }\n';

test("the driver's prints are the output, and the solution's are not", async () => {
  const results = await judgeAll(driven(), {
    'loud.js': `console.log(new Box(1)); ${TWICE}
      var half = async (n) => { await 0; require('fs').writeSync(1, 'x'); process.stdout.write('y'); box = new Box(n / 2); return box; };`,
    'awaits.ts': `await 0; export ${TWICE} export const half = (n) => new Box(n / 2);`,
    split: {
      'index.ts': "import { Size } from './a';\nexport { twice } from './a';\nexport * from './b';\nlet n: Size;",
      'a.ts': `export type Size = number;\nexport ${TWICE}`,
      'b.ts': 'export const half = (n) => new Box(n / 2);',
    },
    'partial.js': TWICE,
  });
  const { 'partial.js': partial, ...rest } = results;
  expectAll(rest, 'AC');
  expect(partial.cases.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
  expect(partial.message).toMatch(/no function or class named half\. .*: twice\.$/);
});

test.each(BACK_ENDS)("a solution's own reading leaves the driver its input (%s)", async (sandbox) => {
  const both = `${TWICE}const half = (n) => new Box(n / 2);\n`;
  const solutions = {
    'whole.js': `const words = require('fs').readFileSync(0, 'utf8').split(' ');\n${both}`,
    'lines.js': `${both}require('readline').createInterface({ input: process.stdin }).on('close', () => null.x);`,
  };
  expectAll(await judgeAll(driven(), solutions, ['--sandbox', sandbox]), 'AC');
});

test("feedback holds neither the driver's source nor a hidden case", async () => {
  const folder = driven();
  writeSolutions(join(folder, 'class'), {
    ann: { 'a.js': 'const twice = () => null, half = (n) => { console.log(n); throw new Error(n); };' },
    bob: { 'b.js': 'function twice( {' },
  });
  const { report } = await tiltyardJson(folder, ['grade', 'p', 'class', '--out', 'out', '--unconfined']);
  expect(report.results[0].cases[0].location).toEqual({ file: 'p/driver.ts', line: 6, code: '' });
  expect(report.results[0].cases[1].printed).toBe('864286');
  const feedback = Object.values(filesUnder(join(folder, 'out', 'feedback'))).join();
  expect(feedback).toContain('Cannot read properties of null');
  expect(feedback).not.toMatch(/DRIVER-SECRET|n &gt; 100|n > 100|864286/);
});

test('a driver has the npm packages that it imports, whichever the solution does', async () => {
  const folder = problemWith(
    'packages: [two]',
    { 1: ['', '4'] },
    {
      'p/driver.js': "console.log(require('tiltyard/solution').twice(require('two')));",
      'node_modules/two/package.json': '{ "name": "two", "version": "1.0.0" }',
      'node_modules/two/index.js': 'module.exports = 2;',
    },
  );
  expectAll(await judgeAll(folder, { 'mine.js': 'const twice = (n) => 2 * n;' }), 'AC');
});

test("a broken driver is the problem's fault", async () => {
  const folder = driven("import 'tiltyard/solution';\nconst = 1;");
  writeSolutions(folder, { 'mine.js': TWICE });
  expectRefusal(await tiltyard(folder, ['run', 'p', 'mine.js']), /driver.ts:2 does not compile/, /problem's fault/);
});

test("a package's include/typescript/main.ts starts a submission", async () => {
  const folder = folderWith({
    'p/problem.yaml': 'problem_format_version: 2025-09\nname: P\nlimits: { time_limit: 20 }\n',
    'p/data/secret/1.in': '',
    'p/data/secret/1.ans': '4\n',
    'p/include/typescript/main.ts': "import { twice } from './solution';\nconsole.log(twice(2));",
  });
  expectAll(await judgeAll(folder, { 'solution.ts': 'export const twice = (n: number) => 2 * n;' }), 'AC');
});

test.each([
  ["import { twice } from 'tiltyard/solution';", '(globalThis as any).Box = Box;'],
  ["import * as all from 'tiltyard/solution';", 'globalThis.Box = Box;\nconst { twice } = { ...all };'],
  ["const {\n  twice,\n} = require('tiltyard/solution');", 'Object.assign(global, { Box });'],
])("a driver's globals exist before the solution loads: %s", async (importing, setting) => {
  const driver = `${importing}\nclass Box { constructor(public value) {} }\n${setting}\nconsole.log(twice(2).value);`;
  const subclass = 'class Big extends Box {}\nconst twice = (n) => new Big(2 * n);';
  const results = await judgeAll(problemWith('', { 1: ['', '4'] }, { 'p/driver.ts': driver }), {
    'instance.js': 'const box = new Box(0);\nconst twice = (n) => Object.assign(box, { value: 2 * n });',
    'subclass.js': subclass,
    'awaits.js': `await new Promise((done) => setTimeout(done, 5));\n${subclass}`,
  });
  expectAll(results, 'AC');
});

test('so do those that it sets in a function', async () => {
  const driver = "import { two } from 'tiltyard/solution';\n(() => { globalThis.ONE = 1; console.log(two); })();";
  const folder = problemWith('', { 1: ['', '2'] }, { 'p/driver.ts': driver });
  expectAll(await judgeAll(folder, { 'mine.js': 'const two = ONE + 1;' }), 'AC');
});

test('a timer that is left behind does not count, and one that the driver waits for does', async () => {
  const driver = "import { later } from 'tiltyard/solution';\nlater(() => console.log('done'));";
  const later = 'const later = (then) => setTimeout(then, 50);';
  const solutions = {
    'interval.js': `${later}\nsetInterval(() => {}, 50);`,
    'throws.js': `${later}\nsetTimeout(() => null.x);\nsetTimeout(() => process.exit(0));`,
    'never.js': 'const later = () => setInterval(() => {}, 50);',
    'pump.js': 'const due = [];\nconst later = (then) => due.push(then);\nsetInterval(() => due.pop()?.(), 50);',
  };
  const folder = problemWith('', { 1: ['', 'done'] }, { 'p/driver.ts': driver });
  const results = await judgeAll(folder, solutions, ['--time-limit', '1']);
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'TLE', 'AC']);
  expect(results['interval.js'].cases[0].wallMs).toBeLessThan(results['pump.js'].cases[0].wallMs / 2);
});

test.each(['', 'globalThis.ONE = 1;'])('a solution that is imported for what it does is loaded: %s', async (setup) => {
  const driver = `import 'tiltyard/solution';\n${setup}\nconsole.log(globalThis.two);`;
  const folder = problemWith('', { 1: ['', '2'] }, { 'p/driver.ts': driver });
  expectAll(await judgeAll(folder, { 'mine.js': 'globalThis.two = 2;' }), 'AC');
});
