import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, tiltyardJson } from '../support/cli.ts';
import { has } from '../support/tools.ts';

const bundled = (files, ...args) => tiltyard(folderWith(files), ['bundle', ...args]);

/** With nothing of ours, and nothing beside it. */
const runAlone = async (name, code, input = '') =>
  (await execa(process.execPath, [name], { cwd: folderWith({ [name]: code }), input })).stdout;

test('a bundle gets the verdicts that its solution does, case by case', async () => {
  const root = join(ROOT, 'solutions', 'knight-moves');
  const solutions = ['accepted', 'wrong-answer', 'runtime-error', 'presentation-error'].flatMap((verdict) =>
    readdirSync(join(root, verdict))
      .filter((name) => /[jt]s$/.test(name))
      .slice(0, 3)
      .map((name) => join(root, verdict, name)),
  );
  const bundles = {};
  for (const [at, path] of solutions.entries()) bundles[`b${at}.js`] = (await tiltyard(ROOT, ['bundle', path])).stdout;
  const flags = ['--case', 'basics', '--case', 'corners/01*', '--time-limit', '10'];
  const run = ['run', 'knight-moves', ...solutions, ...Object.keys(bundles), ...flags];
  const { results } = (await tiltyardJson(folderWith(bundles), run)).report;
  const verdicts = results.map(({ cases }) => cases.map(({ verdict }) => verdict));
  expect(new Set(verdicts.flat())).toEqual(new Set(['AC', 'WA', 'RE', 'PE']));
  expect(verdicts.slice(solutions.length)).toEqual(verdicts.slice(0, solutions.length));
});

const WORKSPACE = {
  'tiltyard.yaml': 'packages: [maths]\n',
  'node_modules/maths/package.json':
    '{ "name": "maths", "version": "1.0.0", "main": "main.js", "module": "module.mjs" }',
  'node_modules/maths/main.js': 'exports.square = (n) => n * n; exports.neverSquared = () => 1;',
  'node_modules/maths/module.mjs': 'export const square = (n) => n * n; export const neverSquared = () => 1;',
  'node_modules/other/index.js': '',
  'lib/index.ts':
    "export * from './sums';\nexport * from './trees';\nif (require.main === module) console.log('self-test');",
  'lib/sums.ts':
    'export function total(all: number[]) { return all.reduce((a, b) => a + b); }\nexport function neverAdded() {}',
  'lib/trees.ts': 'export class NeverPlanted { size = 0; }',
  'round/a.ts': `import { readFileSync } from 'node:fs';
    import { square } from 'maths';
    import { NeverPlanted, total } from '../lib';
    function neverCalled() { return new NeverPlanted(); }
    let last: number | undefined;
    last ??= total(readFileSync(0, 'utf8').split(' ').map(Number));
    if (require.main === module) console.log(square(last));`,
};

test('it has the library and the allowed packages, readably, and nothing that it does not use', async () => {
  const { stdout, stderr, exitCode } = await bundled(WORKSPACE, 'round/a.ts');
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(stdout).toContain('// lib/sums.ts\nfunction total(all) {\n');
  expect(stdout).not.toMatch(/never[A-Z]|Never|tiltyard-|node:fs|sourceMappingURL/);
  expect(await runAlone('a.js', stdout, '1 2 4')).toBe('49');
  expect(stdout).toContain('??=');
  expect((await bundled(WORKSPACE, 'round/a.ts', '--node', '12')).stdout).not.toContain('??=');
});

test('top-level await gives an ES module, which may still call require', async () => {
  const code =
    "await null; if (require.main === module) console.log(require('path').basename(__filename), import.meta.main);";
  const { stdout, stderr } = await bundled({ 'a.ts': code }, 'a.ts');
  expect(stderr).toContain('as an ES module');
  expect(await runAlone('b.mjs', stdout)).toBe('b.mjs true');
});

test.each([
  ['let a = ;', 1, /CE.*a\.ts:1/s],
  ["import 'other';", 1, /Could not resolve "other"/],
])('what does not compile gives no file: %s', async (code, exitCode, message) => {
  const run = await bundled({ ...WORKSPACE, 'a.ts': code }, 'a.ts');
  expect(run).toMatchObject({ exitCode, stdout: '', stderr: expect.stringMatching(message) });
});

test('a data file that it reads is warned of, and JSON that it imports is in it', async () => {
  const code = "console.log(require('./table.json')[1], process.argv[9] && require('fs').readFileSync('words.txt'));";
  const { stdout, stderr } = await bundled({ 'main.js': code, 'table.json': '[4, 5]', 'words.txt': 'a' }, 'main.js');
  expect(stderr).toBe('Note: It may read words.txt, which the judge will not have.');
  expect(await runAlone('a.js', stdout)).toBe('5 undefined');
});

test.runIf(has('gcc'))('headers are put in place, once, and conditions are left to the judge', async () => {
  const files = {
    'lib/base.h': '#pragma once\nstatic int base(void) { return 40; }\n',
    'lib/guarded.h':
      '// Adds.\n#ifndef GUARDED\n#define GUARDED\n#include "base.h"\nstatic int more(void) { return base() + 1; }\n#endif\n',
    'lib/step.h': '+ 1\n',
    'lib/unused.h': 'int never;\n',
    'round/a.c': `#include <stdio.h>
#ifdef LOCAL
#include "../lib/base.h"
#include "absent.h"
#endif
/*
#include "../lib/unused.h"
*/
#include "../lib/guarded.h" // twice
#  include"../lib/guarded.h"
int main(void) { printf("%d\\n", more()
#include "../lib/step.h"
#include "../lib/step.h"
); }`,
  };
  const { stdout } = await bundled(files, 'round/a.c');
  expect([stdout.match(/int more/g).length, stdout.includes('int never')]).toEqual([1, false]);
  expect((await tiltyard(folderWith({ 'b.c': stdout }), ['try', 'b.c'], { input: '' })).stdout).toBe('43');
  const split = { 'p/main.c': 'int f(void); int main(void) { return f(); }', 'p/f.c': 'int f(void) { return 0; }' };
  expect(await bundled(split, 'p')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('as one file') });
});

test.runIf(has('gcc'))('a library that --include names is searched, as by -I', async () => {
  const files = {
    'kit/tools/all': '#include "tools/one.h"\n',
    'kit/tools/one.h': '#define ONE 1\n',
    'a.c': '#include <tools/all>\nint main(void) { return ONE - 1; }\n',
  };
  const { stdout, exitCode } = await bundled(files, 'a.c', '--include', 'kit');
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^[^#]*#define ONE 1\nint main/)]);
});

test.runIf(has('python3'))('a lone file in another language is printed as it is, and several are refused', async () => {
  expect((await bundled({ 'a.py': 'print(1)\r\n' }, 'a.py')).stdout).toBe('print(1)');
  const run = await bundled({ 'main.py': 'import helper', 'helper.py': '' }, 'main.py');
  expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining('uses helper.py')]);
});

test("the problem's own settings are not taken for a data file", async () => {
  const folder = folderWith({ 'problem.yaml': '', 'main.js': '// For problem A\nconsole.log(1);' });
  const { stdout, stderr } = await tiltyard(folder, ['bundle', 'main.js']);
  expect([stdout, stderr]).toEqual([expect.stringContaining('console.log(1)'), '']);
});
