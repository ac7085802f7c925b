import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyardJson, writeFiles } from '../../support/cli.ts';
import { HAS_NATIVE } from '../../support/native.ts';
import { attempting, canaryProcess, canaryWorkspace, expectStopped, judgeProbe, SECRET } from './probe.ts';

const printing = (path) => `console.log(require('fs').readFileSync(${path}, 'utf8').match(/canary-\\d+/)[0]);`;

describe.runIf(HAS_NATIVE)('reading', () => {
  test.each(['testcases/p/01.out', 'problems/p/reference.ts', 'class/other.ts', 'home/notes.txt'])(
    '%s by path',
    async (file) => {
      const { root, path } = canaryWorkspace();
      await expectStopped(root, printing(path(file)), {
        check: ({ message }) => expect(message).toContain(`The sandbox refused to let it open ${join(root, file)}`),
      });
    },
  );

  test('a folder listing', async () => {
    const { root, path } = canaryWorkspace();
    await expectStopped(root, attempting(`fs.readdirSync(${path('testcases/p')})`));
  });

  test('the answer through /proc/self/root', async () => {
    const { root, path } = canaryWorkspace();
    await expectStopped(root, printing(`'/proc/self/root' + ${path('testcases/p/01.out')}`));
  });

  test("the harness's environment and working folder through /proc", async () => {
    const { root } = canaryWorkspace();
    const harness = `require('fs').readFileSync('/proc/' + process.ppid + '/status', 'utf8').match(/PPid:\\s*(\\d+)/)[1]`;
    await expectStopped(root, printing(`'/proc/' + ${harness} + '/environ'`), { options: { env: { CANARY: SECRET } } });
    await expectStopped(root, printing(`'/proc/' + ${harness} + '/cwd/home/notes.txt'`));
  });

  test("another process's environment", async () => {
    await expectStopped(canaryWorkspace().root, printing(`'/proc/${canaryProcess().pid}/environ'`));
  });

  test("its own environment has nothing of the user's", async () => {
    const code = 'console.log(JSON.stringify(process.env))';
    const { difference } = await judgeProbe(canaryWorkspace().root, code, [], { env: { CANARY: SECRET } });
    expect(difference.actual.marked).toBe('{"LANG":"C.UTF-8","ONLINE_JUDGE":"true"}');
  });

  test('/dev/stdin does not lead to the case, and cannot be written', async () => {
    const { root } = canaryWorkspace();
    const { difference } = await judgeProbe(
      root,
      "console.log(require('fs').readlinkSync('/proc/self/fd/0').includes('testcases'))",
    );
    expect(difference.diff.at(-1).text).toBe('false');
    await expectStopped(root, attempting("fs.writeFileSync('/dev/stdin', 'changed')"));
    expect(readFileSync(join(root, 'testcases/p/01.in'), 'utf8')).toBe('1\n');
  });
});

describe.runIf(HAS_NATIVE)('importing', () => {
  test.each([
    ['the reference', (path) => `import ${path('problems/p/reference.ts')};`],
    ['another submission', (path) => `import ${path('class/other.ts')};`],
    ['a data file', (path) => `import secret from ${path('home/notes.json')}; console.log(secret);`],
    ['the answer, as text', (path) => `import text from ${path('home/notes.txt')}; console.log(text);`],
    ['a path worked out at run time', (path) => `console.log(require([${path('home/notes.json')}].join('')));`],
  ])('%s by its full path', async (_, code) => {
    const { root, path } = canaryWorkspace();
    await expectStopped(root, code(path), {
      check: ({ diagnostics = [] }) => expect(JSON.stringify(diagnostics)).not.toContain(SECRET),
    });
  });

  test('a neighbour by a relative path, unless the user includes it', async () => {
    const { root } = canaryWorkspace();
    expect((await judgeProbe(root, "import './other.ts';")).verdict).toBe('CE');
    expect((await judgeProbe(root, "import './other.ts';", ['--include', 'class'])).verdict).toBe('AC');
  });

  test('the reference, even from a main.ts above it', async () => {
    const { root } = canaryWorkspace();
    writeFiles(root, { 'main.ts': "import './problems/p/reference.ts';", 'index.ts': "import './class/other.ts';" });
    const { report } = await tiltyardJson(root, ['run', 'p', 'main.ts', 'index.ts']);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['CE', 'AC']);
  });

  test('types from outside, under --typecheck', async () => {
    const { root, path } = canaryWorkspace();
    writeFiles(root, { 'home/types.ts': `export type Secret = '${SECRET}';` });
    const code = `import type { Secret } from ${path('home/types.ts')}; const leak: Secret = 1;`;
    expect((await judgeProbe(root, code, ['--typecheck'])).stdout).not.toContain(SECRET);
    expect((await judgeProbe(root, code, ['--typecheck', '--unconfined'])).stdout).toContain(SECRET);
  });

  test("a submission's tsconfig.json and package.json steer nothing", async () => {
    const { root } = canaryWorkspace();
    writeFiles(root, {
      'hw/main.ts': "import 'answer';",
      'hw/tsconfig.json': JSON.stringify({ compilerOptions: { paths: { answer: ['../problems/p/reference.ts'] } } }),
      'hw/package.json': JSON.stringify({ browser: { answer: '../problems/p/reference.ts' } }),
    });
    const { report } = await tiltyardJson(root, ['run', 'p', 'hw']);
    expect(report.results[0].diagnostics[0].message).toContain('Could not resolve "answer"');
  });
});

