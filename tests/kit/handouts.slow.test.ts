import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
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
const REFERENCE = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(+a + +b);\n";
const LONG = `${'1234567890'.repeat(4)} 0\n`;
const SOLVED = { ...SUM, 'p/reference.js': REFERENCE };
const MORE = { ...SUM, ...under('p/testcases/hid', { '8.in': LONG, '8.out': '12\n' }) };
const TAR = Buffer.from(`${'cases/7.in'.padEnd(257, '\0')}${'ustar\x0000'.padEnd(255, '\0')}5 6\n`);

test.each([
  ['a short hidden input', SUM, { 'p/starter/try.txt': '5 6\n' }, 'a hidden case'],
  ['one saved on Windows', SUM, { 'p/attachments/try.txt': '\ufeff5 6\r\n\r\n' }, 'a hidden case'],
  ['a short hidden answer under its own name', SUM, { 'p/attachments/7.ans': '11' }, 'a hidden case'],
  ['a zip of the cases', SUM, { 'p/attachments/t.zip': HIDDEN }, 't.zip/cases/a.txt.*a hidden case'],
  ['a zip in a jar', SUM, { 'p/attachments/t.jar': await zipOf({ inner: HIDDEN }) }, 'a hidden case'],
  ['a zip with a history', SUM, { 'p/attachments/t.zip': await zipOf({ '.git/HEAD': 'x' }) }, 'leftover'],
  ['a damaged zip', SUM, { 'p/attachments/t.zip': HIDDEN.subarray(0, 50) }, 'may hold a secret'],
  ['another kind of archive', SUM, { 'p/attachments/t.gz': gzipSync('5 6\n') }, 'only a zip can be looked into'],
  ['a tar with no extension', SUM, { 'p/attachments/data': TAR }, 'only a zip can be looked into'],
  ['a gzip of another name', SUM, { 'p/attachments/a.dat': gzipSync('5 6\n') }, 'only a zip can be looked into'],
  ['a zip after a picture', SUM, { 'p/attachments/a.gif': Buffer.concat([Buffer.from('GIF89a'), HIDDEN]) }, 'secret'],
  ['short cases in one file', SUM, { 'p/attachments/all.txt': '== in\n5 6\n== out\n11\n' }, 'a hidden case'],
  ['those in UTF-16', SUM, { 'p/attachments/all': Buffer.from('\ufeff5 6\r\n11\r\n', 'utf16le') }, 'a hidden case'],
  ['the answers in one file', MORE, { 'p/attachments/all.txt': '3\n11\n12\n' }, 'a hidden case'],
  ['a long case in JSON', MORE, { 'p/attachments/all.json': JSON.stringify([{ input: LONG }]) }, 'a hidden case'],
  [
    'the reference with comments',
    SOLVED,
    { 'p/attachments/a.md': REFERENCE.replace('\n', ' // read\n') },
    'a right solution',
  ],
  ['a right program as an attachment', SUM, { 'p/attachments/old/a.js': printing('b + a') }, 'passes every case'],
  ['one in a zip', SUM, { 'p/attachments/a.zip': await zipOf({ 'a.js': printing('b + a') }) }, 'passes every case'],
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

test('a provided zip is looked into', async () => {
  const zip = await zipOf({ 'a.js': TESTS['p/sum.test.js'] });
  const folder = folderWith({ ...TESTS, 'p/problem.yaml': 'provided: [data.zip]', 'p/data.zip': zip });
  expectRefusal(await writeKit(folder, '--with', 'provided'), /data.zip\/a.js.*hidden tests/, /--public p\/data.zip$/);
  expect((await writeKit(folder, '--with', 'provided', '--public', 'p/data.zip')).exitCode).toBe(0);
});

test('ordinary handouts get in, though they share lines with the cases and the reference', async () => {
  const handouts = {
    'starter/main.js': REFERENCE.replace('+a + +b', '0'),
    'starter/samples.txt': '1 2\n3\n',
    'attachments/README.md': '# Sum\n\nDue on 5 6, in room\n11\nor\n12\n\n    1 2\n    3\n',
    'attachments/sheet.pdf': Buffer.concat([
      Buffer.from('%PDF-1.4\n5 6\n11\nstream\n'),
      deflateSync('\x01\x02'),
      Buffer.of(1),
    ]),
    'attachments/plot.svg': '<svg><path d="M 5 6 11 12"/></svg>',
    'attachments/tool.js': 'console.log(3);',
  };
  const folder = folderWith({ ...MORE, ...SOLVED, ...under('p', handouts) });
  expect((await writeKit(folder)).stderr).toBe('');
  expect(Object.keys(filesUnder(join(folder, 'out')))).toEqual(expect.arrayContaining(Object.keys(handouts)));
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
