import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadDefinition, loadProblem } from '../../harness/problem/load-problem.ts';
import { folderWith } from '../support/cli.ts';
import { CASES, loadPackage, MODERN } from '../support/package.ts';

const TESTS = { 'sum.test.js': '' };

test.each([
  [{ 'problem.yaml': 'title: Sum' }, { type: 'batch' }],
  [{ 'problem.yaml': 'title: Sum', 'interactor.cpp': '' }, { type: 'interactive' }],
  [{ 'problem.yaml': 'call: sum' }, { type: 'call', name: 'sum' }],
  [
    { 'problem.yaml': 'runner: jest', ...TESTS },
    { type: 'tests', runner: 'jest', runSkipped: false },
  ],
  [TESTS, { type: 'tests', provided: [] }],
  [{ ...TESTS, '1.in': '', '1.out': '' }, { type: 'batch' }],
])('the kind of %j is known before its cases are', (files, kind) => {
  const definition = loadDefinition(folderWith(files));
  expect([definition.kind, definition.cases]).toMatchObject([kind, undefined]);
});

test('a package says that it has passes, and how many', () => {
  const config = `${MODERN}type: [multi-pass, interactive]`;
  const { kind } = loadPackage({ 'problem.yaml': config, 'output_validator/v.py': '', ...CASES });
  expect(kind).toEqual({ type: 'multi-pass', mostPasses: 2, isInteractive: true });
});

test("tests have limits of their own, unless the problem's or the call's say otherwise", () => {
  const folder = folderWith({ 'problem.yaml': 'limits: { memory: 64 }', ...TESTS });
  expect(loadProblem(folder).limits).toMatchObject({ timeMs: 10_000, memoryMiB: 64 });
  expect(loadProblem(folder, { timeMs: 500 }).limits).toMatchObject({ timeMs: 500, memoryMiB: 64 });
});

test('what belongs to another kind is refused', () => {
  const folder = folderWith({ 'p/problem.yaml': 'call: sum\nrunner: jest', 'q/1.in': '', 'q/1.out': '' });
  expect(() => loadDefinition(join(folder, 'p'))).toThrow('call has no effect with runner');
  expect(() => loadProblem(join(folder, 'q'), { runSkipped: true })).toThrow('runSkipped has no effect');
});
