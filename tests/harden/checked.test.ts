import { expect, test } from 'vitest';
import { tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { LARGEST, weakProblem } from './support.ts';

test.each([[[]], [['--save']]])('mutants that had no turn leave no tick %j', async (flags) => {
  const harmless = Array.from({ length: 600 }, (_, at) => `if (n > ${at}) best += 0;`).join('\n');
  const folder = weakProblem({ 'problems/max/reference.ts': LARGEST + harmless });
  const { stdout, exitCode } = await tiltyard(folder, ['harden', 'max', '--time', '1', ...flags]);
  expect(stdout).toMatch(/✗ .*Time ran out with \d+ of \d+ mutants not tried/);
  expect(stdout).not.toContain('✓');
  expect(exitCode).toBe(1);
});

test('a program with nothing to change is refused', async () => {
  const folder = weakProblem({ 'problems/max/reference.ts': '// Prints nothing.', 'testcases/max/main/1.out': '' });
  expectRefusal(await tiltyard(folder, ['harden', 'max', '--runs', '2']), 'No mutant could be made', '--against');
});

test('the checker rules on an output that equals the answer', async () => {
  const checker = `import { defineChecker } from 'tiltyard/authoring';
    export default defineChecker(({ input, output }) => input.split(/\\s+/).slice(1).every((each) => +each <= +output) || 'No.');`;
  const first = "console.log(require('fs').readFileSync(0, 'utf8').split(/\\s+/)[1]);";
  const folder = weakProblem({ 'problems/max/reference.ts': first, 'problems/max/checker.ts': checker });
  const { stdout, exitCode } = await tiltyard(folder, ['harden', 'max', '--runs', '40']);
  expect(stdout).toContain('reference.ts, as it stands');
  expect(exitCode).toBe(1);
});

test('a program that earns only part of the points is caught', async () => {
  const checker = `const fs = require('fs');
    const isRight = fs.readFileSync(0, 'utf8') === fs.readFileSync(process.argv[3], 'utf8');
    fs.writeFileSync(process.argv[4] + 'score_multiplier.txt', isRight ? '1' : '0.5');
    process.exit(42);`;
  const reference = "console.log(Math.max(...require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1)));";
  const caught = async (files) => {
    const folder = weakProblem({ 'problems/max/reference.ts': reference, ...files });
    return (await tiltyardJson(folder, ['harden', 'max', '--runs', '2'])).report.mutants.caught;
  };
  expect(await caught({ 'problems/max/checker.js': checker })).toBe(await caught({}));
});
