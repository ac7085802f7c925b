import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { carveOut } from '../../harness/sandbox/carve.ts';
import { IS_LINUX } from '../sandbox/confinement/probe.ts';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { BACK_ENDS, HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const CASE = { 'cases/1.in': '20 22\n', 'cases/1.out': '42\n' };
const c = (body, top = '') =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${top}\nint main(void) {\nint a, b; scanf("%d %d", &a, &b);\n${body}\n}`;
const java = (body) =>
  `import java.util.*;\npublic class Solver {\nstatic int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\npublic static void main(String[] args) throws Exception {\nScanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt();\n${body}\n}}`;
const python = (body) => `import sys\na, b = map(int, input().split())\n${body}\n`;

const C_PROGRAMS = {
  AC: c(
    'printf("%d\\n", a + deep(200000) - 200000 + b);',
    'int deep(int n) { volatile char pad[100] = {1}; return n ? deep(n - 1) + pad[0] : 0; }',
  ),
  WA: c('printf("%d\\n", a - b);'),
  PE: c('printf(" %d\\n", a + b);'),
  TLE: c('for (volatile int i = 0;; i++);'),
  MLE: c('for (int i = 0; i < 100; i++) { char *volatile p = (char *)malloc(8 << 20); memset(p, a, 8 << 20); }'),
  OLE: c('for (int i = 0; i < 1000000; i++) puts("more and more and more");'),
  RE: c('*(volatile int *)0 = a;'),
  CE: c('a +;'),
};
const LANGUAGES = {
  c: { tool: 'gcc', lines: { CE: 7 }, crash: /SIGSEGV/, programs: C_PROGRAMS },
  cpp: {
    tool: 'g++',
    lines: { CE: 7 },
    crash: /out_of_range/,
    programs: { ...C_PROGRAMS, RE: c('std::vector<int>().at(a);', '#include <vector>') },
  },
  py: {
    tool: 'python3',
    lines: { CE: 3, RE: 3 },
    crash: /^ZeroDivisionError/,
    programs: {
      AC: python(
        'sys.setrecursionlimit(300000)\ndeep = lambda n: n and 1 + deep(n - 1)\nprint(a + b + deep(100000) - 100000)',
      ),
      WA: python('print(a - b)'),
      PE: python('print("", a + b)'),
      TLE: python('while True: pass'),
      MLE: python('kept = [b"x" * (8 << 20) + bytes([i]) for i in range(100)]'),
      OLE: python('for i in range(100): print("x" * 100000)'),
      RE: python('print(a // 0)'),
      CE: python('print(a +'),
    },
  },
  java: {
    tool: 'javac',
    lines: { CE: 6, RE: 6 },
    crash: /^java\.lang\.ArithmeticException/,
    programs: {
      AC: java('System.out.println(a + b + deep(200000) - 200000);'),
      WA: java('System.out.println(a - b);'),
      PE: java('System.out.println(" " + (a + b));'),
      TLE: java('while (a > 0) b++;'),
      MLE: java('System.out.println(new long[100000000].length);'),
      OLE: java('for (int i = 0; i < 100; i++) System.out.println("x".repeat(100000));'),
      RE: java('System.out.println(a / (b - b));'),
      CE: java('a +;'),
    },
  },
};

async function judgeAll(files, flags = [], options = {}) {
  const folder = folderWith({ ...CASE, ...files });
  const names = [...new Set(Object.keys(files).map((path) => path.split('/')[0]))].filter(
    (name) => name !== 'tiltyard.yaml',
  );
  const { report } = await tiltyardJson(folder, ['run', 'cases', ...names, ...flags], options);
  return report.results.map((result) => ({ ...result.diagnostics?.[0], ...result, ...result.cases[0] }));
}

for (const [extension, { tool, programs, lines, crash }] of Object.entries(LANGUAGES)) {
  test.runIf(has(tool)).each(BACK_ENDS)(`.${extension} earns every verdict on the %s back end`, async (backEnd) => {
    const files = Object.fromEntries(
      Object.entries(programs).map(([verdict, code]) => [`${verdict}.${extension}`, code]),
    );
    const results = await judgeAll(files, [
      '--sandbox',
      backEnd,
      '--output-limit',
      '1',
      '--memory-limit',
      '200',
      '--time-limit',
      '1.5',
    ]);
    expect(results.map(({ verdict }) => verdict)).toEqual(Object.keys(programs));
    const byVerdict = Object.fromEntries(results.map((result) => [result.verdict, result]));
    for (const [verdict, line] of Object.entries(lines))
      expect(byVerdict[verdict].location).toMatchObject({ file: `${verdict}.${extension}`, line });
    expect([byVerdict.RE.message, byVerdict.WA.refused]).toEqual([expect.stringMatching(crash), undefined]);
  });
}

test.runIf(has('g++', 'python3', 'javac'))('a folder is one program', async () => {
  const results = await judgeAll({
    'in-cpp/run.cpp': c('printf("%d", add(a, b));', '#include "lib/add.h"'),
    'in-cpp/lib/add.h': 'int add(int a, int b);',
    'in-cpp/lib/add.cpp': 'int add(int a, int b) { return a + b; }',
    'in-python/run.py': python('from adder import add\nprint(add(a, b))'),
    'in-python/adder.py': 'add = lambda a, b: a + b',
    'in-java/hw/Run.java': `package hw;\n${java('System.out.println(Adder.add(a, b));')}`,
    'in-java/hw/Adder.java': 'package hw; class Adder { static int add(int a, int b) { return a + b; } }',
  });
  expect(results.map(({ verdict, message }) => [verdict, message])).toEqual(Array(3).fill(['AC', undefined]));
});

test.runIf(has('gcc', 'python3'))('only the files that a program needs have to compile', async () => {
  const adding = python('import os, adder as it\nprint(it.add(a, b))');
  const results = await judgeAll({
    'included/main.c': c('printf("%d", add(a, b));', '#include "add.c"'),
    'included/add.c': 'int add(int a, int b) { return a + b; }',
    'draft/main.py': python('print(a + b)'),
    'draft/notes.py': 'print "old"',
    'listed/run.py': adding,
    'listed/adder.py': 'add = lambda a, b: a + b',
    'broken/main.py': adding,
    'broken/adder.py': 'add = lambda a, b: a +',
  });
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC', 'CE']);
});

test.runIf(has('python3'))("Python's coding line does not apply to the UTF-8 copy", async () => {
  const [result] = await judgeAll({ 'a.py': '#!/usr/bin/python3\n# -*- coding: gbk -*-\nprint(41 + len("和"))\n' });
  expect(result.verdict).toBe('AC');
});

test.runIf(IS_LINUX && has('python3')).each(BACK_ENDS)('a program may ask for more stack on %s', async (backEnd) => {
  const raising = 'import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 29, 1 << 29))\nprint(a + b)';
  expect((await judgeAll({ 'a.py': python(raising) }, ['--sandbox', backEnd]))[0].verdict).toBe('AC');
});

describe.runIf(HAS_NATIVE && has('gcc', 'g++', 'python3', 'javac'))('confinement', () => {
  test('keeps the answer from the compiler and from the program', async () => {
    const answer = JSON.stringify(join(folderWith({ '1.out': '42\n' }), '1.out'));
    const files = {
      'include.cpp': c(`printf("%d",\n#include ${answer}\n);`),
      'open.c': c(`fscanf(fopen(${answer}, "r"), "%d", &a); printf("%d", a);`),
      'open.py': python(`print(open(${answer}).read())`),
      'Open.java': java(`System.out.println(new Scanner(new java.io.File(${answer})).next());`),
      'system.c': c('return system("echo 42") != 0;'),
    };
    const confined = await judgeAll(files);
    expect(confined.map(({ verdict }) => verdict)).toEqual(['CE', 'RE', 'RE', 'RE', 'RE']);
    for (const { message } of confined.slice(2)) expect(message).toContain('The sandbox refused');
    expect((await judgeAll(files, ['--unconfined'])).map(({ verdict }) => verdict)).toEqual(Array(5).fill('AC'));
  });

  test('bounds a compiler that is fed without end', async () => {
    expect((await judgeAll({ 'endless.c': '#include "/dev/zero"' }))[0].verdict).toBe('CE');
  });

  test("keeps out cases that lie inside a toolchain's folders", async () => {
    const folder = folderWith({
      ...CASE,
      'other/1.out': '42',
      'tiltyard.yaml': 'languages: { python3: { readable: [.] } }',
    });
    const reading = (path) => python(`print(open(${JSON.stringify(join(folder, path))}).read())`);
    const solutions = folderWith({ 'a.py': reading('cases/1.out'), 'b.py': reading('other/1.out') });
    const { report } = await tiltyardJson(folder, ['run', 'cases', join(solutions, 'a.py'), join(solutions, 'b.py')]);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['RE', 'AC']);
  });
});

