import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatOf, loadProblem } from '../../../harness/problem/load-problem.ts';
import { folderWith, tiltyard } from '../../support/cli.ts';
import { expectRefusal } from '../../support/judging.ts';
import { CASES, casesNamed, loadPackage, MODERN, packageWith } from '../../support/package.ts';
import { hasLinks } from '../../support/tools.ts';

test("a package is told from tiltyard's own format", () => {
  const own = { 'testcases/1.in': '1', 'testcases/1.out': '1' };
  const versionOf = (files) => {
    const problem = loadPackage(files);
    return formatOf(problem).audit?.(problem).summary;
  };
  expect(versionOf({ 'problem.yaml': '# title: none\nlimits:\n', ...CASES })).toBe('legacy');
  expect(versionOf({ 'problem.yaml': 'problem_format_version: 2023-07-draft', ...CASES })).toBe('2023-07');
  expect(versionOf({ 'problem.yaml': 'limits: { memory: 64 }', ...own })).toBeUndefined();
  expect(versionOf({ 'problem.yaml': 'title: Mine', ...own, ...CASES })).toBeUndefined();
});

test('a legacy package gets its name, limits, order and flags', () => {
  const problem = loadPackage({
    'problem.yaml': '\ufeffvalidator_flags: float_tolerance 1e-3\r\nlimits:\r\n  memory: 512\r\n',
    'problem_statement/problem.tex': '\\problemname{Twice}',
    'data/secret/b/testdata.yaml': 'output_validator_flags: case_sensitive',
    ...casesNamed('secret/2', 'secret/10', 'secret/b/1', 'secret/c', 'sample/1'),
  });
  expect(problem).toMatchObject({ title: 'Twice', limits: { memoryMiB: 512, outputMiB: 8 } });
  expect(problem.cases.map(({ name }) => name)).toEqual([
    'sample/1',
    'secret/10',
    'secret/2',
    'secret/b/1',
    'secret/c',
  ]);
  expect(problem.cases[3].comparison.flags).toEqual({
    absoluteTolerance: 1e-3,
    relativeTolerance: 1e-3,
    isCaseSensitive: true,
  });
  expect(JSON.parse(JSON.stringify(problem))).toEqual(problem);
});

test('arguments and constants keep their spelling, and a case overrides its group', () => {
  const { cases } = loadPackage({
    'problem.yaml': `${MODERN}constants: { big: 1000000000000000007, eps: { value: 1.0, tex: one } }`,
    'data/secret/test_group.yaml': 'args: [{{big}}, "{{eps}}", "{{eps.tex}}", "{{other}}", 010]',
    'data/secret/2.yaml': 'args: [own]',
    ...CASES,
  });
  expect(cases.map(({ solutionArgs }) => solutionArgs)).toEqual([
    [],
    ['1000000000000000007', '1.0', 'one', '{{other}}', '010'],
    ['own'],
  ]);
});

test.each([
  [{ 'problem.yaml': 'problem_format_version: 2031-01' }, /problem.yaml:1: problem_format_version is wrong/],
  [{ 'problem.yaml': `${MODERN}type: submit-answer` }, /not support submit-answer/],
  [{ 'problem.yaml': `${MODERN}type: [submit-answer]` }, /not support submit-answer/],
  [{ 'problem.yaml': 'validation: custom' }, /output_validators holds no program/],
  [
    { 'problem.yaml': 'validation: custom', 'output_validators/a.py': '', 'output_validators/b.py': '' },
    /more than one/,
  ],
  [{ 'problem.yaml': '', 'data/testdata.yaml': 'grading: custom' }, /testdata.yaml: .* custom graders/],
  [{ 'problem.yaml': '', 'data/testdata.yaml': 'grader_flags: median' }, /no flag "median"/],
  [{ 'problem.yaml': '', 'data/testdata.yaml': '\naccept_scor: 2' }, /testdata.yaml:2: unknown key/],
  [{ 'problem.yaml': '', 'data/secret/3.in': '' }, /3.in has no answer/],
  [{ 'data/secret/testdata.yaml': 'output_validator_flags: float_tolerance 1' }, /would be ignored/],
  [{ 'data/secret/test_group.yaml': 'static_validation_score: pass-fail' }, /static validation/],
])('what is broken, or would change a verdict, is refused (%#)', (files, complaint) => {
  expect(() => loadPackage({ 'problem.yaml': MODERN, ...CASES, ...files })).toThrow(complaint);
});

test('what changes no verdict is named', () => {
  const problem = loadPackage({
    'problem.yaml': 'colour: red\nlimits: { validation_time: 600 }',
    ...{ 'output_validators/v.py': '', 'graders/g.py': '', 'data/secret/9.ans': '', 'data/extra/1.in': '', ...CASES },
  });
  expect(problem.programs.checker).toBeUndefined();
  expect(problem.notices.join()).toMatch(/graders is not used.*validation_time is not met/);
  expect(problem.origin.flaws.join()).toMatch(/"colour".*v.py is not used.*9.ans has no input.*extra is not judged/);
});

test.runIf(hasLinks()).each([
  ['../sample', undefined],
  ['../../../outside', /leaves the package/],
  ['missing', /leads nowhere/],
  ['..', /leads back/],
])('a link to %s', (target, complaint) => {
  const folder = join(packageWith({ 'problem.yaml': '', ...CASES, '../outside/1.in': '' }), 'double');
  symlinkSync(target, join(folder, 'data/secret/linked'));
  if (complaint) expect(() => loadProblem(folder)).toThrow(complaint);
  else expect(loadProblem(folder).cases.at(-1).name).toBe('secret/linked/1');
});

test('a broken archive, and a package without problem.yaml, are refused with the fix', async () => {
  const folder = folderWith({ 'double.kpp': '', 'bare/output_validators/v.py': '', 'bare/data/secret/1.in': '' });
  expectRefusal(await tiltyard(folder, ['show', 'double.kpp']), 'Cannot read double.kpp', 'Download it again');
  expectRefusal(await tiltyard(folder, ['show', 'bare']), 'no problem.yaml', 'Add it');
});

test('show and list take a package in a workspace', async () => {
  const files = {
    'problem.yaml': `${MODERN}constants: { most: 99 }`,
    'statement/problem.en.md': 'At most {{most}}.',
    ...{ ...CASES, 'data/sample/1.out': 'two\n', 'data/invalid_input/x.in': '' },
  };
  const folder = folderWith(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`problems/double/${path}`, text])),
  );
  expect((await tiltyard(folder, ['show', 'double'])).stdout).toMatch(
    /At most 99.*output +two.*secret: 2 cases, 100 points/s,
  );
  expect((await tiltyard(folder, ['list'])).stdout).toMatch(/Double +3 cases, time limit to be measured/);
});
