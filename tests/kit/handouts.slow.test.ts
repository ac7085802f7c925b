import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderWith, under } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { filesUnder, printing } from '../support/workspace.ts';
import { zipOf } from '../support/zip.ts';
import { writeKit } from './support.ts';

const SUM = {
  'p/problem.yaml': 'title: Sum\nlimits: { time: 20 }\n',
  ...under('p/testcases', { 'sample/1.in': '1 2\n', 'sample/1.out': '3\n', 'hid/7.in': '5 6\n', 'hid/7.out': '11\n' }),
};
const TESTS = {
  'p/problem.yaml': 'title: Sum\n',
  'p/sum.js': "exports.sum = require('./lib/add');",
  'p/lib/add.js': 'module.exports = (a, b) => a + b;',
  'p/sum.test.js': "test('hidden', () => expect(require('./sum').sum(5, 6)).toBe(11));",
  'p/sample/sum.test.js': "test('public', () => expect(require('../sum').sum(1, 2)).toBe(3));",
};
const HIDDEN = await zipOf({ 'cases/a.txt': '5 6\n' });

test.each([
  ['a short hidden input', SUM, { 'p/starter/try.txt': '5 6\n' }, 'a hidden case'],
  ['one saved on Windows', SUM, { 'p/attachments/try.txt': '\ufeff5 6\r\n\r\n' }, 'a hidden case'],
  ['a short hidden answer under its own name', SUM, { 'p/attachments/7.ans': '11' }, 'a hidden case'],
  ['a zip of the cases', SUM, { 'p/attachments/t.zip': HIDDEN }, 't.zip/cases/a.txt.*a hidden case'],
  ['a zip in a jar', SUM, { 'p/attachments/t.jar': await zipOf({ inner: HIDDEN }) }, 'a hidden case'],
  ['a zip with a history', SUM, { 'p/attachments/t.zip': await zipOf({ '.git/HEAD': 'x' }) }, 'leftover'],
  ['a damaged zip', SUM, { 'p/attachments/t.zip': HIDDEN.subarray(0, 50) }, 'may hold a secret'],
  ['another kind of archive', SUM, { 'p/attachments/t.gz': gzipSync('5 6\n') }, 'only a zip can be looked into'],
  ['starter code that is right', SUM, { 'p/starter/main.js': printing('a + b') }, 'passes every case'],
  ["the teacher's module", TESTS, { 'p/starter/sum.js': TESTS['p/sum.js'] }, 'your own copy of a module'],
  ["the teacher's helper", TESTS, { 'p/attachments/add.js': TESTS['p/lib/add.js'] }, 'code of your own'],
  [
    'an edited module that is right',
    TESTS,
    { 'p/starter/sum.js': 'exports.sum = (a, b) => b + a;' },
    'passes every case',
  ],
])('no kit is written with %s in it, unless that is declared public', async (_, problem, handout, cause) => {
  const folder = folderWith({ ...problem, ...handout });
  const refusal = await writeKit(folder);
  expectRefusal(refusal, new RegExp(`${cause}.* No kit was written`), /--public \S+$/);
  expect(existsSync(join(folder, 'out'))).toBe(false);
  expect((await writeKit(folder, ...refusal.stderr.split(' ').slice(-2))).exitCode).toBe(0);
  expect(
    existsSync(join(folder, Object.keys(handout)[0].replace(problem === TESTS ? /^p\/(starter\/)?/ : 'p/', 'out/'))),
  ).toBe(true);
});

test("tools' leftovers stay out and are named, and what is meant for students gets in", async () => {
  const leftovers = [
    '.history/main_1.js',
    '.idea/shelf/x.patch',
    '.vscode/notes',
    '.main.js.swp',
    'main.js~',
    '#main.js#',
    'main.js.orig',
    'lib/Given.class',
  ];
  const meant = {
    ...{ 'main.js': printing('0'), 'lib/Given.java': '', 'lib/Library.class': 'x', '.gitignore': 'out' },
    ...{
      'version.txt': '11\n',
      'sample.in': '1 2\n',
      '.vscode/launch.json': '{}',
      'tools.zip': await zipOf({ a: 'b' }),
    },
  };
  const starter = { ...Object.fromEntries(leftovers.map((path) => [path, 'the answer'])), ...meant };
  const folder = folderWith({ ...SUM, ...under('p/starter', starter) });
  const { stdout, stderr } = await writeKit(folder, '--public', 'p/starter/.vscode/launch.json');
  expect(stdout, stderr).toMatch(/Not handed out: .*\.history.*main\.js~/);
  expect(Object.keys(filesUnder(join(folder, 'out/starter'))).sort()).toEqual(Object.keys(meant).sort());
});
