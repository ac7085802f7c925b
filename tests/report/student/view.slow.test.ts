import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openHarness } from '../../../harness/index.ts';
import { studentViewOf } from '../../../harness/report/student/view.ts';
import { folderWith, ROOT } from '../../support/cli.ts';

const CASES = { 'problem.yaml': 'title: P', 'testcases/sample/1.in': '1', 'testcases/sample/1.out': '42' };
const JAVA = (body) => `public class Main { public static void main(String[] a) throws Exception { ${body} } }`;

const ATTEMPTS = [
  {
    of: 'JavaScript and TypeScript',
    problem: CASES,
    uploads: [
      ['CE', 'main.ts', 'const = ;'],
      ['CE', 'main.ts', "import './gone.ts'; import 'lodash';"],
      ['CE', 'main.ts', "const n: number = 'a'; console.log(n);", { typecheck: true }],
      ['RE', 'main.ts', "function f() { throw new Error('no'); }\nf();"],
      ['RE', 'main.js', "require('./go' + process.argv.length);"],
      ['RE', 'main.mjs', "await Promise.reject(new Error('no'));"],
    ],
  },
  {
    of: 'Python',
    problem: CASES,
    uploads: [
      ['CE', 'main.py', 'def f(:'],
      ['RE', 'main.py', "import json\njson.loads('{')"],
      ['RE', 'main.py', 'import gone'],
    ],
  },
  {
    of: 'C and C++',
    problem: CASES,
    uploads: [
      ['CE', 'main.c', '#include <stdio.h>\nint main() { fputs(); }'],
      ['CE', 'main.c', 'int gone(void);\nint main() { return gone(); }'],
      ['CE', 'main.c', '#include "gone.h"\nint main() {}'],
      ['RE', 'main.c', '#include <assert.h>\nint main() { assert(0); }'],
      ['CE', 'main.cpp', '#include <vector>\nint main() { std::vector<int> v; v.push_back("a"); }'],
      ['RE', 'main.cpp', '#include <vector>\nint main() { return std::vector<int>().at(1); }'],
    ],
  },
  {
    of: 'Java',
    problem: CASES,
    uploads: [
      ['CE', 'Main.java', JAVA('int n = "a";')],
      ['RE', 'Main.java', JAVA('Integer.parseInt("a");')],
    ],
  },
  {
    of: 'a call',
    problem: { 'problem.yaml': 'call: f', 'testcases/sample/1.in': '1', 'testcases/sample/1.out': '42' },
    uploads: [['RE', 'f.js', "function f() { throw new Error('no'); }"]],
  },
  {
    of: 'a driver',
    problem: { ...CASES, 'driver.ts': "import { f } from 'tiltyard/solution';\nconsole.log(f().length);" },
    uploads: [['RE', 'f.js', 'function f() {}']],
  },
  {
    of: 'a checker',
    problem: { ...CASES, 'checker.ts': "export default () => { throw new Error('no'); };" },
    uploads: [['JE', 'main.js', 'console.log(42)']],
  },
  {
    of: 'node:test',
    problem: {
      'sample/sum.test.js':
        "const { sum } = require('../sum.js');\nrequire('node:test')('adds', () => require('node:assert').equal(sum(1, 2), 3));",
      'sum.js': 'exports.sum = (a, b) => a + b;',
    },
    uploads: [
      ['WA', 'sum.js', 'exports.sum = () => 0;'],
      ['RE', 'sum.js', "exports.sum = () => { throw new Error('no'); };"],
      ['RE', 'sum.js', "require('./go' + 'ne' + process.pid); exports.sum = () => 0;"],
      ['CE', 'sum.js', 'exports.sum = (;'],
    ],
  },
  {
    of: 'unittest',
    problem: {
      'sample/test_adder.py':
        'import unittest\nfrom adder import add\nclass T(unittest.TestCase):\n  def test_adds(self):\n    self.assertEqual(add(1, 2), 3)\n',
      'adder.py': 'def add(a, b):\n  return a + b\n',
    },
    uploads: [
      ['WA', 'adder.py', 'def add(a, b):\n  return 0\n'],
      ['RE', 'adder.py', "import json\ndef add(a, b):\n  return json.loads('{')\n"],
      ['RE', 'adder.py', 'def other():\n  pass\n'],
      ['CE', 'adder.py', 'def add(:'],
    ],
  },
];

test.each(ATTEMPTS)('what a student sees of a failure in $of has no path of the host and no flag', async (attempt) => {
  const folder = folderWith(attempt.problem);
  const harness = await openHarness({ unconfined: true });
  onTestFinished(harness.close);
  const snapshot = await harness.load(folder);
  for (const [verdict, path, content, options] of attempt.uploads) {
    const result = await harness.submit(snapshot, [{ path, content }], options).result;
    const shown = JSON.stringify(studentViewOf({ results: [result] }, { reveal: 'all' }));
    expect(result.verdict, content).toBe(verdict);
    for (const place of [tmpdir(), dirname(process.execPath), ROOT]) expect(shown).not.toContain(place);
    expect(shown).not.toMatch(/[ "'(]\/\w+\/|[ "(]--[a-z]/);
  }
});
