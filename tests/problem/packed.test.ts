import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../harness/index.ts';
import { unpackAhead } from '../../harness/problem/load-problem.ts';
import { unpackingOf } from '../../harness/problem/packed/unpacked.ts';
import { folderWith } from '../support/cli.ts';
import { CASES, TIMED } from '../support/package.ts';
import { linkTo, TAMPER, zipOf } from '../support/zip.ts';

const CASE = { '1.in': '1', '1.out': '2' };
const loadZip = async (files, name = 'sum.zip') => loadProblem(join(folderWith({ [name]: await zipOf(files) }), name));
const loadProb = (prob, name = '.sum.cpp_0123456789abcdef0123456789abcdef.prob') =>
  loadProblem(join(folderWith({ [name]: typeof prob === 'string' ? prob : JSON.stringify(prob) }), name));

test('a zip is read as its folder would be, without wrappers or what an archiver adds', async () => {
  const problem = await loadZip({
    ...{ 'hw/tests/sample/in1.txt': 'a', 'hw/tests/sample/out1.txt': 'b', '__MACOSX/hw/._1.in': '', '.DS_Store': '' },
    ...{ 'hw\\tests\\2.out': 'c', 'hw/tests/2.files/.env': 'd', 'hw/tests/input3.txt': '' },
  });
  expect(problem).toMatchObject({
    id: 'sum',
    cases: [{ name: 'sample/1' }, { name: '2', solutionFiles: [{ key: '.env' }] }],
    notices: [
      expect.stringMatching('Judged too'),
      expect.stringMatching(/Not used: \S+sum.zip\/hw\/tests\/input3.txt/),
    ],
  });
  expect(readFileSync(problem.cases[0].answerFile, 'utf8')).toBe('b');
});

test('a zip can be unpacked ahead, while other work goes on', async () => {
  const file = join(folderWith({ 'sum.zip': await zipOf(CASE) }), 'sum.zip');
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  await Promise.all([unpackAhead(file), unpackAhead(file)]).finally(() => clearInterval(timer));
  const folder = unpackingOf(file).folder;
  expect(turns).toBeGreaterThan(0);
  expect(loadProblem(file)).toMatchObject({ folder, cases: [{ name: '1' }] });
  await expect(unpackAhead(join(folderWith({ 'bad.zip': 'no zip' }), 'bad.zip'))).rejects.toThrow(
    /Cannot read \S*bad.zip/,
  );
});

test.each(['double.kpp', 'Double.ZIP'])('%s may hold a package', async (name) => {
  expect(await loadZip({ 'problem.yaml': TIMED, ...CASES }, name)).toMatchObject({
    title: 'Double',
    limits: { timeMs: 20_000 },
  });
});

test.each([
  [{ ...CASE, '../2.in': '' }, /sum.zip: \.\.\/2.in leaves it/],
  [{ ...CASE, '/tmp/2.in': '' }, /leaves it/],
  [{ ...CASE, '2.in': linkTo('1.in') }, /2.in is a link/],
  [[...Object.entries(CASE), ['1.in', 'other']], /1.in: it is there twice/],
  [{ ...CASE, '2.in': { content: 'x', tamper: TAMPER.claimsOneGiB } }, /2.in is larger than 256 MiB/],
  [{ ...CASE, '2.in': { content: 'x'.repeat(1e6), tamper: TAMPER.claimsTenBytes } }, /2.in: too many bytes/],
  [{ ...CASE, '2.in': { content: 'x', tamper: TAMPER.wrongChecksum } }, /2.in: it is damaged/],
  [{ ...CASE, '2.in': { content: 'x', tamper: TAMPER.encrypted } }, /2.in: it is protected by a password/],
  [
    [1, 2, 3].map((n) => [`${n}.in`, { content: 'x', tamper: (record) => record.writeUInt32LE(2e8, 24) }]),
    /over 512 MiB/,
  ],
  [{ ...CASE, '2.in': '' }, /sum.zip\/2.in has no answer/],
  [{ ...CASE, 'init.yml': '' }, /sum.zip\/init.yml belongs to DMOJ/],
])('a zip that cannot be read whole is refused: %#', async (files, complaint) => {
  await expect(loadZip(files)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(complaint) });
});

test('a .prob gives its cases and limits, and names what it cannot use', () => {
  const tests = [
    { input: '1\r\n', output: '2', id: 7 },
    { input: '5', output: '' },
    { input: '3', output: '6' },
  ];
  const prob = { name: 'A. Sum', timeLimit: 1500, memoryLimit: 64, customCheckerPath: 'c.py', tests };
  expect(loadProb(`\ufeff${JSON.stringify(prob)}`)).toMatchObject({
    ...{ id: 'sum', title: 'A. Sum', limits: { timeMs: 1500, memoryMiB: 64 }, cases: [{ name: '1' }, { name: '3' }] },
    notices: [expect.stringMatching('expected output: test 2 of'), expect.stringMatching('checker c.py')],
  });
});

test.each([
  ['{', /not a problem as CPH saves it: it is no JSON object/],
  [{ timeLimit: '1000', tests: [] }, /no proper "timeLimit"/],
  [{ tests: [{ input: '', output: '' }] }, /no test with an expected output/],
  [{ interactive: true, tests: [{ input: '1', output: '1' }] }, /is interactive/],
])('the .prob %j is refused', (prob, complaint) => {
  expect(() => loadProb(prob, 'a.prob')).toThrow(complaint);
});
