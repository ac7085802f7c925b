import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { sha256 } from '../../harness/system/files.ts';
import { folderWith, tiltyard, under, writeFiles } from '../support/cli.ts';
import { problemXml, source } from '../support/polygon.ts';
import { filesUnder } from '../support/workspace.ts';

const READ = "const fs = require('fs'), n = Number(fs.readFileSync(0, 'utf8'));";
const DOUBLE = `${READ} console.log(2 * n);`;
const ECHO = "console.log(process.argv.slice(2).join(' '));";

const textOf = (folder, path) => readFileSync(join(folder, 'p', path), 'utf8');

async function expectRun(folder, args, exitCode, words, options = {}) {
  const run = await tiltyard(folder, args, options);
  expect(`${run.stdout}\n${run.stderr}`).toMatch(words);
  expect(run.exitCode).toBe(exitCode);
}

describe('a Polygon script', () => {
  const several = (name) => `cmd="many" from-file="${name}"`;
  const xml = (command) =>
    problemXml({
      tests: ['sample="true"', `cmd="${command}"`, several('3'), several('x.txt')],
      assets: `<solutions><solution tag="main">${source('solutions/main.js')}</solution></solutions>`,
      rest: `<files><executables>${['gen', 'many'].map((name) => `<executable>${source(`files/${name}.js`)}</executable>`).join('')}</executables></files>`,
    });
  const standard = (changes = {}) =>
    folderWith(
      under('p', {
        'problem.xml': xml('gen 7'),
        'tests/01': '1\r\n',
        'files/gen.js': ECHO,
        'files/many.js':
          "const fs = require('fs'); fs.writeFileSync('03', '30\\n'); fs.writeFileSync('x.txt', '40\\n');",
        'solutions/main.js': DOUBLE,
        ...changes,
      }),
    );

  test('is asked for, checked, run, and run again when it changes', async () => {
    const folder = standard();
    await expectRun(folder, ['run', 'p', 'p/solutions/main.js'], 2, 'Run "tiltyard generate p"');
    await expectRun(folder, ['generate', 'p', '--check'], 2, 'tests/02 is missing');
    expect(existsSync(join(folder, 'p/tests/02'))).toBe(false);
    await expectRun(folder, ['generate', 'p'], 0, '3 generated cases, 1 hand-written: 7 files updated');
    expect(['01.a', '02.a', '03.a', '04.a'].map((name) => textOf(folder, `tests/${name}`)).join('')).toBe(
      '2\n14\n60\n80\n',
    );
    await expectRun(folder, ['verify', 'p'], 0, '4/4 cases');
    writeFiles(folder, { 'p/problem.xml': xml('gen 8') });
    await expectRun(folder, ['generate', 'p'], 0, '2 files updated');
    await expectRun(folder, ['generate', 'p', '--check'], 0, 'up to date');
  });

  test.each(['tests/02', 'tests/01.a'])("never replaces a person's %s", async (path) => {
    const folder = standard({ [path]: '99\n' });
    const before = filesUnder(folder);
    await expectRun(folder, ['generate', 'p'], 2, `did not write: p/${path}.`);
    expect(filesUnder(folder)).toEqual(before);
  });

  test('names a generator that fails, with its arguments', async () => {
    const folder = standard({ 'files/gen.js': 'process.exit(3);' });
    await expectRun(folder, ['generate', 'p'], 2, /failed on \S+02 \(gen.js 7\)/);
  });

  test('writes nothing through a link that leaves the package', async () => {
    const [folder, outside] = [
      standard({ 'problem.xml': xml('gen 7').replace('tests/%02d.a', 'out/%02d.a') }),
      folderWith(),
    ];
    symlinkSync(outside, join(folder, 'p/out'));
    await expectRun(folder, ['generate', 'p'], 2, 'leads out of the package');
    expect(filesUnder(outside)).toEqual({});
  });
});

