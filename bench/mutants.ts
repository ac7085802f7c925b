import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import pMap from 'p-map';
import { builtInLanguageOf } from '../harness/compile/languages/file-facts.ts';
import { HARDEN_DEFAULTS, type HardenReport } from '../harness/model/harden.ts';
import { PYTHON } from './sums.ts';
import { BARE_ENV, CLI, CORES, type Figure, folderWith, tiltyard } from './support.ts';

const CASES = 20;
/** The loop is timed on this many of the mutants, evenly spread. */
const SAMPLE = { 'reference.cpp': 16, 'reference.py': 100 };

/** The longest stretch of the numbers whose sum is at most k, and the longest rising subsequence. */
const FILES = {
  'reference.cpp': `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n; long long k;
  cin >> n >> k;
  vector<int> a(n), tails;
  for (int i = 0; i < n; i++) cin >> a[i];
  long long sum = 0;
  int best = 0;
  for (int right = 0, left = 0; right < n; right++) {
    sum += a[right];
    while (left <= right && sum > k) sum -= a[left++];
    best = max(best, right - left + 1);
  }
  for (int x : a) {
    int low = 0, high = tails.size();
    while (low < high) {
      int middle = (low + high) / 2;
      if (tails[middle] < x) low = middle + 1; else high = middle;
    }
    if (low == (int)tails.size()) tails.push_back(x); else tails[low] = x;
  }
  cout << best << " " << tails.size() << "\\n";
}
`,
  'reference.py': `n, k = map(int, input().split())
a = list(map(int, input().split()))
total = best = left = 0
for right in range(n):
    total += a[right]
    while left <= right and total > k:
        total -= a[left]
        left += 1
    best = max(best, right - left + 1)
tails = []
for x in a:
    low, high = 0, len(tails)
    while low < high:
        middle = (low + high) // 2
        if tails[middle] < x:
            low = middle + 1
        else:
            high = middle
    if low == len(tails):
        tails.append(x)
    else:
        tails[low] = x
print(best, len(tails))
`,
};

const generatorOf = (cases: number): string => `import { defineGenerator } from 'tiltyard/authoring';
const make = (random, n) => n + ' ' + random.int(1, 60) + '\\n' + Array.from({ length: n }, () => random.int(1, 20)).join(' ') + '\\n';
export default defineGenerator({
  cases: Object.fromEntries(Array.from({ length: ${cases} }, (_, at) => ['main/' + (1000 + at), (random) => make(random, 1 + (at % 40))])),
  random: (random) => make(random, random.count(1, 40)),
});`;

async function problemWith(reference: keyof typeof FILES, cases: number): Promise<string> {
  const problem = folderWith({ 'problem.yaml': '', [reference]: FILES[reference], 'generator.ts': generatorOf(cases) });
  await execa('node', [CLI, 'generate', problem], BARE_ENV);
  return problem;
}

/** The loop does the same work: each mutant runs until its first wrong answer, on the cases and as many more inputs. */
async function loopRate(reference: keyof typeof FILES): Promise<number> {
  const [text, problem] = [FILES[reference], await problemWith(reference, CASES + HARDEN_DEFAULTS.runs)];
  const { edits = [] } = (await builtInLanguageOf(reference)?.mutationsOf?.(text, reference)) ?? {};
  const sample = edits.filter((_, at) => at % Math.ceil(edits.length / SAMPLE[reference]) === 0);
  const [build, run] = reference.endsWith('.py') ? ['true', `${PYTHON} $1`] : ['g++ -O2 -w -o $1.bin $1', '$1.bin'];
  const script = `${build} && for input in testcases/main/*.in; do timeout 0.2 ${run} < $input | cmp -s - \${input%in}out || break; done`;
  const started = performance.now();
  const tryOne = async (edit: (typeof edits)[number], at: number): Promise<void> => {
    const file = join(problem, `${at}.${reference}`);
    writeFileSync(file, text.slice(0, edit.from) + edit.text + text.slice(edit.to));
    await execa('bash', ['--norc', '-c', script, 'loop', file], { ...BARE_ENV, cwd: problem, reject: false });
  };
  await pMap(sample, tryOne, { concurrency: CORES });
  return (1000 * sample.length) / (performance.now() - started);
}

export async function mutants(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const reference of ['reference.cpp', 'reference.py'] as const) {
    const { ms, report } = await tiltyard<HardenReport>(['harden', await problemWith(reference, CASES)]);
    const [ours, loop] = [report.mutantsPerSecond, await loopRate(reference)];
    figures.push({
      what: `Mutants of ${reference} a second, against a loop that compiles and runs each`,
      measured: `${(ours / loop).toFixed(1)} × (${ours} against ${loop.toFixed(1)}; ${((1000 * report.mutants.total) / ms).toFixed(1)} over the whole command)`,
      target: 'at least 5 ×',
      isMet: ours >= 5 * loop,
    });
  }
  return figures;
}
