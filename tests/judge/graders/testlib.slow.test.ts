import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../../support/cli.ts';
import { expectRefusal } from '../../support/judging.ts';
import { answering, CASES, commandOn, TIMED, TRIMMINGS } from '../../support/package.ts';
import { CHECKER, checkerOf, interactorOf, TESTLIB, validatorOf } from '../../support/testlib.ts';
import { has } from '../../support/tools.ts';

const PROBLEM = { 'p/problem.yaml': 'limits: { time: 20 }\n', 'p/testlib.h': TESTLIB };
const ONE_CASE = { 'p/testcases/1.in': '3\n', 'p/testcases/1.out': '6\n' };

async function judged(files, ...args) {
  const { report } = await tiltyardJson(folderWith(files), ['run', ...args]);
  return report.results;
}

describe.runIf(has('g++'))('testlib', () => {
  test('a checker gives each verdict, points and percentages', async () => {
    const endings = {
      'quit(_ok, "fine")': { verdict: 'AC' },
      'quit(_wa, "1 &lt; 2")': { verdict: 'WA', message: '1 < 2', teamMessage: '' },
      'quit(_pe, "")': { verdict: 'PE' },
      'quit(_dirt, "")': { verdict: 'PE' },
      'quit(_unexpected_eof, "")': { verdict: 'PE' },
      'quit(_fail, "the jury is wrong")': { verdict: 'JE', message: 'p/checker.cpp failed: the jury is wrong' },
      'quitp(2.5, "")': { verdict: 'AC', points: 2.5 },
      'quitp(0, "")': { verdict: 'WA' },
      // These two exit as _ok and _wa do.
      'quit(_pc(0), "")': { verdict: 'WA' },
      'quit(_pc(1), "")': { verdict: 'AC', pointsShare: 0.01 },
      'return 0': { verdict: 'JE', message: expect.stringContaining('gave no verdict through it') },
      'abort()': { verdict: 'JE', message: expect.stringContaining('SIGABRT') },
    };
    const branches = Object.keys(endings).map((ending, index) => `if (n == ${index}) ${ending};`);
    const cases = branches.flatMap((_, index) => [
      [`p/testcases/${index + 10}.in`, `${index}\n`],
      [`p/testcases/${index + 10}.out`, '\n'],
    ]);
    const checker = checkerOf(`int n = ouf.readInt(); ${branches.join('\n')}`);
    const files = { ...PROBLEM, ...Object.fromEntries(cases), 'p/checker.cpp': checker, 'echo.js': answering('n') };
    expect((await judged(files, 'p', 'echo.js'))[0].cases).toMatchObject(Object.values(endings));
  });

  const BARE = { 'cases/1.in': '3\n', 'cases/1.out': '6\n', 'minus.js': answering('-2 * n') };

  test.for([
    ['as check.cpp among bare cases', { 'cases/check.cpp': CHECKER, 'cases/testlib.h': TESTLIB }, []],
    ['by --checker, with the header in files/', { 'c.cpp': CHECKER, 'cases/files/testlib.h': TESTLIB }, ['c.cpp']],
    [
      'through another header',
      { 'c.cpp': CHECKER.replace('testlib.h', 'all.h'), 'all.h': '#include <testlib.h>\n', 'testlib.h': TESTLIB },
      ['c.cpp'],
    ],
    [
      'patched for DOMjudge',
      { 'c.cpp': CHECKER, 'testlib.h': `#define EXIT_AC 42\n#define OK_EXIT_CODE EXIT_AC\n${TESTLIB}` },
      ['c.cpp'],
    ],
    [
      'not at all, where only the text mentions it',
      { 'c.cpp': '#if 0\n#include "testlib.h"\n#endif\nint main() { return 42; }\n', 'testlib.h': TESTLIB },
      ['c.cpp'],
    ],
  ])('a checker uses it %s', async ([, files, [checker]]) => {
    const flags = checker ? ['--checker', checker] : [];
    expect(await judged({ ...BARE, ...files }, 'cases', 'minus.js', ...flags)).toMatchObject([{ verdict: 'AC' }]);
  });

  test('a missing header has a fix', async () => {
    const run = await tiltyard(folderWith({ ...BARE, 'c.cpp': CHECKER }), [
      'run',
      'cases',
      'minus.js',
      '--checker',
      'c.cpp',
    ]);
    expectRefusal(run, /c\.cpp:1 does not compile: .*testlib\.h/, /Put your testlib\.h beside c\.cpp/);
  });

  test('a Kattis package keeps its own protocol, whatever its programs include', async () => {
    const { report, exitCode } = await commandOn(
      {
        ...{ 'problem.yaml': TIMED, ...CASES, ...TRIMMINGS, 'output_validator/testlib.h': TESTLIB },
        'output_validator/v.cpp': '#include "testlib.h"\nint main() { return ouf.readInt() % 2 ? 43 : 42; }\n',
        'submissions/wrong_answer/odd.js': answering('2 * n + 1'),
      },
      'verify',
    );
    expect([exitCode, ...report.results.map(({ verdict }) => verdict)]).toEqual([0, 'AC', 'WA']);
  });

  test('a validator is told the group, and export refuses it', async () => {
    const folder = folderWith({
      ...PROBLEM,
      'p/validator.cpp': validatorOf('inf.readInt(1, strcmp(group, "small") || strcmp(testset, "tests") ? 100 : 5);'),
      ...{ 'p/testcases/small/1.in': '9\n', 'p/testcases/small/1.out': '18\n' },
      ...{ 'p/testcases/large/1.in': '9\n', 'p/testcases/large/1.out': '18\n' },
    });
    const { report } = await tiltyardJson(folder, ['verify', 'p']);
    expect(report.checks.flatMap(({ faults }) => faults)).toEqual([
      'p/testcases/small/1.in, p/validator.cpp ended with 3, not 0: Integer violates the range',
    ]);
    expectRefusal(await tiltyard(folder, ['export', 'p']), /validator\.cpp is called as testlib's/, /patched/);
  });

  test('stress takes a checker and a validator', async () => {
    const folder = folderWith({
      ...{ 'testlib.h': TESTLIB, 'c.cpp': CHECKER, 'v.cpp': validatorOf('inf.readInt(1, 9);') },
      ...{ 'right.js': answering('2 * n'), 'mine.js': answering('n < 5 ? -2 * n : 0') },
      'gen.ts': "export default { cases: {}, random: (random) => random.int(1, 9) + '\\n' };",
    });
    const flags = '--against right.js --generator gen.ts --checker c.cpp --validator v.cpp --seed 1'.split(' ');
    const { report } = await tiltyardJson(folder, ['stress', 'mine.js', ...flags]);
    expect(report.counterexample).toMatchObject({ verdict: 'WA', input: '5\n' });
  });

  test('no points are WA on a sample too, and a counterexample for stress', async () => {
    const folder = folderWith({
      ...{ ...PROBLEM, ...ONE_CASE, 'p/testcases/sample/1.in': '7\n', 'p/testcases/sample/1.out': '14\n' },
      'p/checker.cpp': checkerOf('quitp(ouf.readInt() == ans.readInt() ? 100 : 0, "");'),
      ...{ 'p/reference.js': answering('2 * n'), 'mine.js': answering('n < 5 ? 2 * n : 0') },
      'p/generator.ts': "export default { cases: {}, random: (random) => random.int(1, 9) + '\\n' };",
    });
    const json = async (line) => (await tiltyardJson(folder, line.split(' '))).report;
    expect((await json('run p mine.js --case sample')).results[0].cases).toMatchObject([
      { verdict: 'WA', input: expect.anything(), stdout: expect.anything() },
    ]);
    expect((await json('stress p mine.js --seed 1')).counterexample).toMatchObject({ verdict: 'WA', input: '5\n' });
  });

  describe('an interactor', () => {
    const INTERACTOR = interactorOf(String.raw`printf("%d\n", inf.readInt()); fflush(stdout);
      fprintf(tout, "%d\n", ouf.readInt(-50, 50));`);
    const replying = (expression) =>
      `process.stdin.once('data', (n) => { console.log(${expression}); process.exit(); });`;
    const SOLUTIONS = {
      ...{ 'minus.js': replying('-2 * n'), 'same.js': replying('+n') },
      ...{ 'large.js': replying('99'), 'word.js': replying('"six"') },
    };
    const FILES = { ...PROBLEM, 'p/interactor.cpp': INTERACTOR, ...SOLUTIONS };

    test('rules first, and the checker then rules on what it wrote', async () => {
      const results = await judged({ ...FILES, ...ONE_CASE, 'p/checker.cpp': CHECKER }, 'p', ...Object.keys(SOLUTIONS));
      expect(results.map(({ cases: [{ verdict, message }] }) => `${verdict} ${message}`)).toEqual([
        'AC compared',
        'WA compared',
        'WA Integer violates the range',
        'PE Expected integer',
      ]);
    });

    test('that writes for a checker which is not there accepts nothing', async () => {
      const [{ cases }] = await judged({ ...FILES, ...ONE_CASE }, 'p', 'same.js');
      expect(cases).toMatchObject([{ verdict: 'JE', message: expect.stringContaining('no checker') }]);
    });

    test("gives generate the reference's answer", async () => {
      const own = { 'p/checker.cpp': CHECKER, 'p/reference.js': replying('2 * n'), 'p/testcases/1.in': '4\n' };
      const folder = folderWith({ ...FILES, ...own });
      expect(await tiltyard(folder, ['generate', 'p'])).toMatchObject({ exitCode: 0 });
      expect(readFileSync(join(folder, 'p/testcases/1.out'), 'utf8')).toBe('8\n');
    });
  });
});
