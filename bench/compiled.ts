// Compiled programs start in a fraction of a millisecond, so nothing hides what judging them costs.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { StressReport } from '../harness/model/stress.ts';
import { timeAccepted } from './cases.ts';
import { BARE_ENV, CORES, type Figure, folderWith, ratioFigure, sideBySide, tiltyard } from './support.ts';

const CASE_COUNT = 500;
const INPUTS = { c: 3000, python: 600 };

const SUM_C = `#include <stdio.h>
int main(void) { long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b); }\n`;
const GENERATOR_C = `#include <stdio.h>
#include <stdlib.h>
int main(int count, char **args) { srand(atoi(args[1])); printf("%d %d\\n", rand() % 1000, rand() % 1000); }\n`;
const GENERATOR_PY = `import random, sys
random.seed(int(sys.argv[1]))
print(random.randint(0, 999), random.randint(0, 999))\n`;
const SUM_CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> terms(2);
  for (auto &term : terms) cin >> term;
  sort(terms.begin(), terms.end());
  cout << accumulate(terms.begin(), terms.end(), 0LL) << "\\n";
}\n`;

async function timed(cwd: string, command: string, args: string[], input?: string): Promise<number> {
  return (await execa(command, args, { ...BARE_ENV, cwd, input })).durationMs;
}

export async function compiledCases(): Promise<Figure[]> {
  const names = Array.from({ length: CASE_COUNT }, (_, index) => index);
  const files = names.flatMap((index) => [
    [`cases/${index}.in`, `${index} 1\n`],
    [`cases/${index}.out`, `${index + 1}\n`],
  ]);
  const cwd = folderWith({ ...Object.fromEntries(files), 'sum.c': SUM_C });
  await timed(cwd, 'gcc', ['-O2', '-w', '-o', 'sum', 'sum.c']);
  const loop = ['-P', `${CORES}`, '-n1', 'sh', '-c', 'exec ./sum <cases/$0.in >/dev/null'];
  const { bare, ours } = await sideBySide(11, {
    bare: () => timed(cwd, 'xargs', loop, names.join('\n')),
    ours: () => timeAccepted([join(cwd, 'cases'), join(cwd, 'sum.c')]),
  });
  return [ratioFigure(`${CASE_COUNT} small cases in C, against a bare xargs loop`, ours, bare, 2)];
}

async function againstBashLoop(
  generator: string,
  command: string,
  count: number,
): Promise<{ bare: number; ours: number }> {
  const cwd = folderWith({ 'mine.c': SUM_C, 'brute.c': `${SUM_C}\n`, 'gen.c': GENERATOR_C, 'gen.py': GENERATOR_PY });
  for (const name of ['mine', 'brute', 'gen']) await timed(cwd, 'gcc', ['-O2', '-w', '-o', name, `${name}.c`]);
  const round = `${command} $seed >$0.in && ./mine <$0.in >$0.out && ./brute <$0.in >$0.ans && cmp -s $0.out $0.ans || exit 1`;
  const loop = `for ((seed = $0; seed < ${count}; seed += ${CORES})); do ${round}; done`;
  const [mine, brute, gen] = ['mine.c', 'brute.c', generator].map((name) => join(cwd, name)) as [
    string,
    string,
    string,
  ];
  const hunt = ['stress', mine, '--against', brute, '--generator', gen, '--seed', '1', '--runs', `${count}`];
  return sideBySide(3, {
    bare: async () =>
      Math.max(
        ...(await Promise.all(Array.from({ length: CORES }, (_, core) => timed(cwd, 'bash', ['-c', loop, `${core}`])))),
      ),
    async ours() {
      const { ms, report } = await tiltyard<StressReport>(hunt);
      if (report.runs !== count || !report.sandbox.confined) throw new Error(`Expected ${count} inputs, confined.`);
      return ms;
    },
  });
}

export async function compiledStress(): Promise<Figure[]> {
  const { bare, ours } = await againstBashLoop('gen.c', './gen', INPUTS.c);
  return [ratioFigure(`Stress on ${INPUTS.c} inputs in C, against a bash loop on each core`, ours, bare, 1)];
}

export async function pythonStress(): Promise<Figure[]> {
  // A version manager's shim would slow the loop down.
  const { stdout: python } = await execa('python3', ['-c', 'import sys; print(sys.executable)'], BARE_ENV);
  const { bare, ours } = await againstBashLoop('gen.py', `'${python}' gen.py`, INPUTS.python);
  return [ratioFigure(`The same on ${INPUTS.python} inputs from a Python generator`, ours, bare, 0.25)];
}

export async function editedCpp(): Promise<Figure[]> {
  const cwd = folderWith({ 'cases/1.in': '1 2\n', 'cases/1.out': '3\n', 'sum.cpp': SUM_CPP });
  const { bare, ours } = await sideBySide(7, {
    bare: () => timed(cwd, 'g++', ['-O2', '-std=gnu++20', '-o', 'sum', 'sum.cpp']),
    ours() {
      appendFileSync(join(cwd, 'sum.cpp'), `// ${Date.now()}\n`);
      return timeAccepted([join(cwd, 'cases'), join(cwd, 'sum.cpp')]);
    },
  });
  return [ratioFigure('One case after an edit, in C++ with <bits/stdc++.h>, against g++ alone', ours, bare, 0.45)];
}
