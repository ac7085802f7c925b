import { createHash } from 'node:crypto';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { CASES, filesUnder, generatorOf, printing, sumWorkspace } from '../support/workspace.ts';

const stored = (folder) => filesUnder(join(folder, 'testcases/sum'));
const generate = (folder, ...flags) => tiltyard(folder, ['generate', ...flags]);

async function generated(changes) {
  const folder = sumWorkspace(changes);
  expect(await generate(folder)).toMatchObject({ exitCode: 0 });
  return folder;
}

test('the shipped cases come out byte for byte, on another back end and in another locale', async () => {
  const folder = folderWith();
  cpSync(join(ROOT, 'problems/knight-moves'), join(folder, 'problems/knight-moves'), { recursive: true });
  await tiltyard(folder, ['generate', '--sandbox', 'portable'], { env: { LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' } });
  expect(filesUnder(join(folder, 'testcases/knight-moves'))).toEqual(filesUnder(join(ROOT, 'testcases/knight-moves')));
});

test('the manifest holds seeds and hashes, and a new case changes no other', async () => {
  const folder = await generated();
  const { 'manifest.json': manifest, ...before } = stored(folder);
  const hash = (text) => createHash('sha256').update(text).digest('hex');
  const entry = { seed: expect.any(Number), input: hash('1 2\n'), answer: hash('3\n') };
  expect(JSON.parse(manifest).cases['sample/01']).toEqual(entry);
  const added = String.raw`'main/00': (random) => random.int(10, 99) + ' 7\n'`;
  writeFiles(folder, { 'problems/sum/generator.ts': generatorOf(`${added}, ${CASES}`) });
  await generate(folder);
  expect(stored(folder)).toMatchObject({ ...before, 'main/00.in': expect.any(String) });
});

test('--check names each kind of drift and writes nothing; generate then mends it', async () => {
  const original = await generated();
  expect((await generate(original, '--check')).exitCode).toBe(0);
  const write = (files) => (folder) => writeFiles(folder, files);
  const remove = (file) => (folder) => rmSync(join(folder, 'testcases/sum', file));
  const drifts = [
    [remove('main/01.in'), 'main/01.in', 'missing'],
    [remove('manifest.json'), 'manifest.json', 'missing'],
    [write({ 'testcases/sum/sample/01.out': '3 \n' }), 'sample/01.out', 'edited'],
    [write({ 'testcases/sum/main/mine.in': '5 5\n' }), 'main/mine.out', 'missing'],
    [write({ 'problems/sum/reference.ts': printing('a * b') }), 'sample/01.out', 'outdated'],
    [write({ 'problems/sum/generator.ts': generatorOf(CASES.replace('1 2', '2 1')) }), 'sample/01.in', 'outdated'],
    [write({ 'problems/sum/generator.ts': generatorOf(CASES.replace('n/01', 'n/02')) }), 'main/01.in', 'obsolete'],
  ];
  for (const [drift, name, state] of drifts) {
    const folder = folderWith(filesUnder(original));
    drift(folder);
    const before = stored(folder);
    const { report, exitCode } = await tiltyardJson(folder, ['generate', '--check']);
    expect(report.problems[0].changes).toContainEqual({ file: `testcases/sum/${name}`, state });
    expect([exitCode, stored(folder)]).toEqual([2, before]);
    await generate(folder);
    expect(stored(folder)[name]).not.toBe(before[name]);
  }
});

test('hand-written cases are kept, and one with no answer gets the reference’s', async () => {
  const mine = { 'main/kept.in': '1 1\r\n', 'main/kept.ans': 'as typed', 'main/open.in': '20 22\n' };
  const files = Object.entries(mine).map(([name, text]) => [`testcases/sum/${name}`, text]);
  const cases = stored(await generated(Object.fromEntries(files)));
  expect(cases).toMatchObject({ ...mine, 'main/open.out': '42\n' });
  expect(cases).not.toHaveProperty(['main/kept.out']);
  expect(cases['manifest.json']).not.toMatch(/kept|open/);
});

test('an edit to a generated file is never lost', async () => {
  const folder = await generated();
  writeFiles(folder, {
    'testcases/sum/sample/01.in': '9 9\n',
    'testcases/sum/main/01.in': '8 8\n',
    'problems/sum/generator.ts': generatorOf(String.raw`'sample/01': '1 2\n'`),
  });
  const keptAs = /that version is now testcases\/sum\/(.*)/.exec((await generate(folder)).stdout)[1];
  expect(stored(folder)).toMatchObject({ 'sample/01.in': '1 2\n', [keptAs]: '9 9\n', 'main/01.in': '8 8\n' });
});

test.each([
  ['sample/01.in', '5 5\n', 'sample/01.in is hand-written', 'Rename'],
  ['sample/01.ans', '10\n', 'sample/01.ans is hand-written', 'Rename'],
  ['main/mine.in', '5  5\n', 'main/mine.in is invalid: line 1, column 3', 'Correct it'],
  ['main/mine.out', '5\n', 'main/mine.out has no input', 'main/mine.in'],
  ['manifest.json', '<<<<<<<', 'manifest.json is not', 'Restore'],
])('%s holding %j stops generate, which writes nothing', async (name, text, complaint, fix) => {
  const folder = sumWorkspace({ [`testcases/sum/${name}`]: text });
  expectRefusal(await generate(folder), complaint, fix);
  expect(stored(folder)).toEqual({ [name]: text });
});

test.each([
  ['generator.ts', generatorOf("'main/01': () => null.x"), /generator.ts:2 failed on main\/01 \(seed \d+\): TypeError/],
  ['generator.ts', generatorOf("'main/01': () => process.exit(0)"), 'generator.ts failed on main/01'],
  ['generator.ts', generatorOf("'main/01': () => String(Math.random())"), 'use the `random` argument'],
  ['generator.ts', generatorOf("'main/01': () => 5"), 'must be a string'],
  ['generator.ts', generatorOf("'main/01': '1 100'"), /invalid input for main\/01.*line 1, column 3/],
  ['generator.ts', generatorOf("'../01': '1 2'"), 'names a case "../01"'],
  ['generator.ts', 'export const cases = {};', 'export default'],
  ['validator.ts', 'export default () => null.x;', 'validator.ts:1 failed on sample/01'],
  ['reference.ts', printing('a > 9 ? null.x : 1'), 'reference.ts:2 failed on main/01: TypeError'],
  ['reference.ts', 'let = = 1;', 'reference.ts:1 does not compile'],
])('a broken %s is the problem’s fault, and nothing is written (%#)', async (file, code, complaint) => {
  const folder = sumWorkspace({ [`problems/sum/${file}`]: code });
  expectRefusal(await generate(folder), complaint, `Fix problems/sum/${file}. This is the problem's fault`);
  expect(existsSync(join(folder, 'testcases'))).toBe(false);
});
