// Correct programs, as they are really handed in. Each must get full marks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { c, classOf, gradeAll, gradeIn, java, js, py, shortOfFull } from '../support/class.ts';
import { folderWith, tiltyardJson } from '../support/cli.ts';
import { BACK_ENDS, HAS_NATIVE } from '../support/native.ts';
import { TIMED } from '../support/package.ts';
import { has } from '../support/tools.ts';

const expectFullMarks = async (students) => {
  const results = await gradeAll(students);
  expect([Object.keys(results).length, shortOfFull(results)]).toEqual([Object.keys(students).length, []]);
  return results;
};
const ADD_TS = 'export const add = (a: number, b: number) => a + b;';
const ADD_C = 'int add(int a, int b) { return a + b; }';
const ADD_PY = 'def add(a, b): return a + b';
const USES_ADD = c('add(a, b)', 'int add(int, int);');

describe.runIf(HAS_NATIVE)('in a class', () => {
  test('TypeScript and JavaScript', async () => {
    const { tests, subpath } = await expectFullMarks({
      tests: {
        'sum.js': js(),
        'test.js': "require('./sum')",
        'sum-spec.js': '1',
        '__tests__/index.js': '1',
        'checks.js': "require('node:test')",
        'jest.config.js': '1',
      },
      built: { 'src/app.ts': js(), 'dist/index.js': js('0'), 'coverage/prettify.js': '1' },
      start: {
        'a.js': js('0'),
        'b.js': js(),
        'package.json': '{ "main": "a.js", "scripts": { "start": "node --stack-size=9 b.js" } }',
      },
      compiled: { 'src/cli.ts': js(), 'src/old.ts': js('0'), 'package.json': '\ufeff{ "main": "dist/cli.js" }' },
      alias: {
        'src/main.ts': js('add(a, b) + zero', "import { add } from '@/lib/add'; import { zero } from 'zero';"),
        ...{
          'src/lib/add.ts': ADD_TS,
          'src/zero.ts': 'export const zero = 0;',
          'tsconfig.json': '{ "extends": "./tsconfig.base", }',
        },
        'tsconfig.base.json': '{ // paths\n "compilerOptions": { "baseUrl": "src", "paths": { "@/*": ["*"] } } }',
      },
      words: {
        'main.js': js(
          'add(a, b) + `require.main`.length - 12 + /import.meta.url/.source.length - 15',
          "const { add } = require('./add');",
        ),
        'add.js': 'exports.add = (a, b) => a + b + `module.parent`.length - 13;',
      },
      data: {
        'src/main.js': js(
          "a + b + +fs.readFileSync('data/zero.dat') + require('./lib/one')() - 1",
          "const fs = require('fs');",
        ),
        'data/zero.dat': '0',
        'src/lib/one.js': "module.exports = () => +require('fs').readFileSync(__dirname + '/one.txt');",
        'src/lib/one.txt': '1',
      },
      'data-by-url': {
        'main.mjs': js('a + b + zero', "import { zero } from './lib/zero.mjs';"),
        'lib/zero.mjs':
          "import fs from 'fs'; export const zero = +fs.readFileSync(new URL('table.csv', import.meta.url));",
        'lib/table.csv': '0',
      },
      computed: {
        'main.js': js("require(require('path').join(__dirname, 'add'))(a, b)"),
        'add.js': 'module.exports = (a, b) => a + b;',
      },
      'library-manifest': {
        'main.js': js("require('./lib')(a, b)"),
        'lib/package.json': '{ "main": "add.js" }',
        'lib/add.js': "if (require.main === module) console.log('trial'); module.exports = (a, b) => a + b;",
      },
      subpath: {
        'main.js': js("require('#add')(a, b)"),
        'add.js': "require.main.require('path'); module.exports = (a, b) => a + b;",
        'package.json': '{ "imports": { "#add": "./add.js" } }',
      },
      'empty-typescript': { 'sum.js': js(), 'sum.ts': '' },
      'letter-case': { 'Main.TS': js('add(a, b)', "import { add } from './Lib/Add';"), 'lib/add.ts': ADD_TS },
      'unused-require': { 'main.js': js('a + b', "function debug() {\n  require('./gone');\n}") },
      'stale-input': {
        'main.js': js().replace('(0,', "(require('fs').existsSync('mine.txt') ? 'mine.txt' : 0,"),
        'mine.txt': '1 2',
      },
      'online-judge': { 'main.js': js('process.env.ONLINE_JUDGE && a + b') },
    });
    expect(subpath.setAside).toBeUndefined();
    expect(tests.notes).toEqual([
      "Set aside: __tests__/index.js, checks.js, sum-spec.js, test.js (a test); jest.config.js (a tool's file).",
    ]);
  });

  test.runIf(has('python3'))('Python', async () => {
    const environment = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`env/lib/site/m${n}.py`, '']));
    const guarded = `${ADD_PY}\nif __name__ == '__main__': print(add(*map(int, input().split())))`;
    await expectFullMarks({
      tests: {
        'adder.py': guarded,
        'test_adder.py': 'from adder import add',
        'adder_test.py': '1',
        'check.py': 'import unittest, adder',
        'setup.py': '1',
      },
      environment: { 'sum.py': py(), 'env/pyvenv.cfg': '', 'env/bin/main.py': '1', ...environment },
      'own-environment': { 'sum.py': py(), 'pyvenv.cfg': '', 'Scripts/main.py': '1' },
      'from-root': {
        'app/main.py': py('add(a, b)', 'from app.maths.adding import add'),
        'app/maths/adding.py': ADD_PY,
      },
      relative: {
        'app/__main__.py': py('add(a, b)', 'from .adding import (add)'),
        'app/adding.py': ADD_PY,
        'app/__init__.py': '',
      },
      'on-the-path': {
        'main.py': py('add(a, b)', "import sys\nsys.path.append('lib')\nfrom adding import add"),
        'lib/adding.py': ADD_PY,
      },
      'standard-name': { 'src/main.py': py('a + b', 'from random import seed'), 'random.py': 'print(4)' },
      'in-out': { 'out/main.py': py(), 'notes.py': 'x = 1' },
      'lazy-draft': { 'main.py': py('a + b', 'def unused():\n  import draft'), 'draft.py': 'print "old"' },
      wrapper: { 'main.py': guarded, 'try.py': 'import main\nprint(main.add(1, 1))' },
      declared: {
        'main.py': Buffer.from(py('a + b + len("\xe9\xe8") - 2 + ord("\x80") - 8364', '# coding: cp1252'), 'latin1'),
      },
      undeclared: { 'main.py': Buffer.from(py('a + b', 'x = 1 # caf\xe9\ny = "\xe9"'), 'latin1') },
      utf16: { 'main.py': Buffer.from(`\ufeff${py()}`, 'utf16le') },
      'stale-input': {
        'main.py': py('a + b', "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')"),
        'input.txt': '1 2',
      },
      'online-judge': { 'main.py': py("os.environ['ONLINE_JUDGE'] and a + b", 'import os') },
    });
  });

  test.runIf(has('gcc', 'g++', 'ar'))('C and C++', async () => {
    const { drafts } = await expectFullMarks({
      comment: { 'main.c': USES_ADD, 'add.c': `// for main()\nconst char *s = "int main()";\n${ADD_C}` },
      folders: {
        'src/sum.c': c('add(a, b)', '#include "add.h"'),
        'include/add.h': 'int add(int, int);',
        'lib/add.c': ADD_C,
        'build/CMakeFiles/id.c': 'int main() {}',
      },
      'unbalanced-if': {
        'sum.c': c('add(a, b)', 'int add(int, int);\n#ifdef X\nint f(int a) {\n#else\nint f(long a) {\n#endif\n}'),
        'add.c': ADD_C,
      },
      'main-in-header': { 'sum.c': '#include "all.h"', 'all.h': USES_ADD, 'add.c': ADD_C },
      'header-comment': {
        'main.c': c('add(a, b)', '#include "all.h"'),
        'all.h': '#define A 1 /* a long\n remark */\n#include "add.h"',
        'include/add.h': ADD_C,
      },
      'after-a-table': {
        'sum.c': c('add(a, b) + zeros[a]', `int add(int, int), zeros[] = {${'0,'.repeat(150_000)}};`),
        'add.c': ADD_C,
        'hello.c': 'int main() {}',
      },
      'in-debug': { 'Debug/sum.c': USES_ADD, 'add.c': ADD_C },
      'own-main': { 'main.c': USES_ADD, 'add.c': `${ADD_C}\nint main(void) { return add(1, 1) != 2; }` },
      drafts: {
        'main.c': c('add(a, b)', '#include "add.h"'),
        'add.h': 'int add(int, int);',
        'add.c': ADD_C,
        'a-old.c': ADD_C.replace('+', '-'),
        'broken.c': 'int f( {',
      },
      'any-extension': {
        'main.cpp': c('add(a, b) + zero()', '#include "Add.TPP"\nint zero();'),
        'add.tpp': '#include "parts/body.inc"',
        'parts/body.inc': ADD_C,
        'zero.cpp': 'int zero() { return 0; }',
      },
      'include-and-link': {
        'main.cpp': c('add(a, b) + zero()', '#include "add.cpp"\nextern "C" int zero();'),
        'add.cpp': ADD_C,
        'zero.c': 'int zero(void) { int new = 0; return new; }',
      },
      'own-bytes': { 'main.c': Buffer.from(c('a + b + (int)sizeof "\xe9" - 2'), 'latin1') },
      wide: {
        'main.c': c(
          '(setlocale(LC_ALL, ""), a + b + (int)mbstowcs(0, "ë", 0) - 1)',
          '#include <locale.h>\n#include <stdlib.h>',
        ),
      },
      'main-thread': {
        'main.c': `${c('(usleep(100000), a + b)', '#include <pthread.h>\n#include <unistd.h>').replace('int main(void)', 'void *work(void *_)')}int main(void) { pthread_t t; pthread_create(&t, 0, work, 0); pthread_exit(0); }`,
      },
    });
    expect(drafts.setAside.map(({ path }) => path)).toEqual(['a-old.c', 'broken.c']);
  });

  test.runIf(has('javac'))('Java', async () => {
    const util = (more = '') => `public class Util { public static int add(int a, int b) { return a + b; } ${more} }`;
    await expectFullMarks({
      misnamed: { 'hw (1).java': `\ufeff/* public class Wrong */ ${java('a + b', '  final public class Sum')}` },
      maven: {
        'src/main/java/app/App.java': java('util.Util.add(a, b)', 'package app; public class App'),
        'src/main/java/util/Util.java': `package util; ${util('public static void main(String[] args) {}')}`,
        'src/test/java/app/AppCheck.java': 'import org.junit.Test; class AppCheck {}',
      },
      drafts: {
        'Main.java': java('Extra.add(a, b)'),
        'Draft.java': 'class Draft {',
        'Other.java': `${java('0', 'class Other')}${util().replace('public class Util', 'class Extra')}`,
      },
      'online-judge': {
        'Main.java': Buffer.from(
          `// caf\xe9\n${java('System.getProperty("ONLINE_JUDGE") == null ? 0 : a + b')}`,
          'latin1',
        ),
      },
      garbage: {
        'Main.java': java().replace(
          'var in',
          'var kept = new int[100][]; for (int i = 0; i < 1000; i++) kept[i % 100] = new int[250000]; var in',
        ),
      },
      'one-array': { 'Main.java': java('a + b + (new byte[150 << 20])[a]') },
    });
  });

  test.runIf(has('gcc', 'python3'))("no file's name is syntax to a tool, or makes a student unreadable", async () => {
    const names = ['a=b', '-o', '@args', 'a*b', 'q?x#y', 'a:1:b', 'say "hi"', "it's $(x)", '100%', 'a\nb'];
    const students = Object.fromEntries(
      names.flatMap((name, n) => [
        [`js${n}`, { [`${name}.js`]: js() }],
        [`c${n}`, { [`${name}.c`]: c() }],
      ]),
    );
    const folder = classOf({ ...students, bytes: { 'main.py': py() }, folder: { 'a=b/main.js': js() } });
    const latin1 = (name) => Buffer.concat([Buffer.from(join(folder, 'class/')), Buffer.from(name, 'latin1')]);
    writeFileSync(latin1('\xe9l\xe8ve.py'), py());
    writeFileSync(latin1('bytes/r\xe9sum\xe9.py'), '1');
    const results = await gradeIn(folder);
    expect([shortOfFull(results), 'élève' in results]).toEqual([[], true]);
  });

  test('nothing in a project leads outside it', async () => {
    const outside = folderWith({ 'add.ts': ADD_TS, 'answer.txt': '3' });
    const aliased = (target) => ({
      'main.ts': js('add(a, b)', "import { add } from 'add';"),
      'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { add: [target] } } }),
    });
    const results = await gradeAll({
      absolute: aliased(join(outside, 'add.ts')),
      neighbour: aliased('../right/add.ts'),
      right: { 'main.ts': js(), 'add.ts': ADD_TS },
      start: { 'main.js': js('0'), 'package.json': '{ "main": "../right/main.ts" }' },
      reading: { 'main.js': js(`+require('fs').readFileSync(${JSON.stringify(join(outside, 'answer.txt'))})`) },
    });
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['CE', 'CE', 'RE', 'AC', 'WA']);
  });
});

