import { expect, test } from 'vitest';
import { tiltyard, tiltyardJson } from '../../support/cli.ts';
import { expectRefusal } from '../../support/judging.ts';
import { answering, casesNamed, MODERN, packageWith, validator } from '../../support/package.ts';

const config = (type, passes = 2) =>
  `${MODERN}type: ${type}\nlimits: { time_limit: 20, validation_passes: ${passes} }\n`;

/** The second pass gets what the first printed. Each has to add 10, and the feedback folder remembers the pass. */
const RULING = `const given = Number(fs.readFileSync(args[0], 'utf8'));
const isFirst = !fs.existsSync(args[2] + 'seen');
if (fs.existsSync(args[2] + 'nextpass.in')) process.exit(1);
write('seen', '');
const rule = (got) => {
  fs.appendFileSync(args[2] + 'judgemessage.txt', 'got ' + got + '\\n');
  if ((isFirst && got === given + 10) || got >= 98) write('nextpass.in', got + '\\n');
  end(got === given + 10 || got === 99);
};`;

const FILES = {
  ...casesNamed('secret/1'),
  'problem.yaml': config('multi-pass'),
  'output_validator/v.js': validator(`${RULING}\nrule(Number(text));`),
};

async function outcomes(files, solutions) {
  const beside = Object.fromEntries(Object.entries(solutions).map(([name, code]) => [`../${name}`, code]));
  const folder = packageWith({ ...FILES, ...files, ...beside });
  const { report } = await tiltyardJson(folder, ['run', 'double', ...Object.keys(solutions)]);
  return report.results.map(({ cases: [{ verdict, message }] }) => `${verdict} ${message}`);
}

test('each pass is judged, and the validator may ask for no more than the format allows', async () => {
  const solutions = {
    'right.js': answering('n + 10'),
    'first.js': answering('0'),
    'second.js': answering('11'),
    'crash.js': answering('n < 10 ? 11 : process.exit(5)'),
    'endless.js': answering('99'),
    'rejected.js': answering('98'),
  };
  expect(await outcomes({}, solutions)).toEqual([
    'AC got 11 got 21',
    'WA In pass 1: got 0',
    'WA In pass 2: got 11 got 11',
    'RE In pass 2: Exited with code 5.',
    'JE double/output_validator asked for more than the 2 passes that are allowed.',
    'JE double/output_validator rejected pass 1, but wrote nextpass.in.',
  ]);
});

test('a file does not last from one pass to the next', async () => {
  const hoarding = `const fs = require('fs');
console.log(fs.existsSync('kept') ? 21 : 11);
fs.writeFileSync('kept', '');`;
  expect(await outcomes({}, { 'hoard.js': hoarding })).toEqual(['WA In pass 2: got 11 got 11']);
});

test('a legacy package may ask for passes as DOMjudge does', async () => {
  const files = { 'problem.yaml': 'validation: custom multi-pass\nlimits: { time_limit: 20 }\n' };
  expect(await outcomes(files, { 'second.js': answering('11') })).toEqual(['WA In pass 2: got 11 got 11']);
});

test('a validator that gives up is quoted', async () => {
  const files = { 'output_validator/v.js': "console.error('call with: case_sensitive');\nprocess.exitCode = 1;" };
  expect(await outcomes(files, { 'right.js': answering('n + 10') })).toEqual([
    'JE double/output_validator did not end with 42 or 43. Exited with code 1. It said: call with: case_sensitive',
  ]);
});

test('the passes may be dialogues', async () => {
  const talking = validator(`${RULING}
console.log(given);
process.stdin.once('data', (reply) => rule(Number(reply)));`).replace("fs.readFileSync(0, 'utf8')", "''");
  const replying = (expression) =>
    `process.stdin.once('data', (n) => { console.log(${expression}); process.exit(); });`;
  const files = { 'problem.yaml': config('[interactive, multi-pass]'), 'output_validator/v.js': talking };
  expect(await outcomes(files, { 'right.js': replying('+n + 10'), 'second.js': replying('11') })).toEqual([
    'AC got 11 got 21',
    'WA In pass 2: got 11 got 11',
  ]);
});

test('a kit has the passes only with the checker', async () => {
  const folder = packageWith({ ...FILES, ...casesNamed('sample/1'), '../second.js': answering('11') });
  await tiltyardJson(folder, ['kit', 'double', '--out', 'whole', '--with', 'checker']);
  const { report } = await tiltyardJson(folder, ['run', 'whole', 'second.js']);
  expect(report.results[0].cases).toMatchObject([{ verdict: 'WA', message: 'In pass 2: got 11 got 11' }]);
  await tiltyardJson(folder, ['kit', 'double', '--out', 'bare']);
  expectRefusal(await tiltyard(folder, ['run', 'bare', 'second.js']), /no case/, /several passes/);
});
