import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { READ } from './programs.ts';

const LOOSE = ['stress', 'mine.js', '--against', 'brute.js', '--generator', 'gen.js', '--seed', '1'];
const GENERATOR = 'console.log(3 + Math.floor(Math.random() * 98));';
/** Two numbers that add up to n, unless n is a multiple of 10. */
const SPLIT = `const n = Number(${READ}); console.log(n % 10 ? '1 ' + (n - 1) : '1 1');`;
const SPLITTING = { 'mine.js': SPLIT, 'brute.js': SPLIT, 'gen.js': GENERATOR };

test.each([
  `import { defineChecker } from 'tiltyard/authoring';
   export default defineChecker(({ input, output }) => 1 + Number(output.split(' ')[1]) === Number(input) || 'No.');`,
  `const read = (file) => require('fs').readFileSync(file, 'utf8');
   process.exit(1 + Number(read(0).split(' ')[1]) === Number(read(process.argv[2])) ? 42 : 43);`,
])('the checker rules on an output that equals the answer (%#)', async (checker) => {
  const folder = folderWith({ ...SPLITTING, 'checker.ts': checker });
  const { stdout, exitCode } = await tiltyard(folder, [...LOOSE, '--checker', 'checker.ts', '--shrink-time', '1']);
  expect(stdout).toMatch(/✗ WA.*input +\d+0\n.*The reference prints the same/s);
  expect(exitCode).toBe(1);
});

test('the first input is tried however short the time', async () => {
  const folder = folderWith({ ...SPLITTING, 'mine.js': 'console.log(0);' });
  const { report } = await tiltyardJson(folder, [...LOOSE, '--time', '0.001', '--shrink-time', '1']);
  expect(report).toMatchObject({ runs: 1, counterexample: { verdict: 'WA' } });
});

test.each([[[]], [['--fresh']]])('two programs that print nothing do not pass by agreeing %j', async (flags) => {
  const folder = folderWith({ 'mine.js': 'function main() {}', 'brute.js': 'function main() {}', 'gen.js': GENERATOR });
  const refusal = await tiltyard(folder, [...LOOSE, '--runs', '3', ...flags]);
  expectRefusal(refusal, 'brute.js printed nothing for 3 inputs', 'standard output');
});

const largestOf = (end) =>
  `const [n, ...a] = ${READ}.trim().split(/\\s+/).map(Number); console.log(Math.max(...a.slice(0, ${end})));`;
const STORED = '5\n12 7 30 41 99\n';
const PACKAGE = {
  'mine.js': largestOf('n - 1'),
  'p/problem.yaml': 'name: Largest',
  'p/data/secret/1.in': STORED,
  'p/data/secret/1.ans': '99\n',
  'p/submissions/accepted/ok.js': largestOf('n'),
  'p/input_validators/anything.js': 'process.exit(42);',
  'p/input_validators/format.ctd': 'INT(3,100,n) NEWLINE\nREP(n, SPACE) INT(1,100) END NEWLINE\nEOF\n',
};
const SHRINK = ['run', './p', 'mine.js', '--shrink', '--time-limit', '5'];

test('a stored case is not edited while one of the validators cannot run', async () => {
  const { report } = await tiltyardJson(folderWith(PACKAGE), SHRINK);
  expect(report.results[0].counterexample).toMatchObject({
    input: STORED,
    shrunkBy: [],
    unusableValidators: [expect.stringContaining('format.ctd')],
  });
});

test('nor is a generated input, which still shrinks by its choices', async () => {
  const generator = `const n = 3 + Math.floor(Math.random() * 9);
    console.log(n + '\\n' + Array.from({ length: n }, () => 1 + Math.floor(Math.random() * 100)).join(' '));`;
  const words = ['stress', './p', 'mine.js', '--generator', 'gen.js', '--seed', '1', '--time-limit', '5'];
  const { report } = await tiltyardJson(folderWith({ ...PACKAGE, 'gen.js': generator }), words);
  expect(report.counterexample).toMatchObject({
    input: expect.stringMatching(/^3\n\d+ \d+ \d+\n$/),
    shrunkBy: ['choices'],
  });
});

test('a validator with a default export does not silence the others', async () => {
  const authored = "import { defineValidator } from 'tiltyard/authoring'; export default defineValidator(() => {});";
  const { stderr, exitCode } = await tiltyard(folderWith({ ...PACKAGE, 'p/input_validators/a.ts': authored }), SHRINK);
  expect([stderr, exitCode]).toEqual([expect.stringContaining('has to be the only one'), 2]);
});

test.each([
  ['score_multiplier.txt', '', 'It earns 25% of the points, where the reference earns 50% of the points.'],
  ['score.txt', '--fresh', 'It earns a score of 0.25, where the reference earns a score of 0.5.'],
])('less credit than the reference earns is a counterexample, by %s', async (file, flag, message) => {
  const checker = `require('fs').writeFileSync(process.argv[4] + '${file}', ${READ}); process.exit(42);`;
  const files = { 'gen.js': GENERATOR, 'brute.js': 'console.log(0.5);', 'checker.js': checker };
  const words = [...LOOSE, '--checker', 'checker.js', '--runs', '2', '--shrink-time', '0.1', ...(flag ? [flag] : [])];
  const found = async (credit) =>
    (await tiltyardJson(folderWith({ ...files, 'mine.js': `console.log(${credit});` }), words)).report.counterexample;
  expect(await found(0.25)).toMatchObject({ verdict: 'WA', message });
  expect(await found(0.5)).toBeNull();
});
