import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../harness/compile/languages/built-in.ts';
import { toolchainLanguage } from '../../harness/compile/toolchain/language.ts';
import { judge } from '../../harness/index.ts';
import { folderWith, tiltyardJson } from '../support/cli.ts';
import { ECHO, ONE_CASE } from '../support/judging.ts';
import { has } from '../support/tools.ts';

async function judged(files, ...args) {
  const { report } = await tiltyardJson(folderWith({ ...ONE_CASE, ...files }), args);
  return report.results;
}
const verdicts = (results) => results.map(({ verdict }) => verdict);

const shell = (settings) => ({
  'tiltyard.yaml': JSON.stringify({
    languages: { shell: { extensions: ['.sh'], run: ['sh', '{entry}'], ...settings } },
  }),
});

test.runIf(has('sh')).each([{ compile: ['sh', '--no-such-flag'] }, { run: ['sh', '--no-such-flag'] }])(
  "a broken toolchain with no selfTest is no student's zero: %j",
  async (settings) => {
    const [result] = await judged({ ...shell(settings), 'class/s1.sh': 'echo 1' }, 'grade', 'cases', 'class');
    expect(result).toMatchObject({ verdict: 'JE', score: null });
    expect(result.diagnostics[0].message).toContain('give shell a selfTest');
  },
);

test.runIf(has('sh')).each([
  [{}, ['AC', 'WA', 'JE']],
  [{ selfTest: 'echo ok' }, ['AC', 'WA', 'RE']],
])('only a program that never ran needs one: %j', async (settings, expected) => {
  const solutions = { 'a.sh': 'echo 1', 'b.sh': 'echo 2', 'c.sh': 'exit 1' };
  const results = await judged({ ...shell(settings), ...solutions }, 'run', 'cases', ...Object.keys(solutions));
  expect(verdicts(results)).toEqual(expected);
});

test.runIf(has('sh'))('the selfTest of a built-in language with no parser counts too', async () => {
  const settings = { name: 'Shell', extensions: ['.sh'], run: ['sh', '{entry}'], selfTest: 'echo ok' };
  BUILT_IN_LANGUAGES.push(toolchainLanguage({ id: 'shell', settings }));
  onTestFinished(() => void BUILT_IN_LANGUAGES.pop());
  const folder = folderWith({ ...ONE_CASE, 'a.sh': 'exit 1' });
  expect((await judge(join(folder, 'cases'), join(folder, 'a.sh'))).verdict).toBe('RE');
});

test.each(['checker.py', 'checker.ts.txt'])('no output is wrong while %s lies unused among the cases', async (name) => {
  const solutions = { 'a.js': ECHO, 'b.js': 'console.log(2);', 'c.js': 'process.exit(1);' };
  const results = await judged({ [`cases/${name}`]: '', ...solutions }, 'run', 'cases', ...Object.keys(solutions));
  expect(verdicts(results)).toEqual(['AC', 'JE', 'RE']);
  expect(results[1].diagnostics[0].message).toContain(`${name} is not used`);
});

test('unless that is the solution, or is named as the checker', async () => {
  const files = { 'cases/checker.js': 'process.exitCode = 43;', 'b.js': 'console.log(2);' };
  expect(verdicts(await judged(files, 'run', 'cases', 'b.js', '--checker', 'cases/checker.js'))).toEqual(['WA']);
  const own = { 'cases/checker.js': 'console.log(2);' };
  expect(verdicts(await judged(own, 'run', 'cases', 'cases/checker.js'))).toEqual(['WA']);
});
