import { expect, test } from 'vitest';
import { c, classOf, gradeAll, gradeIn, js, py } from '../support/class.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const FORK = "require('child_process').execFileSync(process.execPath, ['--stack-size=9999', __filename]);";
const MISTAKES = {
  node: [
    ['a.js', 'Deno.readTextFileSync(0);', 'RE', 'no Deno'],
    ['a.ts', 'Bun.stdin.text();', 'RE', 'no Bun'],
    ['a.js', FORK, 'RE', 'deep already'],
    ['a.ts', 'function main() {\n  console.log(1);\n', 'CE', 'bracket is still open'],
    ['a.js', js('(a + b + 1e-9).toFixed(9)'), 'WA', 'nearly right'],
    ['a.js', js('(a + b).toFixed(2)'), 'WA', 'written in another way'],
    ['a.js', js('a + b', "console.log('Two numbers, please:');"), 'WA', 'prompt'],
  ],
  python3: [
    ['a.py', py().replace('input()', 'input("Enter a and b: ")'), 'WA', 'Call input() with no text'],
    ['a.py', 'print((1)', 'CE', 'bracket is still open'],
    ['a.py', 'open("input.txt")', 'RE', 'sys.stdin'],
    ['a.py', 'def main():\n    print(sum(map(int, input().split())))', 'WA', 'printed nothing'],
    ['a.py', py('[a + b]'), 'WA', undefined],
  ],
  'g++': [
    ['a.cpp', '#include <conio.h>', 'CE', 'Windows'],
    ['a.cpp', '#include "mine.h"', 'CE', 'no header mine.h'],
    ['a.cpp', 'int main() { std::vector<int> v; }', 'CE', 'include its header'],
    ['a.cpp', '#include <cstdio>\nint main() { char s[9]; gets(s); }', 'CE', 'gets was removed'],
    ['a.cpp', 'void main() {}', 'CE', 'int main'],
    ['a.c', '#include <stdio.h>\nvoid  main() { printf("3\\n"); }', 'RE', 'int main'],
    ['a.c', 'int main() {\n', 'CE', 'bracket is still open'],
    ['a.c', c('(freopen("out.txt", "w", stdout), a + b)'), 'WA', 'freopen'],
    ['a.c', c('a - b', '#ifndef ONLINE_JUDGE\nvoid f(void) { freopen("in", "r", stdin); }\n#endif'), 'WA', undefined],
  ],
  javac: [['A.java', 'class A {\n', 'CE', 'bracket is still open']],
};

for (const [tool, mistakes] of Object.entries(MISTAKES)) {
  test.runIf(HAS_NATIVE && (tool === 'node' || has(tool)))(
    `a usual mistake gets the one hint that fits, with ${tool}`,
    async () => {
      const students = Object.fromEntries(mistakes.map(([name, code], index) => [`s${index}`, { [name]: code }]));
      const results = Object.values(await gradeIn(classOf(students, { 'sum/1.in': '1 2', 'sum/1.out': '3' })));
      const hintsOf = ({ diagnostics, cases }) => (diagnostics ?? cases).flatMap(({ hints = [] }) => hints);
      expect(results.map((result) => [result.verdict, hintsOf(result)])).toEqual(
        mistakes.map(([, , verdict, hint]) => [verdict, hint ? [expect.stringContaining(hint)] : []]),
      );
    },
  );
}

test.runIf(HAS_NATIVE && has('gcc'))('a compiler that one of our limits stops says which', async () => {
  const results = await gradeAll({
    memory: { 'a.c': '#include "/dev/zero"' },
    output: { 'a.c': `char big[1 << 27] = {1};\n${c('big[a]')}` },
  });
  expect(Object.values(results).map(({ diagnostics }) => diagnostics[0].message)).toEqual([
    'Compiling went over its limit of 2048 MiB of memory.',
    'Compiling went over its limit of 64 MiB of output.',
  ]);
});

test('a full stop after a whole number does not make it a fraction that is nearly right', async () => {
  const cases = { 'sum/1.in': '', 'sum/1.out': 'Born in 2020.', 'sum/2.in': 'x', 'sum/2.out': 'Born in 2018.001' };
  const folder = classOf({ s01: { 'a.js': "console.log('Born in 2018.')" }, s02: { 'a.js': '' } }, cases);
  const { s01 } = await gradeIn(folder, { unconfined: true });
  expect(s01.cases.map(({ hints }) => hints)).toEqual([[], [expect.stringContaining('nearly right')]]);
});
