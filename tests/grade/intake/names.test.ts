import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/cli.ts';
import { TAMPER, zipWith } from '../../support/zip.ts';
import { read, readWith } from './support.ts';

const legacy = (path) => [Buffer.from(path, 'latin1'), { content: '', tamper: TAMPER.noUtf8Flag }];
const empty = (...paths) => paths.map((path) => [path, '']);
const ATTEMPT = '_attempt_2026-03-01-10-00-00_';

test.each([
  ['composed and not', empty('é/main.ts', 'e\u0301/index.ts')],
  ['a program and a document', empty('é.ts', 'e\u0301.pdf')],
  ['UTF-8 and a code page', [...empty('é/main.ts'), legacy('\x82/index.ts')]],
  ['bytes that the encoding lacks', [legacy('s\xfe/main.ts'), legacy('s\xff/index.ts')], 'utf-8'],
  ['one name twice', empty('s1.ts', 's1.ts')],
  ['Blackboard usernames', empty(`Lab_é${ATTEMPT}a.ts`, `Lab_e\u0301${ATTEMPT}b.ts`)],
  ["names that look like one Canvas upload's", empty('lab_1_2_s1.ts', 'lab_1_2_s2.ts')],
])('two students stay two: %s', async (_, files, encoding) => {
  const { of } = await readWith(zipWith(files), { encoding });
  expect(Object.values(of).map(({ files = ['a document'] }) => files.length)).toEqual([1, 1]);
});

test.runIf(process.platform === 'linux')('and on disk, where the encoding names them', async () => {
  const folder = folderWith({ 'й.pdf': '' });
  writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from('/\xe9.ts', 'latin1')]), '');
  expect((await readWith(folder, { encoding: 'windows-1251' })).found).toEqual({ й: 'no-solution', 'й (2)': 'й.ts' });
});

test('the encoding is for the names that are not Unicode', async () => {
  const zip = zipWith([legacy('\x95\x5c/a.ts'), legacy('\x95\x5c/main.ts'), ...empty('é.ts')]);
  expect(Object.keys((await readWith(zip, { encoding: 'shift_jis' })).found)).toEqual(['é', '表']);
  await expect(readWith(zip, { encoding: 'ansi' })).rejects.toThrow('not a known encoding');
});

test("a letter that holds a backslash's byte starts no folder", async () => {
  const folders = zipWith([legacy('\x95\x5c1/main.ts'), legacy('\x95\x5c2/main.ts')]);
  expect(Object.values((await read(folders)).found)).toEqual(['main.ts', 'main.ts']);
  const flat = await zipWith([legacy('\x95\x5c1.ts'), legacy('\x95\x5c2.ts')]);
  await expect(read(flat)).rejects.toMatchObject({ fix: expect.stringContaining('--encoding shift_jis') });
  expect(Object.keys((await readWith(flat, { encoding: 'shift_jis' })).found)).toEqual(['表1', '表2']);
});

test.each([
  [['s1_2026-03-01_0905/main.ts', 's1_2026-03-01_2340/main.ts', 's2_2026-03-01_1500/main.ts']],
  [['One - 1 March 2026 9.05 AM.ts', 'One - 2 March 2026 11.40 PM.ts']],
  [['20260301T090500-s1.ts', '20260302T100000-s1.ts']],
  [['s1_202603010905.ts', 's1_202603021000.ts', 's2_202603011500.ts']],
  [['s1.ts', 's1 (1).ts', 's2.ts']],
  [['s1-attempt1/a.ts', 's1-attempt2/a.ts']],
  [['s1_main.ts', 's1_board.ts', 's2_main.ts']],
  [['One - sum.py', 'One - helper.py', 'Two - sum.py', 'Two - helper.py']],
  [['main.ts', 'board.ts']],
  [['section1/s1.ts', 'section1/s2.ts', 'section2/s3.ts']],
])('%j is not one item for each student, unless the teacher says so', async (paths) => {
  const zip = await zipWith(empty(...paths));
  await expect(read(zip)).rejects.toThrow('does not seem to have one item for each student');
  expect((await readWith(zip, { layout: 'plain' })).students.length).toBeGreaterThan(1);
});

test.each([
  [['s_20260301.ts', 's_20260302.ts', 'v1.ts', 'v2.ts']],
  [['lab_2026-03-01_s1.ts', 'lab_2026-03-01_s2.ts']],
  [['one_main.ts', 'one_two_main.ts', 'lab_s1_main.ts', 'lab_s2_main.ts']],
  [['202301010001.ts', '202301010002.ts', 's3.ts']],
  [['lab1_202301010001/a.ts', 'lab1_202301010002/a.ts']],
  [['a_1.ts', 'a_2.ts', 'b_1.ts', 'b_2.ts']],
])('%j is one item for each student', async (paths) => {
  expect((await read(zipWith(empty(...paths)))).students).toHaveLength(paths.length);
});

test('a wrapper that is spelt in two encodings is still one wrapper', async () => {
  const { found } = await read(zipWith([legacy('\x9abung/s1.ts'), legacy('\x9abung/s2.ts'), ...empty('Übung/ł.ts')]));
  expect(Object.keys(found)).toEqual(['s1', 's2', 'ł']);
});

test.each([
  [['hw/main.ts', 'hw/s2.ts'], 'hw', 'wrapped', 'main s2'],
  [['lab_1_71_a.ts', 'lab_1_72_a.ts'], '1', 'plain', 'lab_1_71_a lab_1_72_a'],
])('%j is taken for %s, with a warning that offers --layout %s', async (paths, guess, layout, ids) => {
  const zip = await zipWith(empty(...paths));
  const [guessed, told] = [await read(zip), await readWith(zip, { layout })];
  expect([guessed, told].map(({ found }) => Object.keys(found).join(' '))).toEqual([guess, ids]);
  expect([guessed.warnings, told.warnings]).toEqual([[expect.stringContaining(`--layout ${layout}`)], []]);
});

test.each([
  [['s1/a/main.ts', 's1/b/x.ts', 's1/main.ts'], { wrapped: 'a b main', plain: 's1' }],
  [['lab_1_71_a.ts', 'lab_1_72_b.ts', 's1.ts', 's2.ts'], { canvas: '1 s1 s2', plain: 'lab_1_71_a lab_1_72_b s1 s2' }],
])('%j can be read in two ways, so --layout is asked for', async (paths, readings) => {
  const zip = await zipWith(empty(...paths));
  for (const [layout, ids] of Object.entries(readings)) {
    await expect(read(zip)).rejects.toMatchObject({ fix: expect.stringContaining(`--layout ${layout}`) });
    expect(Object.keys((await readWith(zip, { layout })).found).join(' ')).toBe(ids);
  }
});

test("a platform's layout reads only its names, and must fit", async () => {
  const zip = await zipWith(empty('hw/one_1_9_a_assignsubmission_file_a.ts'));
  expect(Object.keys((await readWith(zip, { layout: 'canvas' })).found)).toEqual(['1']);
  await expect(readWith(zip, { layout: 'gradescope' })).rejects.toThrow('--layout is gradescope, but');
  await expect(readWith(zipWith(empty('s1.ts', 's2.ts')), { layout: 'wrapped' })).rejects.toThrow('not one folder');
});