describe('generators.yaml', () => {
  const RULES = `solution: /submissions/accepted/a.js
data:
  secret:
    include: [one]
    data:
      - run: { generate: 'gen.js {count}', count: 9..=10 }
      - '': gen.js {seed}
      - both: both.js {name}
      - kept: { copy: manual/k }
  sample:
    data:
      - one: { in: '1', match: '\\A1$' }
`;
  const bapc = (rules = RULES, changes = {}) =>
    folderWith(
      under('p', {
        'problem.yaml': 'name: Double\n',
        'problem_statement/problem.en.tex': 'Double it.',
        'generators/generators.yaml': rules,
        'generators/gen.js': ECHO,
        'generators/both.js': "require('fs').writeFileSync(process.argv[2] + '.ans', '10\\n'); console.log(5);",
        'generators/manual/k.in': '6\n',
        'input_validators/v.js': `${READ} process.exit(n > 0 ? 42 : 43);`,
        'submissions/accepted/a.js': DOUBLE,
        ...changes,
      }),
    );

  test("makes BAPCtools' names and seeds, and removes only its own cases", async () => {
    const folder = bapc(RULES, { 'data/secret/mine.in': '2\n', 'data/secret/mine.ans': '4\n' });
    await expectRun(folder, ['verify', 'p'], 2, 'Run "tiltyard generate p"');
    await expectRun(folder, ['generate', 'p'], 0, '7 generated cases, 1 hand-written');
    const inputs = () => Object.entries(filesUnder(join(folder, 'p/data'))).filter(([path]) => path.endsWith('.in'));
    expect(Object.fromEntries(inputs())).toEqual({
      'sample/1-one.in': '1\n',
      'secret/1-one.in': '1\n',
      'secret/2-run-09.in': '9\n',
      'secret/3-run-10.in': '10\n',
      'secret/4.in': '57743739\n',
      'secret/5-both.in': '5\n',
      'secret/6-kept.in': '6\n',
      'secret/mine.in': '2\n',
    });
    await expectRun(folder, ['run', 'p', 'p/submissions/accepted/a.js', '--time-limit', '20'], 0, '8/8');
    writeFiles(folder, { 'p/generators/generators.yaml': RULES.replace(/.*kept.*\n/, '') });
    await expectRun(folder, ['generate', 'p'], 0, '6 generated cases, 1 hand-written: 2 files updated');
    expect(inputs()).toHaveLength(7);
  });

  test.each([
    ['gen.js 0', 'secret/a is invalid'],
    ['none.js', 'none.js, which does not exist'],
    ['{ in: 1 }', 'generators.yaml:1: in of secret/a is not text'],
    ["{ generate: gen.js 5, match: '^6' }", 'does not match'],
    ['../../outside.js', 'leads out of the package'],
  ])('refuses %s', async (rule, words) => {
    const folder = bapc(`data: { secret: { data: { a: ${rule} } } }`);
    await expectRun(folder, ['generate', 'p'], 2, words);
    expect(existsSync(join(folder, 'p/data'))).toBe(false);
  });

  test.runIf(which.sync('gcc', { nothrow: true }))(
    'a validator that is linked in as a generator can tell by its path',
    async () => {
      const folder = bapc('data: { secret: { data: { a: both.c 7 } } }', {
        'input_validators/both.c': `#include <stdio.h>\n#include <string.h>
        int main(int count, char **args) { return strstr(args[0], "generators") ? puts(args[1]) < 0 : 42; }`,
      });
      symlinkSync('../input_validators/both.c', join(folder, 'p/generators/both.c'));
      await expectRun(folder, ['generate', 'p'], 0, '1 generated case');
      expect(filesUnder(join(folder, 'p/data'))).toEqual({ 'secret/a.in': '7\n', 'secret/a.ans': '14\n' });
    },
  );

  test('a .ctd validator is given to the checktestdata on PATH', async () => {
    const folder = bapc('data: { secret: { data: { a: gen.js 5 } } }', { 'input_validators/v.ctd': 'INT(1,4)' });
    writeFiles(folder, { 'bin/checktestdata': '#!/bin/sh\ngrep -q EOF "$1" || { cat "$1" -; exit 1; }\n' });
    chmodSync(join(folder, 'bin/checktestdata'), 0o755);
    const env = { PATH: join(folder, 'bin') + delimiter + process.env.PATH };
    await expectRun(folder, ['generate', 'p'], 2, 'v.ctd ended with 1, not 0: INT(1,4)5', { env });
  });
});

describe.skipIf(!which.sync('g++', { nothrow: true }))('a Library Checker problem', () => {
  const printing = (value) => `int main() { long long n; scanf("%lld", &n); printf("%lld\\n", ${value}); }`;
  const CASES = {
    'example_00.in': '1\n',
    'example_00.out': '2\n',
    'big_00.in': '1000000000000000001\n',
    'big_00.out': '2000000000000000002\n',
  };
  const hashes = (cases) =>
    JSON.stringify(Object.fromEntries(Object.entries(cases).map(([name, text]) => [name, sha256(text)])));

  test('is held to its hashes, and to what it expects of its solutions', async () => {
    const folder = folderWith({
      'common/testlib.h': '',
      'common/shared.h': '#include <cstdio>\n#include <cstdlib>\n',
      ...under('p', {
        'info.toml': `title = 'Double'\ntimelimit = 10.0\nchecker = 'checker.js'\nverifier = 'verifier.js'
          tests = [{ name = 'example.in', number = 1 }, { name = 'big.cpp', number = 1 }]
          solutions = [{ name = 'wa.cpp', expect = 'WA' }]
          [params]\nMOST = 1_000_000_000_000_000_001`,
        'hash.json': hashes({ ...CASES, 'big_00.out': '' }),
        'checker.js':
          "const [a, b] = process.argv.slice(3).map((f) => require('fs').readFileSync(f, 'utf8')); process.exit(a === b ? 0 : 1);",
        'verifier.js': `${READ} process.exit(n > 0 ? 0 : 1);`,
        'task.md': '@{lang.en}\nUp to @{param.MOST}.\n@{lang.ja}\nまで\n@{lang.end}\nGo on.\n',
        'gen/example_00.in': '1\n',
        'gen/big.cpp':
          '#include "shared.h"\n#include "../params.h"\nint main(int, char** v) { printf("%lld\\n", MOST + atoi(v[1])); }',
        'sol/correct.cpp': `#include "shared.h"\n${printing('2 * n')}`,
        'sol/wa.cpp': `#include "shared.h"\n${printing('n + 1')}`,
      }),
    });
    await expectRun(folder, ['verify', 'p'], 2, 'Run "tiltyard generate p"');
    await expectRun(folder, ['generate', 'p'], 2, 'differs from p/hash.json in p/out/big_00.out,');
    writeFiles(folder, { 'p/hash.json': hashes(CASES) });
    await expectRun(folder, ['generate', 'p'], 0, '2 generated cases');
    await expectRun(folder, ['verify', 'p'], 0, '2 of 2 solutions');
    await expectRun(folder, ['show', 'p'], 0, /Up to 1000000000000000001\.\s+Go on/);
    rmSync(join(folder, 'p/out/big_00.out'));
    await expectRun(folder, ['run', 'p', 'p/sol/correct.cpp'], 2, 'lacks p/out/big_00.out');
  });
});
