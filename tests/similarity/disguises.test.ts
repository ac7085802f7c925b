import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpFunctions } from '../../bench/made-up-code.ts';
import { similarityRulesOf } from '../../harness/compile/languages/file-facts.ts';
import { ROOT } from '../support/cli.ts';
import { compare, copyOf, fileOf, namesIn, program } from './support.ts';

const kindsOf = async (file, text) => (await similarityRulesOf(file).tokensOf(text, file)).kinds;

test.each(['ts', 'js', 'c', 'cpp', 'py', 'java'])(
  'in .%s, new names, strings, comments, layout, order and files do not hide a copy',
  async (extension) => {
    const functions = madeUpFunctions(1, 4, extension, true);
    const found = await compare({
      s1: { [`main.${extension}`]: program(1, { extension }) },
      s2: { [`main.${extension}`]: program(2, { extension }) },
      s3: {
        [`one.${extension}`]: fileOf(functions.slice(0, 2), extension),
        [`two.${extension}`]: fileOf(functions.slice(2), extension),
      },
    });
    expect([namesIn(found), found.notes]).toEqual([['s1+s3'], []]);
    expect(found.pairs[0].similarity).toBeGreaterThan(0.8);
  },
);

test.each([
  [
    'a.ts',
    'import { x } from "y"; interface P { a: number }\ntype Q = P[]\nexport function f<T>(a?: T, b: Q = []): void { const m = new Map<string, T>(); if (a) { g(b[0]! as any, `a`); } }',
    'b.js',
    'function h(p, q = []) { /* mine */ var seen = new Map()\n if ((p)) k(q[0], "text") }',
  ],
  [
    'a.py',
    'import sys\ndef f(a: int) -> int:\n    """Mine."""\n    b: int = a + 1\n    print(f"{b}")  # shown\n',
    'b.py',
    "def g(x):\n\ty = (x + 1)\n\tprint('y')\n",
  ],
  [
    'a.cpp',
    '#include <vector>\ntypedef long long ll;\nstatic ll f(const std::vector<ll> v) { if (v[0]) { std::cout << "a\\n"; } }',
    'b.cc',
    'using namespace std;\nunsigned int g(vector<int> w) { if (w[0]) cout << "b"; }',
  ],
  [
    'A.java',
    'package p; import java.util.*; public class A { @Override public int f(final int a) throws Exception { if (a > 0) { return a; } } }',
    'B.java',
    'class B { long g(long b) { if (b > 0) return b; } }',
  ],
])('what can be added to %s without changing it does not count', async (file, text, otherFile, otherText) => {
  const kinds = await kindsOf(file, text);
  expect(kinds.length).toBeGreaterThan(10);
  expect(await kindsOf(otherFile, otherText)).toEqual(kinds);
});

test.each([
  ['a.c', ['new', 'this', 'class', 'try', 'длина', '$a']],
  ['a.cpp', ['größe', '長さ']],
  ['A.java', ['to', 'with', 'uses', 'record', 'größe']],
])('in %s every name that the language allows is just a name', async (file, names) => {
  const codeWith = (name) => fileOf([`int f(int ${name}) { g("\\to", ${name}); return ${name} * 2; }`], file.slice(2));
  const kinds = await kindsOf(file, codeWith('x'));
  for (const name of names) expect(await kindsOf(file, codeWith(name)), name).toEqual(kinds);
});

test.each(['a.ts', 'a.c', 'a.py', 'A.java'])('in %s an operator counts', async (file) => {
  expect(await kindsOf(file, 'x = a + b;')).not.toEqual(await kindsOf(file, 'x = a - b;'));
});

test('a copy of TypeScript in JavaScript is found, in a class of two', async () => {
  const found = await compare({ s1: program(1), s2: { 'main.js': copyOf(1, { extension: 'js' }) } });
  expect(namesIn(found)).toEqual(['s1+s2']);
});

test('different solutions to one problem are not listed', async () => {
  const names = ['bfs.ts', 'classes.ts', 'formula-with-corners.mts', 'readline-events.cjs', 'frontier.py', 'table.cpp'];
  const read = (name) => readFileSync(join(ROOT, 'solutions/knight-moves/accepted', name), 'utf8');
  const solutions = Object.fromEntries(names.map((name) => [name, { [name]: read(name) }]));
  expect(namesIn(await compare({ ...solutions, copy: read('bfs.ts') }))).toEqual(['bfs.ts+copy']);
});

test('the matches say which lines of which files are alike', async () => {
  const [first, second, own] = madeUpFunctions(1, 3, 'ts');
  const { pairs } = await compare({
    s1: first + second + own,
    s2: { 'main.ts': `// Mine.\r\n\r\n${second}`, 'helper.ts': first },
  });
  const region = (file, firstLine, lastLine) => ({ file, firstLine, lastLine });
  expect(pairs[0].matches).toEqual([
    [region('main.ts', 1, 10), region('helper.ts', 1, 10)],
    [region('main.ts', 12, 21), region('main.ts', 3, 12)],
  ]);
});

test('however many parts match, few are kept', async () => {
  const { pairs } = await compare({ s1: program(1, { count: 60 }), s2: copyOf(1, { count: 60 }) });
  expect(pairs[0].matches).toHaveLength(30);
});
