import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../harness/problem/load-problem.ts';
import { problemWith } from '../calling/support.ts';

const load = (...parts) => loadProblem(join(problemWith(...parts), 'p'));

test('cases may have a BOM, CRLF and blank lines, and an answer may take several lines', () => {
  expect(load('call: f', { 1: ['\ufeff[1]\r\n\r\n"a"\r\n\r\n', '\ufeff[\r\n  1\r\n]\r\n'] }).cases).toHaveLength(1);
});

test.each([
  ['f', '1\n\n[1, 2,]', '1', /1\.in:3: expected a value, found `]`/],
  ['f', "'a'", '1', /1\.in:1: expected a value/],
  ['f', '[1], 2', '1', /1\.in:1: expected nothing after the value/],
  ['f', 'throws', '1', /1\.in:1: expected a value/],
  ['f', '1', '', /1\.out:1: expected a value, found the end/],
  ['f', '1', '{\n  a: 1\n}', /1\.out:2: expected a key in double quotes/],
  ['f', '1', '9007199254740993', /1\.out:1: a number cannot hold/],
  ['Bag', '["bag", "add"]\n[[], [1]]', '[null, null]', /1\.in:1: expected the list to start with "Bag"/],
  ['Bag', '["Bag", "add"]\n[[]]', '[null, null]', /1\.in:2: .* 2 lists of arguments/],
  ['Bag', '["Bag", "add"]\n[[], [1]]', '[null]', /1\.out:1: expected a list of 2 results/],
])('for %s, %j with the answer %j is refused', (name, input, answer, complaint) => {
  expect(() => load(`call: ${name}`, { 1: [input, answer] })).toThrow(complaint);
});

test.each([
  ['call: add()', {}, /cannot be the name/],
  ['call: delete', {}, /cannot be the name/],
  ['call: f\ncomparison: exact', {}, /comparison has no effect/],
  ['call: f', { 'p/driver.ts': "import 'tiltyard/solution';" }, /driver.ts cannot be used together with "call"/],
  ['call: f', {}, /an empty f would pass/],
])('%j with %j is refused', (settings, files, complaint) => {
  expect(() => load(settings, { 1: ['1', 'undefined'], 2: ['2', 'undefined'] }, files)).toThrow(complaint);
});

test('a driver.ts is the driver only in a problem that imports the solution', () => {
  const helpers = { 'p/driver.ts': "import './graph.ts';", 'p/driver.js': '' };
  const plain = load('', { 1: ['', ''] }, { ...helpers, 'p/testcases/notes.yaml': '' });
  expect(plain.programs.driver).toBeUndefined();
  expect(plain.notices.join()).toMatch(/driver.js is not used as a driver.*driver.ts is not used.*notes.yaml/);
  const driven = load(
    '',
    { 1: ['', ''] },
    { 'p/driver.ts': "import './play.ts';", 'p/play.ts': "import 'tiltyard/solution';" },
  );
  expect(driven.programs.driver).toMatch(/driver.ts$/);
});
