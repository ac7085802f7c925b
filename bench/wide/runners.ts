// One student under each test runner, against the runner by itself.

import { inShell } from '../support.ts';
import { type Files, numbered, under, type Workload } from './workload.ts';

const JARS = ['/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar'];
const lines = (size: number, line: (n: number) => string): string => `${numbered(size, line).join('\n')}\n`;

function course(runner: string, [solution, code]: string[], tests: (size: number) => Files, command: string): Workload {
  const work = { [solution as string]: code as string };
  return {
    unit: 'tests',
    size: 20,
    files: (size) => ({ ...under('p', { 'problem.yaml': `runner: ${runner}`, ...tests(size), ...work }), ...work }),
    // The second run is timed, so that the runner's own caches are warm.
    plain: (folder) => inShell(folder, `cd p; ${command}`).then(() => inShell(folder, `cd p; ${command}`)),
    solution,
  };
}

/** `start` gives a test file what it lacks. */
function onNode(runner: string, start: string, command: string, setUp = 'ln -s $MODULES p/node_modules'): Workload {
  const tests = (size: number): Files => ({
    'package.json': JSON.stringify({ scripts: { test: command } }),
    'add.test.js': `${start}\nconst assert = require('node:assert');\nconst { add } = require('./add.js');
      describe('add', () => {\n${lines(size, (n) => `it('adds ${n}', () => assert.equal(add(${n}, 1), ${n + 1}));`)}});\n`,
  });
  return {
    ...course(runner, ['add.js', 'exports.add = (a, b) => a + b;\n'], tests, `PATH=node_modules/.bin:$PATH ${command}`),
    setUp,
  };
}

const installed = (name: string): string =>
  `npm install --prefix p --no-save --silent --ignore-scripts --no-audit --prefer-offline ${name}`;

function onPython(runner: string): Workload {
  const tests = (size: number): Files => ({
    'test_add.py': `import unittest\nfrom add import add\nclass Add(unittest.TestCase):\n${lines(size, (n) => `  def test_${n}(self): self.assertEqual(add(${n}, 1), ${n + 1})`)}`,
  });
  const workload = course(
    runner,
    ['add.py', 'def add(a, b):\n  return a + b\n'],
    tests,
    `.venv/bin/python -m ${runner}`,
  );
  return { ...workload, setUp: '/usr/bin/python3 -m venv --without-pip --system-site-packages p/.venv' };
}

export const RUNNERS: Record<string, Workload> = {
  jest: onNode('jest', '', 'jest'),
  vitest: onNode('vitest', '', 'vitest run --globals'),
  mocha: onNode('mocha', '', 'mocha add.test.js', installed('mocha@11')),
  jasmine: onNode('jasmine', '', 'jasmine add.test.js', installed('jasmine@5')),
  'node-test': onNode('node', "const { describe, it } = require('node:test');", 'node --test', 'true'),
  tsc: course(
    'tsc',
    ['add.ts', 'export const add = (a: number, b: number): number => a + b;\n'],
    (size) => ({
      'tsconfig.json': '{ "compilerOptions": { "strict": true, "noEmit": true, "types": [] } }',
      'add.test.ts': `import { add } from './add';\n${lines(size, (n) => `const sum${n}: number = add(${n}, 1);`)}`,
    }),
    '$MODULES/.bin/tsc',
  ),
  pytest: onPython('pytest'),
  unittest: onPython('unittest'),
  junit: course(
    `junit\nclasspath: [${JARS.join(', ')}]`,
    ['Add.java', 'public class Add { static int add(int a, int b) { return a + b; } }\n'],
    (size) => ({
      'AddTest.java': `import org.junit.*;\npublic class AddTest {\n${lines(size, (n) => `@Test public void adds${n}() { Assert.assertEquals(${n + 1}, Add.add(${n}, 1)); }`)}}\n`,
    }),
    `export CLASSPATH=../classes:${JARS.join(':')}; javac -d ../classes *.java; java org.junit.runner.JUnitCore AddTest`,
  ),
};
