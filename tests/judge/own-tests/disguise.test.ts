import { runInNewContext } from 'node:vm';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { sourceFile, textOf } from '../../../harness/compile/source.ts';
import { disguised } from '../../../harness/judge/own-tests/disguise.ts';
import { has } from '../../support/tools.ts';

/** The right version, beside one in which `telling` stands for 41. */
async function disguise(key, text, seed = 1) {
  const [right, faulty] = [text, text.replace('41', 'telling')].map((each) => [sourceFile(key, each)]);
  return textOf((await disguised(right, { right, faulty: [faulty] }, seed))[0]);
}

test('a script does the same in disguise, and each of its functions holds what other versions have', async () => {
  const script = `const add = a => b => ({ sum: a + b })
    class Base { constructor(n) { this.n = n } }
    class Odd extends Base { constructor() { super(41) } get text() { return "\\\\ '\`" } }
    function isStrict() { 'use strict'; return this === undefined }
    function count() { let n = 0
      outer: for (;;) { switch (n++) { case 2: { break outer } } }
      return n }
    JSON.stringify([add(1)(new Odd().n), new Odd().text, isStrict(), count()])`;
  const text = await disguise('a.js', script);
  expect(runInNewContext(text)).toBe(runInNewContext(script));
  for (const name of ['add', 'Odd', 'count']) expect(runInNewContext(`${text}String(${name})`)).toContain('telling');
  expect(await disguise('a.js', script)).toBe(text);
  expect(await disguise('a.js', script, 2)).not.toBe(text);
});

test.runIf(has('python3'))('so does Python, whose docstrings stay', async () => {
  const program = `class A:
\t"""About A."""
\t@staticmethod
\tdef f(): a = 41; return a
def g(n):
    "About g."
    global z
    # A comment.
    if n: return "\\\\ é"
    else:
        yield (1,
  2)
print(A.__doc__, g.__doc__, A.f(), list(g(0)))`;
  const text = await disguise('a.py', program);
  const run = async (code) => (await execa('python3', ['-c', code])).stdout;
  expect(await run(text)).toBe(await run(program));
  expect(text.slice(text.indexOf('\ndef g'), text.indexOf('global z'))).toContain('telling');
});

test("Java's methods hold it too", async () => {
  const text = await disguise('A.java', 'class A {\n int f() { int a = 0; return a; }\n int g() { return 41; } }');
  expect(text.slice(0, text.indexOf('int a = 0'))).toContain('telling');
});

test.each([
  ['a.js', 'function f(n) {\n  if (n) throw new Error("no\\n"); /* odd */\n  return 1;\n}\n'],
  ['a.py', 'def f(n):\n    if n: raise Error("no\\n")\n    return 1\n'],
])("a function in %s holds another version's line as it is written, on lines of its own", async (key, text) => {
  const [, line] = text.split('\n');
  const [right, faulty] = [text, text.replace(`${line}\n`, '')].map((each) => [sourceFile(key, each)]);
  const bodyOf = async (seed) =>
    textOf((await disguised(faulty, { right, faulty: [faulty] }, seed))[0]).split('return 1')[0];
  const bodies = await Promise.all([1, 2, 3, 4, 5].map(bodyOf));
  expect(bodies[0]).toContain(`\n${line.replace(' /* odd */', '')}`);
  expect(new Set(bodies.map((body) => body.split('\n').length)).size).toBeGreaterThan(1);
});
