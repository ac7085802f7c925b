import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manifest } from '../../course/support.ts';
import { given, has } from '../../support/tools.ts';
import { clamp, HIGH, LOW, loaded, SECRET } from './support.ts';

const JARS = [
  ...['opentest4j', 'apiguardian-api', 'univocity-parsers', 'picocli'],
  ...['api', 'engine', 'params'].map((name) => `junit-jupiter-${name}`),
  ...['commons', 'engine', 'launcher', 'console', 'reporting'].map((name) => `junit-platform-${name}`),
].map((name) => `/usr/share/java/${name}.jar`);

const onNode = (runner, folder, head, equal) => ({
  settings: { 'package.json': manifest(runner === 'jasmine' ? 'jasmine spec/*.js' : runner, [runner]) },
  module: 'clamp.js',
  solution: (low, high) => clamp(low ? 'n < 0' : 'false', high ? 'n > 9' : 'false'),
  file: (name) => `${folder}/${name}.spec.js`,
  tests: (_, pairs) =>
    `${head}\n${pairs.map(([n, to], at) => `it('check${at}', () => { ${equal(`clamp(${n})`, to)}; });\n`).join('')}`,
});
const REQUIRE = "const { clamp } = require('../clamp.js');";
const toBe = (call, to) => `expect(${call}).toBe(${to})`;

const onPython = (runner, tests) => ({
  isHere: has('python3', ...(runner === 'pytest' ? ['pytest'] : [])),
  settings: { 'problem.yaml': `runner: ${runner}` },
  module: 'clamp.py',
  solution: (low, high) =>
    `def clamp(n):\n    """${SECRET}"""\n    if ${low ? 'n < 0' : 'False'}: return 0\n    if ${high ? 'n > 9' : 'False'}:\n        return 9\n    return n\n`,
  file: (name) => `test_${name}.py`,
  tests: (_, pairs) => `from clamp import clamp\n${tests(pairs)}`,
});

const RUNNERS = {
  jest: onNode('jest', 'test', REQUIRE, toBe),
  vitest: {
    ...onNode('vitest', 'test', "import { expect, it } from 'vitest'; import { clamp } from '../clamp';", toBe),
    module: 'clamp.ts',
    solution: (low, high) =>
      `export const clamp = (n: number): number => ${low} && n < 0 ? 0 : ${high} && n > 9 ? 9 : n;`,
  },
  mocha: onNode('mocha', 'test', REQUIRE, (call, to) => `require('assert').equal(${call}, ${to})`),
  jasmine: onNode('jasmine', 'spec', REQUIRE, toBe),
  pytest: onPython('pytest', (pairs) =>
    pairs.map(([n, to], at) => `def test_check${at}():\n    assert clamp(${n}) == ${to}\n`).join(''),
  ),
  unittest: onPython(
    'unittest',
    (pairs) =>
      `import unittest\nclass T(unittest.TestCase):\n${pairs.map(([n, to], at) => `    def test_check${at}(self): self.assertEqual(clamp(${n}), ${to})\n`).join('')}`,
  ),
  junit: {
    isHere: has('javac') && given(JARS.every(existsSync), "Debian's junit5"),
    settings: { 'problem.yaml': `classpath: [${JARS.join(', ')}]` },
    module: 'src/main/java/hw/Clamp.java',
    solution: (low, high) =>
      `package hw; public class Clamp { Clamp() { super(); int n = 0; }\n static int of(int n) {\n if (${low} && n < 0) { return 0; }\n return ${high} && n > 9 ? 9 : n; } }`,
    file: (name) => `src/test/java/hw/${name}Test.java`,
    tests: (name, pairs) =>
      `package hw; import org.junit.jupiter.api.*;\nclass ${name}Test {\n${pairs.map(([n, to], at) => `@Test void check${at}() { Assertions.assertEquals(${to}, Clamp.of(${n})); }\n`).join('')}}`,
  },
};

for (const [name, { isHere = true, settings, module, solution, file, tests }] of Object.entries(RUNNERS))
  test.runIf(isHere)(`${name} runs a student's tests on each version`, async () => {
    const { submit } = await loaded({
      'problem.yaml': 'version: 1',
      ...settings,
      [file('Hidden')]: tests('Hidden', [LOW, HIGH]),
      [`solutions/accepted/right/${module}`]: solution(true, true),
      [`solutions/wrong-answer/no-floor/${module}`]: solution(false, true),
      [`solutions/wrong-answer/no-ceiling/${module}`]: solution(true, false),
    });
    const mark = (text) => submit({ [module]: solution(false, false), [file('Mine')]: text });
    expect(await mark(tests('Mine', [[1, 1], HIGH]))).toMatchObject({ status: 'graded', score: 50 });
    const mistaken = await mark(tests('Mine', [LOW, [20, 20]]));
    expect(mistaken.score).toBe(0);
    expect(mistaken.cases[0].details).toMatch(/^\S*Mine\S*:\d+ > .*check1.*: an assertion fails$/);
    const broken = await mark(`${tests('Mine', [LOW])}\n)(`);
    expect(broken).toMatchObject({
      score: 0,
      cases: [{ details: expect.stringContaining('does not compile') }, {}, {}],
    });
  });

test('a snapshot counts, and a test that passes only at its second try has failed', async () => {
  const { settings, module, solution, file, tests } = RUNNERS.jest;
  const { submit } = await loaded({
    'problem.yaml': 'version: 1',
    ...settings,
    [file('Hidden')]: tests('Hidden', [LOW]),
    [`solutions/accepted/${module}`]: solution(true, true),
    [`solutions/wrong-answer/${module}`]: solution(false, true),
  });
  const retried = `${REQUIRE} jest.retryTimes(1); let tries = 0; it('twice', () => expect(tries++).toBe(1));`;
  expect((await submit({ [file('Mine')]: retried })).score).toBe(0);
  const snapshotted = {
    [file('Mine')]: `${REQUIRE} it('low', () => expect(clamp(-1)).toMatchSnapshot());`,
    'test/__snapshots__/Mine.spec.js.snap':
      '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`low 1`] = `0`;\n',
  };
  expect((await submit(snapshotted)).score).toBe(100);
});

test.runIf(RUNNERS.pytest.isHere)("a student's own fixtures come along", async () => {
  const { settings, module, solution, file, tests } = RUNNERS.pytest;
  const { submit } = await loaded({
    ...settings,
    [file('Hidden')]: tests('Hidden', [LOW]),
    [`solutions/accepted/${module}`]: solution(true, true),
    'solutions/wrong-answer/no-floor.py': solution(false, true),
  });
  const result = await submit({
    'conftest.py': 'import pytest\n@pytest.fixture(params=[-1, -2])\ndef low(request): return request.param\n',
    [file('Mine')]: 'import os\nfrom clamp import clamp\ndef test_low(low):\n    assert clamp(low) == 0\n',
  });
  expect(result.score).toBe(100);
  const byName = "import os, clamp\ndef test_name():\n    assert not os.path.exists('no-floor.py')\n";
  expect((await submit({ [file('Mine')]: byName })).cases.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});
