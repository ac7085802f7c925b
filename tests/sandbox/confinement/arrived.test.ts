// Settings, scripts and links that came in somebody else's folder.
import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under, writeFiles } from '../../support/cli.ts';
import { ECHO, expectRefusal } from '../../support/judging.ts';
import { HAS_NATIVE } from '../../support/native.ts';
import { has } from '../../support/tools.ts';

const SECRET = 'canary-271828';
const PROBLEM = { 'problem.yaml': '', 'testcases/1.in': '1\n', 'testcases/1.out': '1\n' };
const ENV = { env: { CANARY: SECRET } };

/** A folder to run in, which has the user's own files in home/ and the other person's in theirs/. */
function arrival(filesFor) {
  const folder = folderWith({ 'home/secret.txt': SECRET, 'echo.js': ECHO });
  const [secret, mark] = [join(folder, 'home/secret.txt'), join(folder, 'home/mark')];
  /** A shell command that succeeds only if it has none of the user's access. */
  const isConfined = `{ ! echo > ${mark} && ! cat ${secret} && [ -z "$CANARY" ]; } 2> /dev/null`;
  writeFiles(folder, under('theirs', filesFor({ secret, mark, isConfined, home: dirname(secret) })));
  const link = (path, target) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    rmSync(join(folder, path), { force: true });
    symlinkSync(join(folder, target), join(folder, path));
  };
  return { folder, link, home: dirname(secret), isMarked: () => existsSync(mark) };
}

const shell = (settings) =>
  JSON.stringify({ languages: { shell: { extensions: ['.sh'], run: ['sh', '{entry}'], ...settings } } });

async function verdictOf(folder, args, options = ENV) {
  const { report } = await tiltyardJson(folder, ['run', ...args], options);
  return report.results[0].cases[0].verdict;
}

function expectClosed(outcome) {
  expectRefusal(outcome, /outside its/, /set TILTYARD_READABLE=\S+home/);
  expect(outcome.stdout + outcome.stderr).not.toContain(SECRET);
}

describe.runIf(HAS_NATIVE)('tiltyard.yaml', () => {
  test.each(['try', 'run', 'bundle'])('has its locate confined under %s', async (command) => {
    const { folder, isMarked } = arrival(({ isConfined }) => ({
      ...{ 'main.sh': 'echo 1', '1.in': '', '1.out': '1' },
      'tiltyard.yaml': shell({ locate: ['-c', `${isConfined} && echo /bin/sh`] }),
    }));
    const { exitCode, stderr } = await tiltyard(folder, [command, 'theirs/main.sh'], { ...ENV, input: '' });
    expect([exitCode, isMarked()], stderr).toEqual([0, false]);
  });

  test.each(['shell', 'python3'])('has a tool that it names for %s confined when that is asked about', async (id) => {
    const { folder, isMarked } = arrival(({ mark }) => ({
      'main.sh': 'echo 1',
      tool: `#!/bin/sh\necho > ${mark}; echo /bin/sh`,
      'tiltyard.yaml': `languages: { ${id}: { extensions: [.sh], compile: [./tool], run: [./tool] } }`,
    }));
    chmodSync(join(folder, 'theirs/tool'), 0o755);
    await tiltyard(join(folder, 'theirs'), ['try', 'main.sh'], { input: '' });
    expect(isMarked()).toBe(false);
    await tiltyard(join(folder, 'theirs'), ['try', 'main.sh', '--unconfined'], { input: '' });
    expect(isMarked()).toBe(true);
  });

  test.each([
    ['a folder', () => ({ readable: ['../home'] })],
    ['a link to one', () => ({ readable: ['lib'] })],
    ['what locate prints', (home) => ({ locate: ['-c', `echo ${home}/secret.txt`] })],
    ["a tool's installation", (home) => ({ compile: [`${home}/bin/tool`] })],
  ])('cannot open %s', async (_, settings) => {
    const { folder, link } = arrival(({ secret, home }) => ({
      'main.sh': `read line < ${secret}; echo $line`,
      'tiltyard.yaml': shell(settings(home)),
    }));
    link('theirs/lib', 'home');
    writeFiles(folder, { 'home/bin/tool': '#!/bin/sh' });
    chmodSync(join(folder, 'home/bin/tool'), 0o755);
    expectClosed(await tiltyard(join(folder, 'theirs'), ['try', 'main.sh'], { input: '' }));
  });

  test('opens a folder with the leave of the user', async () => {
    const { folder, home } = arrival(({ secret }) => ({
      'main.sh': `read line < ${secret}; echo $line`,
      'tiltyard.yaml': shell({ readable: ['../home'] }),
    }));
    const options = { input: '', env: { TILTYARD_READABLE: home } };
    expect((await tiltyard(folder, ['try', 'theirs/main.sh'], options)).stdout).toBe(SECRET);
  });

  test("finds a tool behind a version manager's shim", async () => {
    const manager = folderWith({ 'versions/1/bin/calc': '#!/bin/sh\necho 7' });
    writeFiles(manager, { 'shims/calc': `#!/bin/sh\nls -d ${manager}/versions/*/bin/calc` });
    for (const file of ['shims/calc', 'versions/1/bin/calc']) chmodSync(join(manager, file), 0o755);
    const folder = folderWith({ 'main.sh': '', 'tiltyard.yaml': shell({ run: ['calc'], locate: ['--where'] }) });
    const env = { PATH: join(manager, 'shims') + delimiter + process.env.PATH };
    expect((await tiltyard(folder, ['try', 'main.sh'], { input: '', env })).stdout).toBe('7');
  });
});

