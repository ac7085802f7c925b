import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { CLI, folderWith, tiltyardJson } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { given, has, hasShell } from '../support/tools.ts';
import { filesUnder } from '../support/workspace.ts';
import { folderFor, setsIn, WRITERS } from './writers.ts';

const BLOCK = 4096;
const canMount = given(
  process.platform === 'linux' &&
    !(await execa('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'x', '/mnt'], { reject: false })).failed,
  'a mount namespace from unshare',
);

/** Runs a shell script, in which "$@" is the command, where it may mount a file system that only it sees. */
const withMounts = (cwd, script, args) =>
  execa('unshare', ['-rm', 'sh', '-c', script, 'sh', process.execPath, CLI, ...args], {
    cwd,
    reject: false,
    timeout: 120_000,
  });

/** Runs the command in a copy of the folder, on a disk with this many blocks free. `after` has what it left there. */
async function onDiskWith(freeBlocks, folder, args) {
  const [disk, after] = [folderWith(), folderWith()];
  const script = `mount -t tmpfs -o size=16m x '${disk}' && cd '${disk}' && cp -R '${folder}/.' . || exit 99
    head -c ${freeBlocks * BLOCK} /dev/zero >room; cat /dev/zero >filler 2>/dev/null; rm room
    "$@"; code=$?; rm filler; cp -R . '${after}'; exit $code`;
  return { ...(await withMounts(folder, script, args)), after };
}

function blocksWritten(before, folder) {
  const changed = Object.entries(filesUnder(folder)).filter(([path, text]) => before[path] !== text);
  return changed.reduce((sum, [path]) => sum + Math.ceil(statSync(join(folder, path)).size / BLOCK), 0);
}

describe.runIf(canMount)('on a disk that fills', () => {
  test.for(WRITERS)('$name writes each set whole, or fails and leaves it as it was', async (writer) => {
    const folder = await folderFor(writer);
    const before = filesUnder(folder);
    const { after: roomy, ...withRoom } = await onDiskWith(1000, folder, writer.args);
    expect(withRoom.exitCode, withRoom.stderr).toBe(writer.exitCode);
    const [old, whole] = [setsIn(folder, before), setsIn(roomy, before)];
    const need = blocksWritten(before, roomy);
    const points = new Set([0, 0.3, 0.6, 1].map((share) => Math.round(share * need)));
    for (const free of points) {
      const { exitCode, stderr, after } = await onDiskWith(free, folder, writer.args);
      const sets = setsIn(after, before);
      if (exitCode === writer.exitCode) expect(sets, `${free} blocks`).toEqual(whole);
      else expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/Cannot write .*no space left/)]);
      for (const [name, set] of Object.entries(sets)) expect([old[name], whole[name]]).toContainEqual(set);
      if (free < need) expect(exitCode).toBe(3);
    }
  });

  test.each([
    ['show', 'camelot', '--format', 'html'],
    ['bundle', 'long.js'],
    ['try', 'long.js', '--input', 'long.js'],
  ])('%s fails if its stdout is cut short', async (...args) => {
    const folder = folderWith({ 'long.js': `console.log('${'x'.repeat(3 * BLOCK)}');`, 'disk/.keep': '' });
    const { exitCode, stderr } = await withMounts(folder, 'mount -t tmpfs -o size=4k x disk && "$@" >disk/out', args);
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining('stdout is cut short')]);
  });
});

/** Right programs whose input and output are over 1 MiB, and so are files in the temporary folder. */
function echoClass() {
  const text = '1234567\n'.repeat(140_000);
  return folderWith({
    ...{ 'cases/1.in': text, 'cases/1.out': text, 'cases/2.in': '2\n', 'cases/2.out': '2\n', 'disk/.keep': '' },
    'class/node.js': "const fs = require('fs'); fs.writeSync(1, fs.readFileSync(0));",
    'class/c.c': '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }',
    'class/notes.c': `#include <stdio.h>
      int main(void) { FILE *f = fopen("notes", "w+"); int c; while ((c = getchar()) != EOF) putc(c, f);
        rewind(f); while ((c = getc(f)) != EOF) putchar(c); }`,
  });
}

const GRADE = ['grade', 'cases', 'class', '--time-limit', '20', '--jobs', '3', '--json'];

