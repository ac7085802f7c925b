import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, tiltyardJson, under } from '../support/cli.ts';
import { laidOut } from './compare.ts';
import { judgeByTests, load, manifest } from './support.ts';

const CHECKS = `export type Expect<T extends true> = T;
export type Equal<X, Y> = (<T>() => T extends X ? 1 : 2) extends <T>() => T extends Y ? 1 : 2 ? true : false;`;
const TESTS = {
  'test/checks.ts': CHECKS,
  'test/first.test-d.ts': `import type { Equal, Expect } from './checks';
    import type { First } from '../first';
    export type Cases = [Expect<Equal<First<[1, 2]>, 1>>];
    // @ts-expect-error
    export type Refused = First<1>;`,
  'test/size.test-d.ts': `import type { Equal, Expect } from './checks';
    export type Cases = [Expect<Equal<Size<[1, 2]>, 2>>];`,
};
const RIGHT = {
  'first.ts': 'export type First<T extends unknown[]> = T[0];',
  'size.ts': "type Size<T extends unknown[]> = T['length'];",
};
const STUBS = { 'first.ts': 'export type First<T> = any;', 'size.ts': 'type Size<T> = any;' };
const settings = (more) => JSON.stringify({ compilerOptions: { strict: true, types: [], lib: ['es5'], ...more } });
const COURSE = { ...TESTS, ...STUBS, 'package.json': manifest('tsc', ['typescript']), 'tsconfig.json': settings() };

test("each file passes or fails as under the course's tsc", async () => {
  const works = {
    right: RIGHT,
    lax: { ...RIGHT, 'first.ts': 'export type First<T> = T extends unknown[] ? T[0] : never;' },
    wrong: { ...RIGHT, 'size.ts': 'type Size<T> = number;' },
  };
  const { verdicts } = await judgeByTests(COURSE, works);
  for (const [name, work] of Object.entries(works)) {
    const cwd = await laidOut(COURSE, work);
    const { stdout } = await execa('node_modules/.bin/tsc', ['--noEmit'], { cwd, reject: false });
    const own = ['first', 'size'].map((file) => (stdout.includes(`test/${file}.`) ? 'WA' : 'AC'));
    expect(verdicts[name]).toBe(own.join(' '));
  }
});

test("in a plain folder, an error in a student's file fails only the tests that use it", async () => {
  const { verdicts } = await judgeByTests(
    { ...TESTS, ...STUBS },
    {
      right: RIGHT,
      syntax: { ...RIGHT, 'first.ts': `${RIGHT['first.ts']} let = = ;` },
      silencing: { ...STUBS, 'other.ts': 'let = = ;' },
      global: { ...RIGHT, 'size.ts': `${RIGHT['size.ts']} const a: 1 = 2;` },
    },
  );
  expect(verdicts).toEqual({ right: 'AC AC', syntax: 'RE AC', silencing: 'WA WA', global: 'AC RE' });
});

test('work that replaces the checks gets no score', async () => {
  const course = {
    'size.ts': STUBS['size.ts'],
    'test/checks.d.ts': CHECKS,
    'test/size.test-d.ts': TESTS['test/size.test-d.ts'].replace('./checks', 'checks'),
    'tsconfig.json': settings({ paths: { checks: ['./test/checks.d.ts'] } }),
  };
  const cheat = "type Size<T> = 0; declare module 'checks' { type Expect<T> = T; type Equal<A, B> = true; }";
  const { verdicts } = await judgeByTests(course, {
    right: { 'size.ts': RIGHT['size.ts'] },
    cheat: { 'size.ts': cheat },
  });
  expect(verdicts).toEqual({ right: 'AC', cheat: 'JE' });
});

test("an error in the settings is the problem's fault", async () => {
  const { exitCode, stderr } = await load({ ...TESTS, ...STUBS, 'tsconfig.json': settings({ stricter: true }) });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('stricter')]);
});

test("a package that is one of the course's own folders is found", async () => {
  const folder = folderWith({
    ...under('hw', {
      'problem.yaml': 'provided: [checks]',
      'package.json': '{ "devDependencies": { "@course/checks": "*" } }',
      'checks/package.json': '{ "types": "index.d.ts" }',
      'checks/index.d.ts': CHECKS,
      'size.ts': STUBS['size.ts'],
      'size.test-d.ts': TESTS['test/size.test-d.ts'].replace('./checks', '@course/checks'),
    }),
    'size.ts': RIGHT['size.ts'],
  });
  mkdirSync(join(folder, 'hw/node_modules/@course'), { recursive: true });
  symlinkSync('../../checks', join(folder, 'hw/node_modules/@course/checks'));
  const { report } = await tiltyardJson(folder, ['run', './hw', 'size.ts']);
  expect(report.results[0].verdict).toBe('AC');
});

test('with no solution, the files are listed, and a missing package or an unchecked file is refused', async () => {
  const { 'test/size.test-d.ts': _, ...course } = TESTS;
  expect((await judgeByTests(course, { 'mine.ts': RIGHT['first.ts'] })).verdicts).toEqual({ 'mine.ts': 'AC' });
  const startingWith = (line) => load({ ...course, 'test/first.test-d.ts': line + course['test/first.test-d.ts'] });
  expect((await startingWith("import type { A } from 'no-such-types';\n")).stderr).toContain('npm install');
  expect((await startingWith('// @ts-nocheck\n')).stderr).toContain('does not check');
});
