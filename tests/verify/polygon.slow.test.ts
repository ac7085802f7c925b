import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { answering, packageWith } from '../support/package.ts';
import { polygonFiles, source } from '../support/polygon.ts';
import { checkerOf, TESTLIB, validatorOf } from '../support/testlib.ts';
import { has } from '../support/tools.ts';
import { filesUnder } from '../support/workspace.ts';

const ownTests = (home, ...tests) => `<testset>
  <input-path-pattern>${home}/%d</input-path-pattern>
  <output-path-pattern>${home}/%d.o</output-path-pattern>
  <answer-path-pattern>${home}/%d.a</answer-path-pattern>
  <tests>${tests.map((attributes) => `<test ${attributes}/>`).join('')}</tests>
</testset>`;

const solution = (tag, name, type) => `<solution tag="${tag}">${source(`solutions/${name}`, type)}</solution>`;

const PACKAGE = {
  ...polygonFiles({
    judging: 'input-file="" output-file="" treat-points-from-checker-as-percent="true"',
    tests: ['sample="true" group="0"', 'group="1" points="40"', 'group="2" points="60"'],
    assets: `<checker type="testlib">${source('files/check.cpp')}${ownTests('c', 'verdict="ok"', 'verdict="crashed"')}</checker>
      <validators><validator>
        ${source('files/val.cpp')}${ownTests('v', 'verdict="valid"', 'verdict="invalid" group="1"')}
      </validator></validators>
      <solutions>
        ${solution('main', 'main.js')}${solution('rejected', 'minus.js')}${solution('wrong-answer', 'small.js')}
        ${solution('do-not-run', 'idle.js')}${solution('accepted', 'old.py', 'python.2')}
      </solutions>`,
  }),
  'files/testlib.h': TESTLIB,
  'files/check.cpp': checkerOf(`int got = ouf.readInt(), wanted = ans.readInt();
    if (got == -wanted) quitp(strcmp(group, "1") ? 50 : 25, "sign");
    quit(got == wanted ? _ok : _wa, "compared");`),
  'files/val.cpp': validatorOf('inf.readInt(1, strcmp(group, "1") ? 9 : 2);'),
  ...{ 'c/1': '', 'c/1.o': '2', 'c/1.a': '2', 'c/2': '', 'c/2.o': '2', 'c/2.a': '', 'v/1': '3\r\n', 'v/2': '3\r\n' },
  ...{ 'solutions/main.js': answering('2 * n'), 'solutions/minus.js': answering('-2 * n') },
  ...{ 'solutions/small.js': answering('n < 3 ? 2 * n : 0'), 'solutions/idle.js': '', 'solutions/old.py': 'print 2' },
};

describe.runIf(has('g++'))('a Polygon package', () => {
  test('is verified: its tests, those of its programs, and each tag', async () => {
    const { report, exitCode } = await tiltyardJson(packageWith(PACKAGE), ['verify', 'double']);
    expect(report.checks.map(({ summary, faults }) => [summary, ...faults])).toEqual([
      ['Polygon, revision 3'],
      ['4 cases'],
      ['1 case'],
      ['1 case'],
      ['1 case'],
    ]);
    expect(report.results.map(({ verdict, score }) => `${verdict} ${score}`)).toEqual(['AC 100', 'AC 40', 'WA 40']);
    expect(report.skippedSolutions.map(({ solution }) => solution)).toEqual(['idle.js', 'old.py']);
    expect(exitCode).toBe(0);
  });

  test('serves grade, stress and kit, and says why not export', async () => {
    const folder = packageWith({
      ...PACKAGE,
      '../class/s1.js': answering('n < 3 ? n + n : 1'),
      '../gen.ts': "export default { cases: {}, random: (random) => random.int(1, 9) + '\\n' };",
    });
    const json = async (line) => (await tiltyardJson(folder, line.split(' '))).report;
    expect((await json('grade double class')).students).toMatchObject([{ id: 's1', score: 40, maxScore: 100 }]);
    expect((await json('stress double class/s1.js --generator gen.ts --seed 1')).counterexample.input).toBe('3\n');
    await json('kit double --out kit --with checker');
    expect(Object.keys(filesUnder(join(folder, 'kit'))).filter((path) => /\.(in|h)$/.test(path))).toEqual([
      'public/double/checker/testlib.h',
      'public/double/sample/01.in',
    ]);
    expect((await json('run kit class/s1.js')).results).toMatchObject([{ verdict: 'AC' }]);
    expectRefusal(await tiltyard(folder, ['export', 'double']), /is a Polygon package/, /Polygon2DOMjudge/);
  });
});

test('a kit agrees that a sample with no points to give is passed with none', async () => {
  const assets = `<checker type="testlib">${source('check.js')}</checker>`;
  const files = polygonFiles({ tests: ['sample="true" points="0"', 'points="1"'], assets });
  const checker = "console.error('points 0');\nprocess.exitCode = 7;";
  const folder = packageWith({ ...files, 'check.js': checker, '../echo.js': answering('n') });
  const verdicts = async (problem) =>
    (await tiltyardJson(folder, ['run', problem, 'echo.js'])).report.results[0].cases.map(({ verdict }) => verdict);
  await tiltyardJson(folder, ['kit', 'double', '--out', 'kit', '--with', 'checker']);
  expect([await verdicts('double'), await verdicts('kit')]).toEqual([['AC', 'WA'], ['AC']]);
});

test.runIf(has('python3'))(
  "a Polygon checker in Python goes by testlib's exit codes, and its crash is JE",
  async () => {
    const checker = `import sys
got = int(open(sys.argv[2]).read())
if got == 3: print('points 1.5 nearly', file=sys.stderr)
sys.exit([0, 1, 7][got - 1])`;
    const assets = `<checker type="testlib">${source('check.py', 'python.3')}</checker>`;
    const files = polygonFiles({ tests: Array(4).fill('points="2"'), assets });
    const folder = packageWith({ ...files, 'check.py': checker, '../echo.js': answering('n') });
    const { report } = await tiltyardJson(folder, ['run', 'double', 'echo.js']);
    expect(report.results[0].cases).toMatchObject([
      { verdict: 'AC' },
      { verdict: 'WA' },
      { verdict: 'AC', points: 1.5 },
      { verdict: 'JE', message: expect.stringContaining('IndexError') },
    ]);
  },
);
