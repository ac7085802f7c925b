import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJunit } from '../../harness/report/junit.ts';
import { folderWith, tiltyard } from '../support/cli.ts';
import { ECHO, ONE_CASE } from '../support/judging.ts';
import { PRINTS_HOSTILE, parseXml, reportOf, savedReport } from '../support/reports.ts';
import { printing, sumWorkspace } from '../support/workspace.ts';

const testsOf = (root) => root.children.flatMap(({ children }) => children);
const outcomesOf = (root) => testsOf(root).map(({ name, children }) => [name, children[0]?.tag ?? 'passed']);

async function junitOf(folder, args) {
  await tiltyard(folder, [...args, '--format', 'junit']);
  return parseXml(savedReport(folder, 'xml'));
}

test('the parser is strict enough to prove something', () => {
  for (const text of ['\x1b', '&#27;', '\0', ']]>', '<script>']) expect(() => parseXml(`<a>${text}</a>`)).toThrow();
});

test('run has a test for each case, and control characters stay text', async () => {
  const solutions = { 'ok.ts': ECHO, '<&"\x1b>.ts': PRINTS_HOSTILE, 'broken.ts': '\nlet = = ;' };
  const root = await junitOf(folderWith({ ...ONE_CASE, ...solutions }), ['run', 'cases', ...Object.keys(solutions)]);
  expect(root).toMatchObject({ tests: '3', failures: '2', errors: '0' });
  expect(outcomesOf(root)).toEqual([
    ['ok.ts: 01', 'passed'],
    ['<&"\\x1b>.ts: 01', 'failure'],
    ['broken.ts: compile', 'failure'],
  ]);
  expect(testsOf(root)[1].children[0].text).toContain('\\x1b[31m\\x00]]><script>');
  expect(testsOf(root)[2]).toMatchObject({ file: 'broken.ts', line: '2' });
});

test('any text in any field gives well-formed XML', () => {
  const unit = fc.constantFrom('\0', '\x1b', '\ud800', '\udc00', '\ufffe', '&', '<', ']]>', '"', 'true', '&#0;', '\n');
  const check = (text) => {
    const failure = { name: text, message: text, hints: [text], location: { file: text, line: 1, code: text } };
    const bytes = Buffer.from(formatJunit(reportOf({ solution: text, failure })));
    expect(testsOf(parseXml(bytes.toString()))).toHaveLength(1);
  };
  fc.assert(fc.property(fc.string({ unit }), check), { seed: 6, numRuns: 500 });
});

test('verify has the checks, and passes a failure that was expected', async () => {
  const folder = sumWorkspace({
    'solutions/sum/wrong-answer/product.ts': printing('a * b'),
    'solutions/sum/wrong-answer/right.ts': printing('a + b'),
  });
  await tiltyard(folder, ['generate']);
  const root = await junitOf(folder, ['verify']);
  expect(Object.fromEntries(outcomesOf(root))).toMatchObject({
    'sum: inputs are valid': 'passed',
    'sum: reference and brute force agree': 'skipped',
    'solutions/sum/wrong-answer/product.ts': 'passed',
    'solutions/sum/wrong-answer/right.ts': 'failure',
  });
  expect(testsOf(root).at(-1).children[0].message).toBe('AC (accepted), expected WA');
});

test('grade has a suite for each student, even one with nothing to judge', async () => {
  const folder = folderWith({ ...ONE_CASE, 'class/ann.ts': ECHO, 'class/bob/notes.txt': 'hello' });
  const root = await junitOf(folder, ['grade', 'cases', 'class', '--unconfined', '--format', 'markdown']);
  expect(outcomesOf(root)).toEqual([
    ['ann: 01', 'passed'],
    ['bob: judge', 'failure'],
  ]);
  expect(savedReport(folder, 'md')).toContain('| ✗ | `bob` | no solution found | 0/1 |  |');
});

test('a judge error and an interruption are errors, and names never repeat', () => {
  const report = reportOf({}, {}, { verdict: 'JE', failure: { verdict: 'JE' } });
  expect(outcomesOf(parseXml(formatJunit({ ...report, interrupted: true })))).toEqual([
    ['a.ts: sample/01', 'failure'],
    ['a.ts: sample/01 (2)', 'failure'],
    ['a.ts: sample/01 (3)', 'error'],
    ['finished', 'error'],
  ]);
});

test('a failed check is a failure', () => {
  const checks = [{ problem: 'p', name: 'inputs are valid', summary: '', faults: ['01.in is bad'] }];
  const root = parseXml(formatJunit({ ...reportOf(), command: 'verify', checks }));
  expect(testsOf(root)[0].children).toMatchObject([{ tag: 'failure', message: '01.in is bad' }]);
});
