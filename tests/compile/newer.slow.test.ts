// What this machine lacks is no student's zero, and an ordinary mistake still is.
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { newerNodeFor } from '../../harness/compile/languages/node/newer.ts';
import { judgeAll, problemWith } from '../calling/support.ts';
import { c, classOf, gradeIn, java, js, py } from '../support/class.ts';
import { CLI } from '../support/cli.ts';
import { spin } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { given, has } from '../support/tools.ts';

const ONE_CASE = { 'sum/1.in': '1 2', 'sum/1.out': '3' };
const isVersion = (tool, version) =>
  has(tool) && given(version.test(execaSync(tool, ['--version']).stdout), `${tool} ${version}`);

/** Each is a file, its code, and its verdict or else what the reason for having no score says. */
async function expectOutcomes(programs, files = {}, options = {}) {
  const students = Object.fromEntries(programs.map(([name, code], at) => [`s${at + 10}`, { [name]: code }]));
  const results = Object.values(await gradeIn(classOf(students, { ...ONE_CASE, ...files }), options));
  const outcomeOf = ({ score, verdict, diagnostics, cases }) =>
    score === null ? (diagnostics ?? cases)[0].message : verdict;
  expect(results.map(outcomeOf)).toEqual(
    programs.map(([, , outcome]) => (typeof outcome === 'string' ? outcome : expect.stringMatching(outcome))),
  );
}

describe.runIf(HAS_NATIVE && isVersion('node', /^v20\./))('on Node 20', () => {
  test('a newer built-in names the Node that it needs', () =>
    expectOutcomes([
      ['a.ts', js('Object.groupBy([a + b], () => 0)[0][0]'), /Object.groupBy, which Node 22 has/],
      ['a.js', js('[...new Set([a + b]).union(new Set())][0]'), /Set.prototype.union, which Node 22/],
      ['a.js', js('[a + b].values().map(Number).next().value'), /Iterator.prototype.map, which Node 22/],
      ['a.js', js('groupBy([a + b], () => 0).get(0)[0]', 'const { groupBy } = Map;'), /Map.groupBy/],
      ['a.js', js('a + b', "require('node:sqlite');"), /node:sqlite, which Node 22/],
      ['a.mjs', js('a + b', "import { globSync } from 'fs';\nawait globSync('*');"), /globSync, which Node 22/],
      ['a.js', js('a + b', '/(?i:a)b/.test("");'), /regular expression, which Node 24/],
      ['a.js', "try { RegExp.escape('3'); } catch (error) { console.log(error.message); }", /escape, which Node 24/],
      ['a.js', js('new Sets().union(a, b)', 'class Sets {}'), 'RE'],
      ['a.js', js("'12'.map(Number)"), 'RE'],
      ['a.js', js('Object.groupby(a)'), 'RE'],
      ['a.js', js('new Set().union() + a.union()', 'Set.prototype.union ??= () => 0;'), 'RE'],
      ['a.js', js('Object.groupBy ? 0 : a + b'), 'AC'],
    ]));

  test('so does one under --typecheck, or in a function that is called', async () => {
    await expectOutcomes(
      [['a.ts', 'console.log(Object.groupBy([3], () => 0)[0]);', /Node 22/]],
      {},
      { typecheck: true },
    );
    const folder = problemWith('call: count', { 1: ['[1, 1]', '1'] });
    const results = await judgeAll(folder, { 'a.js': 'const count = (all) => new Set(all).union(new Set()).size;' });
    expect(results['a.js']).toMatchObject({ verdict: 'JE', message: expect.stringContaining('Node 22') });
  });

  test("an error's text is enough where it names the owner", () => {
    expect(newerNodeFor('TypeError: Array.fromAsync is not a function')).toEqual({
      message: 'It uses Array.fromAsync, which Node 22 has, but this machine has Node 20.',
      fix: 'Judge it with Node 22 or later.',
    });
    expect(newerNodeFor('TypeError: list.toArray is not a function')?.probe).toBeTypeOf('function');
    expect(newerNodeFor('TypeError: list.psuh is not a function')).toBeUndefined();
  });
});

test.runIf(HAS_NATIVE && isVersion('python3', /^Python 3\.11\./))('on Python 3.11', () =>
  expectOutcomes([
    ['a.py', '('.repeat(100_000), 'CE'],
    ['a.py', py('f"{d["s"] + b}"').replace('print', 'd = {"s": a}\nprint'), /syntax \(a.py:4\), which Python 3.12 has/],
    ['a.py', py('a + b', 'type N = int'), /Python 3.12/],
    ['a.py', py('a + b', 'def same[T](x: T): pass'), /Python 3.12/],
    ['a.py', py('a + b', 'from itertools import batched'), /itertools.batched, which Python 3.12/],
    ['a.py', py('batched([], 1)', 'from itertools import *'), /itertools.batched/],
    ['a.py', py('math.sumprod([a, b], [1, 1])', 'import math'), /math.sumprod/],
    ['a.py', py('a.is_integer()'), /int.is_integer/],
    ['a.py', py('"33".replace("3", "", count=1)'), /str.replace\(count=\), which Python 3.13/],
    ['a.py', py('a + b', 'class Node:\n  def next(self) -> Node: pass'), /Python 3.14/],
    ['a.py', py('a + b', 'type N = int\nif a'), 'CE'],
    ['a.py', py('a + b', 'try: pass\nexcept ValueError, e: pass'), 'CE'],
    ['a.py', 'print "3"', 'CE'],
    ['a.py', py('a + b', 'from itertools import bached'), 'RE'],
    ['a.py', py('batched'), 'RE'],
    ['a.py', py('Queue().shutdown()', 'class Queue: pass'), 'RE'],
  ]),
);

