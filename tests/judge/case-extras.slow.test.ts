import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderFeedback, renderReport } from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { expectAll, judgeEach } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const BYTES = Buffer.from([0xff, 0xfe, 13, 10, 0]);
const ARGS = ['--help', '-e', '--env-file=none', '--', '@data', '*', '', 'é $HOME "x"'];
const GIVEN = { 'cases/01.yaml': `args: ${JSON.stringify(ARGS)}`, 'cases/01.files/sub/data.bin': BYTES };
const ANSWER = `${ARGS.join('|')}|fffe0d0a00\n`;

const script = (path) =>
  `console.log([...process.argv.slice(2), require('fs').readFileSync(${path}, 'hex')].join('|'));`;
const IN_OTHER_LANGUAGES = {
  python3: { 'a.py': "import sys\nprint('|'.join(sys.argv[1:] + [open('sub/data.bin', 'rb').read().hex()]))" },
  gcc: {
    'a.c': `#include <stdio.h>
      int main(int n, char **v) {
        for (int i = 1; i < n; i++) printf("%s|", v[i]);
        FILE *f = fopen("sub/data.bin", "rb");
        for (int c; (c = fgetc(f)) != EOF;) printf("%02x", c);
      }`,
  },
  javac: {
    'A.java': `public class A { public static void main(String[] v) throws Exception {
        System.out.print(String.join("|", v) + "|");
        for (byte b : new java.io.FileInputStream("sub/data.bin").readAllBytes()) System.out.printf("%02x", b);
      } }`,
  },
};

test.each(HAS_NATIVE ? ['native', 'portable'] : ['portable'])(
  'a solution gets the arguments and the files exactly, on the %s back end',
  async (sandbox) => {
    const others = Object.entries(IN_OTHER_LANGUAGES).filter(([tool]) => sandbox === 'native' && has(tool));
    const solutions = {
      'a.js': script("'sub/data.bin'"),
      'beside.js': script("__dirname + '/sub/data.bin'"),
      own: { 'main.js': script("'sub/data.bin'"), 'sub/data.bin': 'mine' },
      ownBeside: { 'main.mjs': script("new URL('sub/data.bin', import.meta.url)"), 'sub/data.bin': 'mine' },
      ...Object.assign({}, ...others.map(([, each]) => each)),
    };
    expectAll(await judgeEach(solutions, { files: GIVEN, answer: ANSWER, flags: ['--sandbox', sandbox] }), 'AC');
  },
);

const TIMES = `const fs = require('fs');
const numbers = (fs.readFileSync(0, 'utf8') + ' ' + fs.readFileSync(process.argv[3], 'utf8')).trim().split(/\\s+/);
console.log(numbers.reduce((sum, each) => sum + Number(each), 0) * process.argv[2]);`;

/** Its cases have no answers yet. Two differ only in their arguments, and two only in their files. */
const timesWorkspace = () =>
  folderWith({
    'problems/times/problem.yaml': 'limits: { time: 20 }',
    'problems/times/reference.js': TIMES,
    'problems/times/brute-force.js': TIMES,
    ...{ 'testcases/times/sample/a.yaml': 'args: [2, n.txt]', 'testcases/times/sample/a.files/n.txt': '5' },
    ...{ 'testcases/times/main/b.yaml': 'args: [3, n.txt]', 'testcases/times/main/b.files/n.txt': '5' },
    ...{ 'testcases/times/main/c.yaml': 'args: [3, n.txt]', 'testcases/times/main/c.files/n.txt': '6' },
    ...{ 'testcases/times/main/d.yaml': 'args: [1, secret.txt]', 'testcases/times/main/d.files/secret.txt': '1' },
    'testcases/times/main/d.in': '4\n70\n3\n',
    'solutions/times/accepted/right.js': TIMES,
    'small.js': TIMES.replace('Number(each)', 'each % 50'),
  });

test("a problem's own programs get them, in generate, verify, --shrink and export", async () => {
  const folder = timesWorkspace();
  await tiltyard(folder, ['generate']);
  const answerOf = (name) => readFileSync(join(folder, `testcases/times/${name}.out`), 'utf8');
  expect(['sample/a', 'main/b', 'main/c', 'main/d'].map(answerOf)).toEqual(['10\n', '15\n', '18\n', '78\n']);
  const verified = await tiltyardJson(folder, ['verify']);
  expect([verified.exitCode, verified.report.strength[0].duplicates]).toEqual([0, []]);
  expect((await tiltyard(folder, ['show', 'times'])).stdout).toMatch(/args +2 n.txt\nfiles +n.txt\noutput +10/);

  const { report } = await tiltyardJson(folder, ['run', 'times', 'small.js', '--shrink', '--shrink-time', '1']);
  expect(report.results[0].counterexample).toMatchObject({ verdict: 'WA', args: ['1', 'secret.txt'] });

  await tiltyard(folder, ['export', 'times', '--out', 'out']);
  writeFiles(folder, {
    'out/times/input_validators/has.js': "process.exit(require('fs').existsSync(process.argv[3]) ? 42 : 43);",
  });
  expect(await tiltyard(folder, ['verify', 'out/times', '--fail-fast'])).toMatchObject({ exitCode: 0 });
});

test('a regrade notices new arguments and files, and feedback shows them only where it shows the input', async () => {
  const folder = folderWith({
    ...{ 'p/sample/a.yaml': 'args: [2, <open> one]', 'p/sample/a.files/<open> one': '5', 'p/sample/a.out': '0' },
    ...{ 'p/main/b.yaml': 'args: [3, secret.txt]', 'p/main/b.files/secret.txt': '5', 'p/main/b.out': '18' },
    'class/s1.js': TIMES,
  });
  const grade = async (changes = {}) => {
    writeFiles(folder, changes);
    return (await tiltyardJson(folder, ['grade', 'p', 'class', ...(HAS_NATIVE ? [] : ['--unconfined'])])).report;
  };
  const report = await grade();
  expect(renderReport(report, 'markdown')).toMatch(/args +(2 "<open> one"|3 secret.txt)/);
  expect(renderFeedback(report, 's1')).toMatch(/Arguments.*&lt;open/s);
  expect(renderFeedback(report, 's1') + renderReport(report, 'gradescope')).not.toContain('secret.txt');
  expect(renderFeedback(report, 's1', { reveal: 'input' })).toContain('3 secret.txt');
  const outcomeOf = ({ runs, results }) => [runs.fresh, results[0].cases[1].verdict];
  expect(outcomeOf(await grade({ 'p/main/b.files/secret.txt': '6' }))).toEqual([1, 'AC']);
  expect(outcomeOf(await grade({ 'p/main/b.yaml': 'args: [4, secret.txt]' }))).toEqual([1, 'WA']);
});

test('in an interactive problem they go to the solution', async () => {
  const folder = folderWith({
    ...{ 'p/problem.yaml': 'limits: { time: 20 }', 'mine.js': script("'a.txt'") },
    ...{ 'p/testcases/1.yaml': 'args: [x]', 'p/testcases/1.files/a.txt': 'A', 'p/testcases/1.out': '' },
    'p/interactor.js': "process.stdin.once('data', (line) => process.exit(String(line) === 'x|41\\n' ? 42 : 43));",
  });
  expect(await tiltyard(folder, ['run', 'p', 'mine.js'])).toMatchObject({ exitCode: 0 });
});
