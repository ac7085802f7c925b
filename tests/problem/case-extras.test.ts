import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../harness/index.ts';
import { folderWith } from '../support/cli.ts';

const CASE = { '1.in': '', '1.out': '' };
const load = (files) => loadProblem(folderWith({ ...CASE, ...files }));

test('arguments are kept as they were typed', () => {
  const typed = '[3, 1.50, 007, 1e3, 0x1F, no, True, null, ~, -e, "", two words, 12345678901234567890]';
  expect(load({ '1.yaml': `args: ${typed}` }).cases[0].solutionArgs.join('|')).toBe(
    '3|1.50|007|1e3|0x1F|no|True|null|~|-e||two words|12345678901234567890',
  );
});

test('a case with arguments or files needs no input, and its files are not cases', () => {
  const { cases } = load({
    ...{ '2.yaml': 'args: []', '2.out': '', 'a.yaml': 'args: [1]', 'a.out': '' },
    ...{ '3.out': '', '3.files/x.in': '', '3.files/deep/y.yaml': 'args: [1]', '3.files/.env': '' },
  });
  expect(cases.map(({ name, lacksInput }) => [name, lacksInput])).toEqual([
    ['1', undefined],
    ['2', true],
    ['3', true],
    ['a', true],
  ]);
  expect(cases[2].solutionFiles.map(({ key }) => key)).toEqual(['.env', 'deep/y.yaml', 'x.in']);
});

test("someone else's YAML is named, and does not stop the folder from loading", () => {
  const { cases, notices } = load({
    ...{ '1.yaml': 'description: no arguments here\nparams: { n: 5 }', 'broken.yml': '{{{', 'tiltyard.yaml': '' },
    ...{ 'ci.yaml': 'image: node\nargs: [test]', 'test_group.yaml': 'args: [1]' },
  });
  expect(cases).toMatchObject([{ name: '1' }]);
  expect(cases[0].solutionArgs).toBeUndefined();
  expect(notices).toEqual([expect.stringMatching(/^Not used: \S*1.yaml, \S*broken.yml, \S*ci.yaml, \S*group.yaml\. /)]);
});

test.each([
  [{ '1.yaml': 'args: [1]\nstdin: x' }, /"stdin" in \S*1.yaml/, ['1']],
  [{ '01.yaml': 'args: [1]' }, /01.yaml/, undefined],
  [{ '01.files/a.txt': '' }, /01.files/, undefined],
])('what may be for another tool is named, and the case still loads: %j', (files, named, args) => {
  const { cases, notices } = load(files);
  expect(cases.map(({ name, solutionArgs }) => [name, solutionArgs])).toEqual([['1', args]]);
  expect(notices).toEqual([expect.stringMatching(named)]);
});

test('a group of cases may be named like a folder of files', () => {
  const { cases } = load({ 'big.files/1.in': '', 'big.files/1.out': '', '1.files/a.out': '' });
  expect(cases.map(({ name }) => name).sort()).toEqual(['1', 'big.files/1']);
});

test.each([
  [{ '1.yaml': 'arg: [1]' }, /1.yaml has the key "arg"/],
  [{ '1.yaml': 'Args: [1]' }, /1.yaml has the key "Args"/],
  [{ '1.yaml': 'name: first\narg: [1]' }, /1.yaml has the key "arg"/],
  [{ '1.yaml': 'name: first\nargs: 1 2' }, /1.yaml:2: args is wrong/],
  [{ '1.yaml': 'args: 1 2' }, /1.yaml:1: args is wrong/],
  [{ '1.yaml': 'args:[1]' }, /1.yaml:1: the file is wrong/],
  [{ '1.yaml': 'args: [1' }, /1.yaml is not valid YAML/],
  [{ '1.yaml': 'args: [[1]]' }, /1.yaml:1: args.0 is wrong/],
  [{ '1.yaml': 'args: ["\\0"]' }, /1.yaml:1: args is wrong/],
  [{ '1.yaml': `args: [${'x'.repeat(100_001)}]` }, /1.yaml:1: args is wrong/],
  [{ '1.yml': 'args: [1]' }, /1.yml would not be read/],
  [{ '2.yaml': 'hint: none', '2.out': '' }, /2.out has no input/],
  [Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`1.files/${n}`, ''])), /over 500 files/],
])('what was meant for a case and would not reach it is refused: %#', (files, complaint) => {
  expect(() => load(files)).toThrow(complaint);
});

test.each(['*.txt', '*', '@list'])('an argument that YAML would misread is told to go in quotes: %s', (word) => {
  const inQuotes = expect.objectContaining({ fix: expect.stringContaining('in quotes') });
  expect(() => load({ '1.yaml': `args: [${word}]` })).toThrow(inQuotes);
  expect(load({ '1.yaml': `args: ["${word}"]` }).cases[0].solutionArgs).toEqual([word]);
});

test("a case's links stay among the cases, and its size is bounded", () => {
  const loadAfter = (change) => {
    const folder = folderWith({ 'cases/1.out': '', 'cases/1.files/a': '', 'cases/shared.txt': '', secret: '' });
    change(join(folder, 'cases/1.files'));
    return loadProblem(join(folder, 'cases'));
  };
  const linkTo = (target) => () => loadAfter((files) => symlinkSync(target, join(files, 'link')));
  expect(linkTo('../shared.txt')().cases[0].solutionFiles).toHaveLength(2);
  expect(linkTo('../../secret')).toThrow(/link is a link that leaves/);
  expect(linkTo('nowhere')).toThrow(/leads nowhere/);
  expect(linkTo('.')).toThrow(/nested over/);
  expect(() => loadAfter((files) => truncateSync(join(files, 'a'), 33 << 20))).toThrow(/over 32 MiB/);
  expect(() => loadAfter((files) => mkdirSync(join(files, 'out')))).toThrow(/out is empty/);
});

test("a Kattis package's cases have files, and a part of no case is named", () => {
  const folder = folderWith({
    'problem.yaml': 'problem_format_version: 2025-09\nname: x\nuuid: x',
    ...{ 'data/secret/1.in': '', 'data/secret/1.ans': '', 'data/secret/2.yaml': 'args: [1]' },
    ...{ 'data/secret/1.files/testdata.yaml': 'a: b', 'data/secret/1.files/x.in': '' },
  });
  expect(loadProblem(folder)).toMatchObject({
    cases: [{ name: 'secret/1', solutionFiles: [{ key: 'testdata.yaml' }, { key: 'x.in' }] }],
    origin: { flaws: [] },
    notices: expect.arrayContaining([expect.stringContaining('2.yaml belongs to no case')]),
  });
});