test.runIf(HAS_NATIVE && isVersion('javac', /^javac 17\./))('on Java 17', () =>
  expectOutcomes([
    ['Main.java', java('java.util.List.of(a + b).getFirst()'), /List.getFirst, which Java 21 has/],
    ['Main.java', java('switch ((Object) a) { case Integer n -> n + b; default -> 0; }'), /switch, which Java 21/],
    ['Main.java', `record P(int x) {}\n${java('(Object) new P(a) instanceof P(int x) ? x + b : 0')}`, /record pattern/],
    ['Main.java', 'void main() { IO.println(3); }', /Java 25/],
    ['Main.java', 'class Main { void main() { System.out.println(3); } }', /main method, which Java 25/],
    ['Main.java', `class List {}\n${java('new List().getFirst()')}`, 'CE'],
    ['Main.java', `${java()}}`, 'CE'],
  ]),
);

describe.runIf(HAS_NATIVE && isVersion('g++', /^g\+\+ \(.*\) 12\./))('on GCC 12', () => {
  const contains = c('std::string("a").contains("a") * 3', '#include <string>');

  test('a later standard or library is named', () =>
    expectOutcomes([
      ['a.cpp', '#include <format>\nint main() {}', /format, which GCC 13 has/],
      ['a.cpp', '#include <print>\nint main() {}', /C\+\+23's print, which GCC 14 has/],
      ['a.cpp', contains, /only as C\+\+23.*-std=gnu\+\+2b/],
      ['a.c', c('a + b + no', 'bool no = false;'), /C23's bool/],
      ['a.cpp', c('print(a)'), 'CE'],
      ['a.c', c('a +'), 'CE'],
    ]));

  test.each([
    ['-std=gnu++2b', 'AC'],
    ['-std=c++17', 'CE'],
  ])('a course that declares %s gets that', async (flag, verdict) => {
    const settings = { languages: { cpp: { compile: ['g++', flag, '-o', '{out}/program', '{files}'] } } };
    await expectOutcomes([['a.cpp', contains, verdict]], { 'tiltyard.yaml': JSON.stringify(settings) });
  });
});

test.runIf(HAS_NATIVE)('an allowed package that loads, and then cannot work here', () => {
  const parts = {
    'package.json': '{ "name": "aid", "version": "1.0.0" }',
    'index.js': `exports.ask = () => require('fs').openSync('/dev/tty', 'r');
      exports.shell = () => require('child_process').execSync('true');
      exports.lazy = () => require('undeclared');
      exports.check = () => { throw new TypeError('Expected a number'); };`,
    'late.mjs': 'await 0;',
  };
  const files = Object.fromEntries(Object.entries(parts).map(([name, text]) => [`node_modules/aid/${name}`, text]));
  const using = (call) => js('a + b', `require('aid').${call};`);
  return expectOutcomes(
    [
      ...['ask()', 'shell()', 'lazy()'].map((call) => ['a.js', using(call), /^The package aid cannot work here/]),
      ['a.js', js('a + b', "require('aid/late.mjs');"), /^The package aid cannot work here/],
      ['a.js', using('check()'), 'RE'],
      ['a.js', using("ask; require('child_process').execSync('true')"), 'RE'],
    ],
    files,
    { packages: ['aid'] },
  );
});

test.runIf(HAS_NATIVE)('a package that takes longer to load than the time limit', () => {
  const files = {
    'node_modules/slow/package.json': '{ "name": "slow", "version": "1.0.0" }',
    'node_modules/slow/index.js': spin(1200),
  };
  const programs = [['a.js', js('a + b', "require('slow');"), /^Loading the package slow takes/]];
  return expectOutcomes(programs, files, { packages: ['slow'], timeMs: 500 });
});

test.runIf(HAS_NATIVE && has('gcc'))('a stack that the machine caps', async () => {
  const folder = classOf(
    {
      js: { 'a.js': js('down(200000) + a + b', 'const down = (n) => n && 0 * down(n - 1);') },
      c: {
        'a.c': c(
          'down(200000) + a + b',
          'int down(int n) { volatile char pad[100] = {0}; return n ? down(n - 1) + pad[0] : 0; }',
        ),
      },
      null: { 'a.c': c('*(volatile int *)0') },
    },
    ONE_CASE,
  );
  const words = [process.execPath, CLI, 'grade', './sum', 'class', '--json'];
  const scoresUnder = (limit) => {
    const { stdout } = execaSync('sh', ['-c', `${limit}; exec "$@"`, 'sh', ...words], { cwd: folder, reject: false });
    return JSON.parse(stdout).results.map(({ score }) => score);
  };
  expect(scoresUnder('ulimit -s 8192')).toEqual([null, null, 0]);
  expect(scoresUnder('true')).toEqual([100, 100, 0]);
});
