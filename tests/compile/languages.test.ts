import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { carveOut } from '../../harness/sandbox/carve.ts';
import { IS_LINUX } from '../sandbox/confinement/probe.ts';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { BACK_ENDS, HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';
import { C_PROGRAMS, CASE, c, java, judgeAll, python } from './support.ts';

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