/** Everyone has full marks or no score, and once there is room everyone has full marks. */
async function expectNoWrongMark(folder, { exitCode, stdout, stderr }) {
  const scores = stdout ? JSON.parse(stdout).results.map(({ score }) => score) : [null];
  expect(scores.filter((score) => score !== null && score !== 100)).toEqual([]);
  expect(exitCode, stderr).toBe(scores.includes(null) ? 3 : 0);
  const { report } = await tiltyardJson(folder, GRADE.slice(0, -1));
  expect(report.results.map(({ score }) => score)).toEqual([100, 100, 100]);
}

test
  .runIf(canMount && HAS_NATIVE && has('gcc'))
  .each([
    ...[8, 1100, 1300, 2400, 3400, 4600, 6800].map((kiB) => `size=${kiB}k`),
    ...[4, 10, 16, 22].map((count) => `size=64m,nr_inodes=${count}`),
  ])('a temporary disk of %s costs no student a point, now or from the cache', async (options) => {
  const folder = echoClass();
  const script = `mount -t tmpfs -o ${options} x disk && TMPDIR=$PWD/disk exec "$@"`;
  await expectNoWrongMark(folder, await withMounts(folder, script, GRADE));
});

test.runIf(canMount && HAS_NATIVE)('a test that fails on a nearly full temporary disk is run again', async () => {
  const folder = folderWith({
    'p/problem.yaml': 'runner: node',
    'p/add.js': 'exports.add = (a, b) => a + b;',
    'p/add.test.js':
      "require('node:test')('adds', () => require('node:assert').equal(require('./add.js').add(1, 2), 3));",
    // Unconfined, it can tell that it has run before.
    'add.js': `const fs = require('fs');
      exports.add = (a, b) => fs.existsSync(MARK) ? a + b : fs.writeFileSync(MARK, '');`.replaceAll(
      'MARK',
      JSON.stringify(join(folderWith(), 'ran')),
    ),
    'disk/.keep': '',
  });
  const script = 'mount -t tmpfs -o size=16m x disk && TMPDIR=$PWD/disk exec "$@"';
  const { stdout } = await withMounts(folder, script, ['run', './p', 'add.js', '--unconfined', '--json']);
  expect(JSON.parse(stdout).results[0].verdict).toBe('AC');
});

describe.runIf(hasShell())('under ulimit -f', () => {
  const limited = (cwd, blocks, args, options = {}) =>
    execa('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, CLI, ...args], {
      cwd,
      reject: false,
      timeout: 120_000,
      ...options,
    });

  test.runIf(HAS_NATIVE).each(['native', 'portable'])(
    'output that is cut short is JE on the %s back end',
    async (sandbox) => {
      const code = "require('fs').writeSync(1, '1' + ' '.repeat(2e6) + '2');";
      const folder = folderWith({ 'cases/1.in': '1\n', 'cases/1.out': '1 2\n', 'mine.js': code });
      const args = ['run', 'cases', 'mine.js', '--compare', 'tokens', '--time-limit', '20', '--sandbox', sandbox];
      const { exitCode, stdout } = await limited(folder, 1000, args);
      expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/JE[\s\S]*ulimit -f/)]);
    },
  );

  test('listen stores no part of a problem whose sample does not fit', async () => {
    const folder = folderWith();
    const child = limited(folder, 16, ['listen', '--port', '0', '--once']);
    const greeting = await new Promise((resolve) => child.stdout.once('data', resolve));
    const send = async (output) => {
      const body = JSON.stringify({ name: 'A', timeLimit: 1000, memoryLimit: 256, tests: [{ input: '1\n', output }] });
      const headers = { 'Content-Type': 'application/json', Origin: 'moz-extension://1234' };
      return (await fetch(/http:\S+\d/.exec(String(greeting))[0], { method: 'POST', headers, body })).status;
    };
    expect([await send('1\n'.repeat(20_000)), filesUnder(folder)]).toEqual([500, {}]);
    expect([await send('1\n'), (await child).exitCode]).toEqual([200, 0]);
    expect(readFileSync(join(folder, 'a/testcases/sample/1.out'), 'utf8')).toBe('1\n');
  });
});
