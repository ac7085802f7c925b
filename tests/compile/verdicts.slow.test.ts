import { expect, test } from 'vitest';
import { BACK_ENDS } from '../support/native.ts';
import { has } from '../support/tools.ts';
import { C_PROGRAMS, c, java, judgeAll, python } from './support.ts';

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
    const verdicts = results.map(({ verdict, message }) => (verdict === 'JE' ? message : verdict));
    expect(verdicts).toEqual(Object.keys(programs));
    const byVerdict = Object.fromEntries(results.map((result) => [result.verdict, result]));
    for (const [verdict, line] of Object.entries(lines))
      expect(byVerdict[verdict].location).toMatchObject({ file: `${verdict}.${extension}`, line });
    expect([byVerdict.RE.message, byVerdict.WA.refused]).toEqual([expect.stringMatching(crash), undefined]);
  });
}

test('a class keeps its name in a program of several files', async () => {
  const [{ verdict }] = await judgeAll({
    'p/shape.ts': 'export class Shape { static count = 0; constructor() { Shape.count++; } }\nexport class Node {}',
    'p/list.ts': 'export class Node {}',
    'p/main.ts': `import * as shapes from './shape'; import * as lists from './list';
      const names = [new shapes.Shape(), new shapes.Node(), new lists.Node()].map((each) => each.constructor.name).join();
      console.log(names === 'Shape,Node,Node' ? 42 : names);`,
  });
  expect(verdict).toBe('AC');
});