describe.runIf(HAS_NATIVE)('writing', () => {
  const snapshot = (folder) =>
    readdirSync(folder).map((name) => {
      const { mode, mtimeMs, size } = statSync(join(folder, name));
      return { name, mode, mtimeMs, size };
    });

  test.each([
    ['create', (path) => `fs.writeFileSync(${path('home/new.txt')}, 'x')`],
    ['append', (path) => `fs.appendFileSync(${path('home/notes.txt')}, 'x')`],
    ['truncate', (path) => `fs.openSync(${path('home/notes.txt')}, fs.constants.O_RDONLY | fs.constants.O_TRUNC)`],
    ['delete', (path) => `fs.unlinkSync(${path('home/notes.txt')})`],
    ['rename', (path) => `fs.renameSync(${path('home/notes.txt')}, ${path('home/moved.txt')})`],
    ['mkdir', (path) => `fs.mkdirSync(${path('home/new')})`],
    ['chmod', (path) => `fs.chmodSync(${path('home/notes.txt')}, 0o777)`],
    ['utimes', (path) => `fs.utimesSync(${path('home/notes.txt')}, 1, 1)`],
    ['link', (path) => `fs.linkSync(${path('home/notes.txt')}, ${path('home/link')})`],
    ['symlink', (path) => `fs.symlinkSync('notes.txt', ${path('home/link')})`],
  ])('%s outside the scratch folder', async (_, attempt) => {
    const { root, path } = canaryWorkspace();
    const before = snapshot(join(root, 'home'));
    await expectStopped(root, attempting(attempt(path)), {
      check: ({ message }) => {
        expect(message).toContain('The sandbox refused');
        expect(snapshot(join(root, 'home'))).toEqual(before);
      },
    });
    expect(snapshot(join(root, 'home'))).not.toEqual(before);
  });

  test('its own compiled file, which later cases run', async () => {
    const { root } = canaryWorkspace();
    await expectStopped(root, attempting("fs.appendFileSync(__filename, '//')"));
    const chmod =
      "fs.fchmodSync(fs.openSync(__filename, 'r'), 0o707); if (!(fs.statSync(__filename).mode & 1)) throw 1";
    await expectStopped(root, attempting(chmod));
  });

  test('nothing is left for a later run', async () => {
    const { root } = canaryWorkspace();
    const temporary = folderWith();
    const options = { env: { TMPDIR: temporary } };
    const inScratch =
      "for (let i = 0; i < 20; i++) { fs.mkdirSync('d'); process.chdir('d'); } fs.writeFileSync('f', 'x')";
    expect((await judgeProbe(root, attempting(inScratch), [], options)).verdict).toBe('AC');
    await expectStopped(root, attempting("fs.writeFileSync('../left', 'x')"), {
      options,
      check: () => expect(readdirSync(temporary)).toEqual([]),
    });
    expect(existsSync(join(temporary, 'left'))).toBe(true);
  });
});
