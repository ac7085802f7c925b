import { expect, test } from 'vitest';
import { folderWith, tiltyardJson } from '../../support/cli.ts';
import { ECHO } from '../../support/judging.ts';
import { validator } from '../../support/package.ts';

async function judgeWith(files, inputs = { 1: '' }) {
  const cases = Object.entries(inputs).flatMap(([name, input]) => [
    [`p/testcases/${name}.in`, input],
    [`p/testcases/${name}.out`, ''],
  ]);
  const folder = folderWith({ 'p/problem.yaml': '', ...Object.fromEntries(cases), ...files, 'a.js': ECHO });
  return (await tiltyardJson(folder, ['run', 'p', 'a.js'])).report.results[0];
}

test.each([
  ['p/checker.js', `// use 1e-6 as default tolerance\n${validator('end(true);')}`],
  ['p/checker.js', validator("const text2 = 'export default 1; exports.default = 1'; end(true);")],
  ['p/checker.ts', 'export const mode: string = "default"; process.exit(42);'],
  ['p/checker.ts', 'export /* the checker */ default () => true;'],
  ['p/checker.ts', 'const check = () => true; export { check as default };'],
  ['p/checker.js', "// as default\nmodule.exports['default'] = () => true;"],
  ['p/checker.js', 'exports.default = () => true;'],
])('how %s is called follows from what it exports (%#)', async (file, code) => {
  expect((await judgeWith({ [file]: code })).verdict).toBe('AC');
});

// The input names the score file, what goes in it, and the ruling.
const SCORING = {
  'p/checker.js': validator("const [file, value, no] = text.split(' '); if (file) write(file, value); end(!no);"),
};
const share = (value) => `score_multiplier.txt ${value}`;
const groupOf = (scoring) => ({ 'p/problem.yaml': `groups: [{ name: g, points: 40, scoring: ${scoring} }]` });

test.each([
  [{}, { 1: share(0.5) }, 'AC 50'],
  [groupOf('per-case'), { 'g/1': share(0.5), 'g/2': '', 'sample/1': 'score.txt 9' }, 'AC 30'],
  [groupOf('per-case'), { 'g/1': 'score.txt 3', 'g/2': `${share(0.5)} no` }, 'WA 3'],
  [groupOf('all-or-nothing'), { 'g/1': share(0.25), 'g/2': share(0.5) }, 'AC 10'],
  [groupOf('per-case'), { 'g/1': 'score.txt 21', 'g/2': '' }, 'JE 20'],
])("a checker's partial score counts in tiltyard's own format (%#)", async (config, inputs, expected) => {
  const { verdict, score } = await judgeWith({ ...SCORING, ...config }, inputs);
  expect(`${verdict} ${score}`).toBe(expected);
});
