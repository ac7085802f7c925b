// A program is made of the files that it needs, and of no others.
import { describe, expect, test } from 'vitest';
import { c, classOf, gradeAll, gradeIn, js, py, shortOfFull } from '../support/class.ts';
import { folderWith, tiltyardJson } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const ADD = 'int add(int a, int b) { return a + b; }';
const USES_ADD = c('add(a, b)', 'int add(int, int);');
const SILENT_PRINTF = 'int printf(const char *format, ...) { return 0; }';

describe.runIf(HAS_NATIVE && has('gcc', 'g++', 'ar'))('the linker', () => {
  test('takes no file that the program can do without', async () => {
    const results = await gradeAll({
      alone: { 'main.c': c(), 'lab2.c': SILENT_PRINTF },
      helped: { 'main.c': USES_ADD, 'add.c': ADD, 'a.c': SILENT_PRINTF },
      noisy: {
        'main.cpp': USES_ADD,
        'add.cpp': ADD,
        'a.cpp': '#include <cstdio>\nstatic int greeting = puts("hello");',
      },
      registered: {
        'main.cpp': c('operation()(a, b)', '#include "op.h"'),
        'op.h': 'inline auto &operation() { static int (*it)(int, int); return it; }',
        'add.cpp': `#include <cstdlib>\n#include "op.h"\n${ADD}\nstatic auto done = operation() = getenv("NO") ? nullptr : add;`,
      },
      pointed: {
        'main.c': c('sum(a, b)', 'int nice(int, int); int (*sum)(int, int) = nice;'),
        'impl.c': ADD.replace('add', 'nice'),
      },
      undeclared: { 'main.c': c('nice(a, b)'), 'impl.c': ADD.replace('add', 'nice') },
      variable: { 'main.c': c('a + b + daylight - 5', 'extern int daylight;'), 'impl.c': 'int daylight = 5;' },
      // The system has a function of this name too.
      own: {
        'main.c': c('nice(a, b)', '#include "sums.h"'),
        'sums.h': 'int nice(int, int);',
        'impl.c': ADD.replace('add', 'nice'),
      },
    });
    expect(shortOfFull(results)).toEqual([]);
    expect(results.helped.setAside).toEqual([{ path: 'a.c', reason: 'not used by the program' }]);
    expect(results.own.setAside).toBeUndefined();
  });

  test("follows a course's own name for the program", async () => {
    const folder = folderWith({
      ...{ 'cases/1.in': '1 2', 'cases/1.out': '3', 'mine/main.c': USES_ADD, 'mine/add.c': ADD },
      'tiltyard.yaml': 'languages: { c: { compile: [gcc, -o, "{out}/a.out", "{files}"], run: ["{out}/a.out"] } }',
    });
    expect((await tiltyardJson(folder, ['run', 'cases', 'mine'])).report.results[0].verdict).toBe('AC');
  });

  test('lets no neighbour put a wrong program right', async () => {
    const folder = folderWith({
      ...{ '1.in': '', '1.out': '0.3333333333' },
      'main.cpp': '#include <iostream>\nint main() { std::cout << 1.0 / 3; }',
      'snippets.cpp': '#include <iostream>\nstatic auto old = std::cout.precision(10);',
    });
    const { report } = await tiltyardJson(folder, ['run', 'main.cpp']);
    expect(report.results[0].verdict).toBe('WA');
  });

  test('does not guess between two versions of a helper, and reports the error of one that is needed', async () => {
    const { two, broken } = await gradeAll({
      two: { 'main.c': USES_ADD, 'first.c': ADD.replace('+', '-'), 'second.c': ADD },
      broken: { 'main.c': USES_ADD, 'add.c': ADD.replace(';', '') },
    });
    expect([two.score, two.diagnostics[0].message]).toEqual([null, expect.stringMatching(/^first.c.*second.c define/)]);
    expect(broken).toMatchObject({ verdict: 'CE', diagnostics: [{ location: { file: 'add.c' } }] });
  });
});

test('a start script does not beat a main.js', async () => {
  const student = (main) => ({
    ...{ 'main.js': main, 'server.js': js('0') },
    'package.json': '{ "scripts": { "start": "node server.js" } }',
  });
  const folder = classOf({ both: student(js()), inert: student('1') }, { 'sum/1.in': '1 2', 'sum/1.out': '3' });
  const { both, inert } = await gradeIn(folder, { unconfined: true });
  expect(both).toMatchObject({ score: null, candidates: ['main.js', 'server.js'] });
  expect(inert).toMatchObject({ score: null, candidates: ['main.js', 'server.js'] });
});

test.runIf(HAS_NATIVE && has('python3'))('Python that is not UTF-8 runs, wherever the odd byte is', async () => {
  const saved = (text) => Buffer.from(text, 'latin1');
  const results = await gradeAll({
    comment: { 'main.py': saved(py('a + b', '# Gr\xf6\xdfe')) },
    misdeclared: { 'main.py': saved(py('a + b', '# coding: utf-8\n# Gr\xf6\xdfe')) },
    lazy: {
      'main.py': py('a + b + size() - 1', 'def size():\n  import word\n  return len(word.w)'),
      'word.py': saved('w = "\xf6"'),
    },
  });
  expect(shortOfFull(results)).toEqual([]);
});

test.each([false, true])('a const enum that is only declared has its values (typecheck: %s)', async (typecheck) => {
  const main = (value, top = '') =>
    `${top}\nimport { readFileSync } from 'node:fs';\nconst [a, b] = readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b + ${value} - 3);`;
  const body = 'const enum Op { One = 1, Three = One | 2 }';
  const students = {
    global: { 'main.ts': main('Op.Three'), 'types.d.ts': `declare ${body}` },
    imported: { 'main.ts': main('Op.Three', "import { Op } from './types';"), 'types.d.ts': `export ${body}` },
    inline: { 'main.ts': main('Op.Three', `declare ${body}`) },
    module: { 'main.ts': main('Op.Three', "import { Op } from './ops';"), 'ops.ts': `export declare ${body}` },
    nested: { 'main.ts': main('A.B.Op.Three'), 'types.d.ts': `declare namespace A.B { ${body} }` },
    augmented: { 'main.ts': main('Op.Three'), 'types.d.ts': `declare global { ${body} }\nexport {};` },
  };
  expect(shortOfFull(await gradeAll(students, { unconfined: true, typecheck }))).toEqual([]);
});