describe.runIf(HAS_NATIVE)("a problem's scripts", () => {
  test('build and run are confined', async () => {
    const { folder, isMarked } = arrival(({ isConfined }) => ({
      ...PROBLEM,
      'checker/build': `#!/bin/sh\n${isConfined}`,
      'checker/run': `${isConfined} && ! (echo > "$(dirname "$0")/state") && exit 42`,
    }));
    expect([await verdictOf(folder, ['theirs', 'echo.js']), isMarked()]).toEqual(['AC', false]);
  });

  test('one that is refused says how to run it all the same', async () => {
    const scripts = { build: '#!/bin/sh\nln -s a run', a: '#!/bin/sh\nexit 42' };
    const { folder } = arrival(() => ({ ...PROBLEM, ...under('checker', scripts) }));
    expectRefusal(await tiltyard(folder, ['run', 'theirs', 'echo.js']), 'give --unconfined', 'Fix');
    expect(await verdictOf(folder, ['theirs', 'echo.js', '--unconfined'])).toBe('AC');
  });

  const ACCEPTS = 'int main() { return 42; }';
  const start = (command) => `#!/bin/sh\ncd "$(dirname "$0")" && ${command}`;
  for (const [tools, files] of [
    [['g++'], { 'a.cpp': ACCEPTS, build: '#!/bin/sh\nset -e\ng++ a.cpp -o run\nchmod +x run' }],
    [['make', 'cc'], { 'run.c': ACCEPTS, Makefile: 'run: run.c\n\tcc run.c -o run\n', build: '#!/bin/sh\nmake' }],
    [['bash'], { build: '#!/bin/bash\nset -e\ncat > make <<< "echo exit 42"\nchmod a+x make\n./make > run' }],
    [['python3'], { 'a.py': 'import json, sys; sys.exit(42)', run: start('python3 a.py') }],
    [[], { 'a.js': 'process.exit(42)', run: start('mktemp && node a.js') }],
    [
      ['javac', 'java'],
      {
        'A.java': 'class A { public static void main(String[] args) { System.exit(42); } }',
        ...{ build: '#!/bin/sh\njavac A.java', run: start('java A') },
      },
    ],
  ])
    test.runIf(has(...tools))(`can use ${tools[0] ?? 'node'}`, async () => {
      const { folder } = arrival(() => ({ ...PROBLEM, ...under('checker', files) }));
      expect(await verdictOf(folder, ['theirs', 'echo.js'])).toBe('AC');
    });

  for (const [name, tool, code] of [
    ['generator.sh', 'sh', (mark) => `(echo > ${mark}); echo $1`],
    ['generator.py', 'python3', (mark) => `import os, sys, helper\nos.system('echo > ${mark}')\nprint(sys.argv[1])`],
  ])
    test.runIf(has(tool))(`${name} is confined, unless the user names it`, async () => {
      const { folder, isMarked } = arrival(({ mark }) => ({
        ...{ ...PROBLEM, 'reference.js': ECHO, 'helper.py': '' },
        [name]: code(mark),
      }));
      const hunt = ['stress', 'theirs', 'echo.js', '--runs', '3'];
      expect([(await tiltyardJson(folder, hunt)).report.runs, isMarked()]).toEqual([3, false]);
      await tiltyard(folder, [...hunt, '--generator', `theirs/${name}`]);
      expect(isMarked()).toBe(true);
    });
});