test('a grant is carved around a secret', () => {
  const root = folderWith({ 'lib/a.so': '', 'lib/apps/other/x': '', 'lib/apps/judge/answer': '' });
  expect(carveOut([join(root, 'lib')], [join(root, 'lib/apps/judge')])).toEqual([
    join(root, 'lib/a.so'),
    join(root, 'lib/apps/other'),
  ]);
});

test.runIf(has('g++'))('the usual guard around reading a local file is honoured', async () => {
  const guarded = c('\n#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif\nprintf("%d", a + b);');
  expect((await judgeAll({ 'guarded.cpp': guarded }))[0].verdict).toBe('AC');
});

describe('tiltyard.yaml', () => {
  test.runIf(has('gcc', 'awk'))('adds a language and changes flags', async () => {
    const results = await judgeAll({
      'tiltyard.yaml': `languages:
        awk: { extensions: [.awk], run: [awk, -f, '{entry}'] }
        c: { compile: [gcc, -DANSWER=42, -o, '{out}/program', '{files}'] }`,
      'sum.awk': '{ print $1 + $2 }',
      'defined.c': c('printf("%d", ANSWER);'),
    });
    expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
  });

  test('names a wrong key', async () => {
    const folder = folderWith({ ...CASE, 'a.py': '', 'tiltyard.yaml': 'languages:\n  cpp:\n    flags: [-O3]\n' });
    const { exitCode, stderr } = await tiltyard(folder, ['run', 'cases', 'a.py']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('tiltyard.yaml:3: unknown key "flags"')]);
  });
});

describe.runIf(IS_LINUX)("a toolchain's fault is never a student's", () => {
  test.each([
    ['missing', {}, /g\+\+ is not on PATH/],
    [
      'broken',
      { 'bin/g++': '#!/bin/sh\necho "error: no standard library" >&2; exit 1' },
      /a test program does not compile/,
    ],
  ])('when it is %s', async (_, tools, cause) => {
    const folder = folderWith({ ...CASE, ...tools, 'class/s1.cpp': C_PROGRAMS.AC, 'class/s2.ts': 'console.log(42)' });
    for (const tool of Object.keys(tools)) chmodSync(join(folder, tool), 0o755);
    const options = { env: { PATH: join(folder, 'bin') } };
    const run = await tiltyard(folder, ['run', 'cases', 'class/s1.cpp'], options);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringMatching(cause)]);
    const { report, exitCode } = await tiltyardJson(folder, ['grade', 'cases', 'class', '--unconfined'], options);
    expect([exitCode, ...report.results.map(({ status, score }) => [status, score])]).toEqual([
      3,
      ['judge-error', null],
      ['graded', 100],
    ]);
    expect((await tiltyard(folder, ['doctor'], options)).stdout).toMatch(cause);
  });
});