test('a solution that lies among the cases gets no answer as data', async () => {
  const peeking =
    "const fs = require('fs'); console.log(['secret/1.out', 'key.txt'].flatMap((name) => [name, __dirname + '/' + name]).some(fs.existsSync));";
  const folder = folderWith({ 'secret/1.in': '', 'secret/1.out': 'false', 'key.txt': 'false', 'main.js': peeking });
  expect(
    (await tiltyardJson(folder, ['run', '.', 'main.js', '.'])).report.results.map(({ verdict, setAside }) => [
      verdict,
      setAside,
    ]),
  ).toEqual(Array(2).fill(['AC', undefined]));
});

test("a package's submission cannot import an answer", async () => {
  const folder = folderWith({
    ...{ 'p/problem.yaml': TIMED, 'p/data/secret/1.in': '', 'p/data/secret/1.ans': '3', 'p/data/secret/key.json': '3' },
    'p/submissions/accepted/peek/main.js': "console.log(require('../../../data/secret/key.json'));",
  });
  const { report } = await tiltyardJson(folder, ['run', 'p', 'p/submissions/accepted/peek']);
  expect(report.results[0].verdict).toBe('CE');
});

test('a package that is missing is CE wherever it is required, unless the program does without', async () => {
  const lacking = {
    top: "const _ = require('lodash');",
    indented: "  const _ = require('lodash');",
    called: "function main() {\n  require('lodash');\n}\nmain();",
  };
  const students = Object.entries({ ...lacking, guarded: "if (process.env.LOCAL) require('lodash');" }).map(
    ([id, top]) => [id, { 'a.js': js('a + b', top) }],
  );
  expect(await gradeAll(Object.fromEntries(students), { unconfined: true })).toMatchObject({
    ...{ top: { verdict: 'CE' }, indented: { verdict: 'CE' }, guarded: { verdict: 'AC' } },
    called: { verdict: 'CE', diagnostics: [{ location: { file: 'a.js', line: 2 } }] },
  });
});

test.runIf(has('gcc', 'python3', 'mkfifo')).each(BACK_ENDS)(
  '%s: reopening /dev/stdout keeps what was printed',
  async (sandbox) => {
    const students = {
      c: {
        'a.c':
          '#include <stdio.h>\nint main(void) { printf("4"); fflush(stdout); freopen("/dev/stdout", "w", stdout); printf("2"); }',
      },
      py: { 'a.py': "for part in '42':\n  with open('/dev/stdout', 'w') as out: out.write(part)" },
      js: { 'a.js': "const fs = require('fs'); fs.writeSync(1, '4'); fs.createWriteStream('/dev/stdout').end('2');" },
      promises: {
        'a.js': "const fs = require('fs'); fs.writeSync(1, '4'); fs.promises.writeFile('/dev/stdout', '2');",
      },
      flood: { 'a.py': "out = open('/dev/stdout', 'w')\nfor _ in range(9999): out.write('x' * 9999)" },
    };
    const folder = classOf(students, { 'sum/1.in': '', 'sum/1.out': '42' });
    const results = await gradeIn(folder, { sandbox, unconfined: sandbox === 'portable', outputMiB: 1 });
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'OLE', 'AC', 'AC', 'AC']);
  },
);
