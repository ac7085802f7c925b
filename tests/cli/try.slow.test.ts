import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { shellWord } from '../../harness/model/text.ts';
import { CLI, folderWith, tiltyard } from '../support/cli.ts';
import { has } from '../support/tools.ts';

const SUM = `const numbers: number[] = require('fs').readFileSync('/dev/stdin', 'utf8').split(/\\s+/).map(Number);
console.error('read', numbers.length);
console.log(numbers.reduce((sum, each) => sum + each));`;
const tried = (code, input, flags = [], name = 'mine.ts') =>
  tiltyard(folderWith({ [name]: code, 'a.in': '\ufeff4\r\n5' }), ['try', name, ...flags], { input });

test('it shows both streams, for piped input or a file', async () => {
  expect(await tried(SUM, '1 2')).toMatchObject({
    exitCode: 0,
    stdout: '3',
    stderr: expect.stringMatching(/^read 2\nEnded after \d+ ms, \d+ MiB\.$/),
  });
  expect((await tried(SUM, '1 2', ['--input', 'a.in'])).stdout).toBe('9');
  expect(await tried(SUM, '', ['--input', 'b.in'])).toMatchObject({ exitCode: 2, stdout: '' });
});

/** Under script(1), which gives it a terminal. `printed` waits for a text. */
function atTerminal(code) {
  const command = [process.execPath, CLI, 'try', 'mine.ts'].map(shellWord).join(' ');
  const child = execa('script', ['-qec', command, '/dev/null'], {
    cwd: folderWith({ 'mine.ts': code }),
    timeout: 120_000,
  });
  const printed = (text) =>
    new Promise((resolve) => child.stdout.on('data', (bytes) => bytes.includes(text) && resolve()));
  return { child, printed };
}

test.runIf(process.platform === 'linux' && has('script'))(
  'typed input is answered line by line, or at its end',
  async () => {
    const talk = atTerminal(`require('readline').createInterface({ input: process.stdin }).on('line', (line) =>
    line === 'bye' ? process.exit() : console.log(2 * line, 'it is'));`);
    talk.child.stdin.write('21\n');
    await talk.printed('42 it is');
    talk.child.stdin.write('bye\n');
    expect((await talk.child).stdout).toContain('Ctrl-D ends it');
    // The input has ended before the program opens it.
    const whole = atTerminal(`Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);\n${SUM}`);
    await whole.printed('Type the input');
    whole.child.stdin.write('20 30\n\x04');
    expect((await whole.child).stdout).toContain('50');
  },
);

test.each([
  ['console.log("before");\nnull.x;', [], /RE.*TypeError.*mine\.ts:2/s],
  ['let a = ;', [], /CE.*mine\.ts:1/s],
  ['for (let i = 0; i < 1e12; i++);', ['--time-limit', '0.3'], /TLE/],
  ['for (let i = 0; i < 1e7; i++) console.log("x".repeat(999));', ['--output-limit', '0.1'], /OLE/],
])('a failure is explained: %s', async (code, flags, message) => {
  expect(await tried(code, '', flags)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
});

test('output stays text, even in pieces, except in a file', async () => {
  const code = `const say = (text) => require('fs').writeSync(1, text);
    say('a\\tb\\x1b[2J\\n:'); setTimeout(() => say(':error::x ##'), 200); setTimeout(() => say('[x]'), 400);`;
  expect((await tried(code, '')).stdout).toBe('a\tb\\x1b[2J\n:\\:error::x ##\\[x]');
  const folder = folderWith({ 'mine.js': code });
  const file = openSync(join(folder, 'out'), 'w');
  await tiltyard(folder, ['try', 'mine.js'], { input: '', stdout: file }).finally(() => closeSync(file));
  expect(readFileSync(join(folder, 'out'), 'utf8')).toBe('a\tb\x1b[2J\n::error::x ##[x]');
});

/** Node 20 has a WebSocket only behind a flag. It prints the sources of the program's map, and lets it run. */
const DEBUGGER = `const socket = new WebSocket(process.argv[1]);
  const send = (method) => socket.send(JSON.stringify({ id: 1, method }));
  socket.onopen = () => ['Runtime.enable', 'Debugger.enable', 'Runtime.runIfWaitingForDebugger'].forEach(send);
  socket.onmessage = ({ data }) => {
    const { method, params } = JSON.parse(data);
    if (params?.sourceMapURL) console.log(JSON.parse(atob(params.sourceMapURL.split(',')[1])).sources.join());
    if (method === 'Debugger.paused') send('Debugger.resume');
    if (method === 'Runtime.executionContextDestroyed') socket.close();
  };`;

test("--inspect waits for a debugger, which is shown the user's own file", async () => {
  const folder = folderWith({ 'mine.ts': SUM, 'a.in': '4 5' });
  const child = tiltyard(folder, ['try', 'mine.ts', '--input', 'a.in', '--inspect', '--port', '0']);
  const address = await new Promise((resolve) =>
    child.stderr.on('data', (bytes) => /ws:\/\/127\.0\.0\.1:\S+/.exec(bytes)?.forEach(resolve)),
  );
  const flags = 'WebSocket' in globalThis ? [] : ['--experimental-websocket'];
  const session = await execa(process.execPath, [...flags, '-e', DEBUGGER, address], { timeout: 120_000 });
  expect(session.stdout).toBe(pathToFileURL(join(folder, 'mine.ts')).href);
  expect(await child).toMatchObject({ exitCode: 0, stdout: '9' });
});

test.runIf(has('python3'))('other languages run too, but not under --inspect', async () => {
  expect((await tried('print(input()[::-1])', 'abc\n', [], 'mine.py')).stdout).toBe('cba');
  expect((await tried('print(1)', '', ['--inspect'], 'mine.py')).exitCode).toBe(2);
});
