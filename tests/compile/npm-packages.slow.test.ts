import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge } from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { expectAll, expectRefusal, judgeEach, ONE_CASE } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { npmPackage, PRINT_ONE, unitPackages } from '../support/npm.ts';
import { printing, sumWorkspace } from '../support/workspace.ts';

const allowing = (...names) => names.flatMap((name) => ['--package', name]);

const KINDS = {
  ...unitPackages(),
  'node_modules/unit/fp/deep.js': 'module.exports = () => 1;',
  ...npmPackage('node_modules/@scope/nested', "exports.one = require('inner') - 6;", {
    dependencies: { inner: '*' },
    optionalDependencies: { absent: '*' },
    peerDependencies: { 'absent-too': '*' },
  }),
  ...npmPackage('node_modules/@scope/nested/node_modules/inner', 'module.exports = 7;'),
  ...npmPackage(
    'node_modules/modern',
    { 'main.js': 'export default 1; export const one = 1;', 'private.js': '' },
    { type: 'module', exports: { '.': { import: './main.js' } } },
  ),
  ...npmPackage('node_modules/compiled', 'exports.__esModule = true; exports.one = 1;'),
  ...npmPackage('node_modules/reader', {
    'index.js': "exports.one = require('fs').readFileSync(__dirname + '/table.txt', 'utf8');",
    'table.txt': '1',
  }),
  ...npmPackage('node_modules/plugin', "exports.host = require('unit');", { peerDependencies: { unit: '*' } }),
  ...npmPackage('node_modules/forbidden', 'exports.one = 1;'),
};
const ALL = allowing('unit', '@scope/nested', 'modern', 'compiled', 'reader', 'plugin');

describe.each(HAS_NATIVE ? ['native', 'portable'] : ['portable'])('on the %s back end', (sandbox) => {
  test('every kind of package can be imported in every way', async () => {
    const solutions = {
      'named.ts': PRINT_ONE,
      'subpath.mjs': "import get from 'unit/fp/deep'; console.log(get());",
      'awaits.ts': "import { one } from '@scope/nested'; console.log(await one);",
      'esm-default.mts': "import one from 'modern'; console.log(one);",
      'esm-required.cjs': "console.log(require('modern').one);",
      'no-default.js': "import all from 'compiled'; console.log(all.one);",
      'own-files.js': "import('reader').then(({ one }) => console.log(one));",
      'peer.js': "console.log(Number(require('plugin').host === require('unit')));",
      'unseen.mjs': "import { createRequire as make } from 'module'; console.log(make(import.meta.url)('unit').one);",
      own: { 'main.ts': PRINT_ONE, ...npmPackage('node_modules/unit', 'exports.one = 2;') },
    };
    expectAll(await judgeEach(solutions, { files: KINDS, flags: [...ALL, '--sandbox', sandbox] }), 'AC');
  });
});

test('any other import is a compile error that says what works', async () => {
  const importing = (name) => `import * as all from '${name}'; import 'unit'; console.log(1, all);`;
  const results = await judgeEach(
    {
      'dependency.ts': importing('inner'),
      'through.ts': importing('unit/node_modules/inner'),
      'installed.ts': importing('forbidden'),
      'unexported.ts': importing('modern/private.js'),
      'computed.js': "require('unit'); console.log(require('inn' + 'er'.trim()));",
    },
    { files: KINDS, flags: allowing('unit', 'modern') },
  );
  const { 'computed.js': computed, ...refused } = results;
  expectAll(refused, 'CE');
  const [{ message }] = results['installed.ts'].diagnostics;
  expect(message).toMatch(/only these npm packages: modern, unit\..* --package forbidden /);
  expect(message).not.toContain('--include');
  expect(results['unexported.ts'].diagnostics[0].message).toContain('modern is allowed, but');
  expect(computed).toMatchObject({ verdict: 'RE', hints: [expect.stringContaining('modern, unit')] });
});

test.runIf(HAS_NATIVE)('a solution can read the allowed packages, and nothing beside them', async () => {
  const folder = folderWith({ ...ONE_CASE, ...KINDS });
  symlinkSync(join(folder, 'cases/01.out'), join(folder, 'node_modules/unit/answer.txt'));
  const paths = ['node_modules/forbidden/index.js', 'cases/01.out'].map((path) => JSON.stringify(join(folder, path)));
  writeFiles(folder, {
    'mine.js': `const own = require.resolve('unit');
      const reads = (path) => { try { return Boolean(require('fs').readFileSync(path)); } catch { return false; } };
      console.log([own, own + '/../answer.txt', ${paths}].map((path) => reads(require('path').resolve(path))).join());`,
    'cases/01.out': 'true,false,false,false\n',
  });
  const { report } = await tiltyardJson(folder, ['run', 'cases', 'mine.js', ...allowing('unit')]);
  expect(report.results[0].cases[0]).toMatchObject({ verdict: 'AC' });
});

