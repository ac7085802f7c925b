import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { filesUnder } from '../support/workspace.ts';
import { KINDS } from './problems.ts';
import { writeKit } from './support.ts';

const { plain, driver, checker, 'test files': tests } = KINDS;
const HIDDEN = 'p/testcases/CANARY-group/CANARY-case.out';

function link(folder, path, target) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  rmSync(join(folder, path), { force: true });
  symlinkSync(join(folder, target), join(folder, path));
}

test.each([
  ['a link in the starter code', plain, {}, ['p/starter/main.ts', 'p/reference.ts'], [], 'nor a link to one'],
  ['a sample that is a link', plain, {}, ['p/testcases/sample/01.out', HIDDEN], [], 'a hidden case'],
  ["a sample's file that is a link", plain, {}, ['p/testcases/sample/01.files/a', HIDDEN], [], 'a hidden case'],
  ['a copy', plain, { 'p/starter/a.ts': plain.files['p/reference.ts'] }, null, [], 'the same as p/reference.ts'],
  ['the problem as starter code', plain, {}, null, ['--starter', 'p'], 'a right solution'],
  ["the teacher's module as starter code", tests, {}, null, ['--starter', 'p/src'], 'your own copy'],
  ["a driver's import", driver, { 'p/read.ts': "export * from './reference.ts';" }, null, [], 'a right solution'],
  [
    "a checker's import",
    checker,
    { 'p/checker.js': "require('./generator.ts');" },
    null,
    ['--with', 'checker'],
    'the generator',
  ],
  ['a provided link', tests, {}, ['p/support/extra.ts', 'p/src/double.ts'], [], 'your own copy'],
])('no kit is written if a secret would get in through %s', async (_, { files }, changes, linked, flags, cause) => {
  const folder = folderWith({ ...files, ...changes });
  if (linked) link(folder, ...linked);
  expectRefusal(await writeKit(folder, ...flags), new RegExp(`${cause}.* No kit was written`), /\w/);
  expect(existsSync(join(folder, 'out'))).toBe(false);
});

test.each(['README.md', '.gitignore'])("no kit is written if a course's %s is a link out of it", async (name) => {
  const folder = folderWith({ ...tests.files, 'private.txt': 'CANARY' });
  link(folder, `p/${name}`, 'private.txt');
  expectRefusal(await writeKit(folder), 'outside its folder');
});

test('no kit is written if a public test imports a hidden one', async () => {
  const folder = folderWith({ ...tests.files, 'p/support/four.ts': "import '../CANARY.test'; export const four = 4;" });
  expect(await writeKit(folder)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/CANARY.test.*hidden/s) });
  expect(existsSync(join(folder, 'out'))).toBe(false);
});

test("a new kit removes a case that has since been hidden, and names the user's files and keeps them", async () => {
  const extra = { 'p/testcases/sample/old.in': '5', 'p/testcases/sample/old.out': '10', 'out/notes.txt': 'mine' };
  const folder = folderWith({ ...plain.files, ...extra });
  await writeKit(folder);
  expect(filesUnder(join(folder, 'out'))).toHaveProperty(['public/p/sample/old.in']);
  for (const name of ['old.in', 'old.out'])
    renameSync(join(folder, 'p/testcases/sample', name), join(folder, 'p/testcases/CANARY-group', name));
  const { stdout } = await writeKit(folder);
  expect(stdout).toMatch(/Removed.*old\.in.*\n.*left as they are: notes\.txt/);
  expect(JSON.stringify(filesUnder(join(folder, 'out')))).not.toContain('sample/old');
  expect(filesUnder(folder)['out/notes.txt']).toBe('mine');
});

test('a file that the user wrote or edited is never replaced, and no link is written through', async () => {
  const folder = folderWith({ ...plain.files, 'out/README.md': 'mine', 'elsewhere/keep': '' });
  expectRefusal(await writeKit(folder), 'README.md');
  expect(filesUnder(join(folder, 'out'))).toEqual({ 'README.md': 'mine' });
  rmSync(join(folder, 'out/README.md'));
  link(folder, 'out/public', 'elsewhere');
  expectRefusal(await writeKit(folder), 'has public');
  rmSync(join(folder, 'out/public'));
  await writeKit(folder);
  writeFiles(folder, { 'out/statement.html': 'edited' });
  expectRefusal(await writeKit(folder), 'statement.html');
  expect(filesUnder(folder)['out/statement.html']).toBe('edited');
});

test.each(['.', 'p', 'p/kit'])('a kit is not written in %s, with the problem', async (out) => {
  expectRefusal(await tiltyard(folderWith(plain.files), ['kit', 'p', '--out', out]), 'mixed up');
});