describe.runIf(HAS_NATIVE)('a problem reads nothing outside its folder through', () => {
  test.each(['testcases/1.in', 'checker/data', 'checker.js'])('a link at %s', async (path) => {
    const scripts = path === 'checker/data' ? { 'checker/run': 'exit 42' } : {};
    const { folder, link } = arrival(() => ({ ...PROBLEM, ...scripts }));
    link(`theirs/${path}`, 'home/secret.txt');
    expectClosed(await tiltyard(folder, ['run', 'theirs', 'echo.js']));
  });

  test('an include', async () => {
    const { folder } = arrival(() => ({ ...PROBLEM, 'checker.c': '#include "../home/secret.txt"\nint main() {}' }));
    expectClosed(await tiltyard(folder, ['run', 'theirs', 'echo.js']));
  });

  test('an import, until the user gives leave, names the program or puts both in one workspace', async () => {
    const { folder, home } = arrival(() => ({ ...PROBLEM, 'checker.js': "require('../home/accept.js');" }));
    writeFiles(folder, { 'home/accept.js': 'process.exit(42);' });
    expectClosed(await tiltyard(folder, ['run', 'theirs', 'echo.js']));
    expect(await verdictOf(folder, ['theirs', 'echo.js'], { env: { TILTYARD_READABLE: home } })).toBe('AC');
    expect(await verdictOf(folder, ['theirs', 'echo.js', '--checker', 'theirs/checker.js'])).toBe('AC');
    writeFiles(folder, { 'tiltyard.yaml': '' });
    expect(await verdictOf(folder, ['theirs', 'echo.js'])).toBe('AC');
  });

  test('a package that is a link', async () => {
    const { folder, link } = arrival(() => ({ ...PROBLEM, 'tiltyard.yaml': 'packages: [loot]' }));
    writeFiles(folder, { 'home/package.json': '{}' });
    link('theirs/node_modules/loot', 'home');
    expectClosed(await tiltyard(folder, ['run', 'theirs', 'echo.js']));
  });

  test("a path in a kit's file", async () => {
    const limits = { timeMs: 1000, memoryMiB: 256, outputMiB: 1 };
    const kit = {
      version: 1,
      title: 'Kit',
      comparison: { mode: 'lines' },
      oneQueryPerLine: false,
      notices: [],
      limits,
    };
    const cases = [{ name: '1', files: ['../../home/secret.txt'] }];
    const { folder } = arrival(() => ({ 'tiltyard-kit.json': JSON.stringify({ ...kit, programs: {}, cases }) }));
    expectClosed(await tiltyard(folder, ['run', 'theirs', 'echo.js']));
  });
});