test('the library allows a package that is installed through links, as pnpm does', async () => {
  const home = 'node_modules/.pnpm/unit@1/node_modules';
  const folder = folderWith({
    ...{ ...ONE_CASE, 'mine.ts': PRINT_ONE },
    ...npmPackage(`${home}/unit`, "exports.one = require('inner');", { dependencies: { inner: '*' } }),
    ...npmPackage('node_modules/.pnpm/inner@1/node_modules/inner', 'module.exports = 1;'),
  });
  symlinkSync(join(folder, home, 'unit'), join(folder, 'node_modules/unit'), 'junction');
  symlinkSync(join(folder, 'node_modules/.pnpm/inner@1/node_modules/inner'), join(folder, home, 'inner'), 'junction');
  const judging = (packages) => judge(join(folder, 'cases'), join(folder, 'mine.ts'), { packages });
  expect((await judging(['unit'])).verdict).toBe('AC');
  await expect(judging('unit')).rejects.toThrow('packages cannot be');
});

test('a package that cannot be provided is never a verdict on the solution', async () => {
  const folder = folderWith({
    ...{ ...ONE_CASE, 'mine.ts': "import 'browser'; console.log(1);" },
    ...npmPackage('node_modules/needy', '', { dependencies: { gone: '*' } }),
    ...npmPackage('node_modules/browser', 'window.loaded = true;'),
    'package.json': '{}',
  });
  symlinkSync(folder, join(folder, 'node_modules/whole'), 'junction');
  const run = (...names) => tiltyard(folder, ['run', 'cases', 'mine.ts', ...allowing(...names)]);
  expectRefusal(await run('nowhere', '@no/where'), /are allowed, but not installed/, /npm install @no\/where nowhere/);
  expectRefusal(await run('needy'), /needy depends on gone/, /npm install/);
  expectRefusal(await run('unit@1.0.0'), /not the name of an npm package/, /such as unit\./);
  expectRefusal(await run('../cases'), /not the name of an npm package/, /such as lodash/);
  expectRefusal(await run('whole'), /whole holds cases/, /a package of its own/);
  expect(await run('browser')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/JE .*browser does not load .*window is not defined/s),
  });
});

test("--typecheck uses a package's types, and does not blame a solution for their lack", async () => {
  const files = {
    ...KINDS,
    ...npmPackage('node_modules/@types/unit', { 'index.d.ts': 'export const one: number;' }),
  };
  const results = await judgeEach(
    {
      'typed.ts': PRINT_ONE,
      'mistyped.ts': "import { one } from 'unit'; const text: string = one; console.log(text);",
      'untyped.ts': "import { one } from 'compiled'; console.log(one);",
      'doubtful.ts': "import { one } from 'compiled'; one.valueOf((each) => each); console.log(1);",
    },
    { files, flags: [...ALL, '--typecheck'] },
  );
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'CE', 'AC', 'JE']);
  expect(results['mistyped.ts'].diagnostics[0].message).toContain('TS2322');
  expect(results['doubtful.ts'].diagnostics[0].message).toContain('npm install @types/compiled');
});

test('the command to run a case again keeps the packages', async () => {
  const folder = folderWith({ ...ONE_CASE, ...unitPackages(2), 'mine.ts': PRINT_ONE });
  const { stdout } = await tiltyard(folder, ['run', 'cases', 'mine.ts', ...allowing('unit')]);
  expect(stdout).toContain('tiltyard run cases mine.ts --case 01 --package unit');
});

test("a problem's own programs have the packages, and stress screens a solution that uses one", async () => {
  const folder = sumWorkspace({
    ...unitPackages(),
    ...npmPackage('node_modules/counter', 'let calls = 0; exports.next = () => ++calls;'),
    'tiltyard.yaml': 'packages: [counter]',
    'problems/sum/problem.yaml': 'packages: [unit]\nlimits: { time: 20 }',
    'problems/sum/generator.ts': `import { one } from 'unit';
      export default { cases: { 'main/01': one + ' 2\\n' }, random: (random) => random.int(1, 99) + ' ' + one + '\\n' };`,
    'problems/sum/reference.ts': printing("a + b * require('unit').one"),
    'problems/sum/checker.ts':
      "import { one } from 'unit'; export default ({ output, answer }) => output / answer === one;",
    // It is right only if the package starts afresh for each input.
    'mine.ts': printing("a + b * require('counter').next()"),
  });
  expect((await tiltyard(folder, ['generate'])).exitCode).toBe(0);
  expect((await tiltyard(folder, ['run', 'sum', 'mine.ts'])).exitCode).toBe(0);
  const { report } = await tiltyardJson(folder, ['stress', 'sum', 'mine.ts', '--runs', '40', '--time', '100']);
  expect(report).toMatchObject({ counterexample: null, runs: 40, path: 'fast' });
});

test("a change to a package's dependency makes a regrade run again, and moving it does not", async () => {
  const folder = folderWith({ ...ONE_CASE, ...unitPackages(), 'class/s1.ts': PRINT_ONE });
  const grade = async () => {
    const flags = [...allowing('unit'), ...(HAS_NATIVE ? [] : ['--unconfined'])];
    const { report } = await tiltyardJson(folder, ['grade', 'cases', 'class', ...flags]);
    return [report.results[0].verdict, report.runs.fresh];
  };
  expect(await grade()).toEqual(['AC', 1]);
  writeFiles(folder, { 'node_modules/unit/node_modules/.keep': '' });
  renameSync(join(folder, 'node_modules/inner'), join(folder, 'node_modules/unit/node_modules/inner'));
  expect(await grade()).toEqual(['AC', 0]);
  writeFiles(folder, { 'node_modules/unit/node_modules/inner/index.js': 'module.exports = 2;' });
  expect(await grade()).toEqual(['WA', 1]);
});
