import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsOf } from '../../harness/compile/languages/node/edits.ts';
import { fewestInputs } from '../../harness/harden/cover.ts';
import { shipped } from '../stress/programs.ts';

async function mutantsOf(text, key = 'a.ts') {
  const { edits } = await editsOf(text, key);
  return edits.map((edit) => text.slice(0, edit.from) + edit.text + text.slice(edit.to));
}

test.each([
  ['for (let i = 0; i < n; i++) f();', 'for (let i = 0; i <= n; i++) f();'],
  ['for (let i = 0; i < n; i++) f();', 'for (let i = 1; i < n; i++) f();'],
  ['for (let i = 0; i < n; i++) f();', 'for (let i = 0; i < n - 1; i++) f();'],
  ['for (const x of xs) f(x);', 'for (const x of [...xs].slice(1)) f(x);'],
  ['x = (a + b) % M;', 'x = (a + b);'],
  ['x = Math.min(a, b + 1) * 2;', 'x = (b + 1) * 2;'],
  ['x = 5n - y;', 'x = 6n - y;'],
  ['x = y -0;', 'x = y -(-1);'],
  ['xs.sort((a, b) => a - b);', 'xs.sort();'],
  ['if (seen) continue; else n++;', 'if (seen) ; else n++;'],
  ['if (n === 0) return;', 'if (false) return;'],
  ['x = a ? b : c;', 'x = c;'],
  ['let best = Infinity;', 'let best = 99;'],
  ['const sums = new Float64Array(n);', 'const sums = new Int32Array(n);'],
])('%s becomes %s', async (original, mutant) => {
  expect(await mutantsOf(original)).toContain(mutant);
});

test('comments, strings and types are left alone', async () => {
  const text = "// a < 1\ntype Two = 2;\nlet s: Array<1 | 2> = 'a + 1', t = /1+2/, u = `3 * 4`;";
  expect(await mutantsOf(text)).toEqual([]);
});

test.each(['problems/camelot/reference.ts', 'solutions/knight-moves/accepted/classes.ts'])(
  'every mutant of %s is a different program that parses',
  async (path) => {
    const text = shipped(path);
    const mutants = await mutantsOf(text);
    expect(mutants.length).toBeGreaterThan(50);
    expect(mutants).not.toContain(text);
    for (const mutant of mutants) transformSync(mutant, { loader: 'ts', logLevel: 'silent' });
  },
);

test('code that cannot be parsed is owned up to', async () => {
  expect((await editsOf('let a = 1 +* ) 2;', 'a.js')).isWhole).toBe(false);
});

test('the chosen inputs meet every list, and each was needed when it was chosen', () => {
  const inputs = Array.from({ length: 12 }, (_, length) => ({ input: 'x'.repeat(length) }));
  fc.assert(
    fc.property(fc.array(fc.subarray(inputs, { minLength: 1 })), (lists) => {
      const chosen = fewestInputs(lists);
      for (const list of lists) expect(chosen.some((each) => list.includes(each))).toBe(true);
      for (const [at, each] of chosen.entries())
        expect(
          lists.some(
            (list) => list.find((one) => chosen.slice(0, at).includes(one)) === undefined && list.includes(each),
          ),
        ).toBe(true);
    }),
    { seed: 17 },
  );
});
