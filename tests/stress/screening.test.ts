import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { bothPaths } from './both-paths.ts';
import { READ } from './programs.ts';

const scriptWith = (code) => join(folderWith({ 'mine.ts': code }), 'mine.ts');

describe('screening agrees with fresh processes', () => {
  const TEXTS = ['1 2\né 4\n', '12345 67890\n'.repeat(12_000), 'no newline'];
  const RL = "const rl = require('readline').createInterface({ input: process.stdin });";
  test.each([
    `console.log(${READ}.length)`,
    "import * as fs from 'node:fs'; console.log(fs.readFileSync('/dev/stdin').toString().split('\\n').at(-2))",
    "import fs from 'fs'; process.stdout.write(fs.readFileSync(process.stdin.fd, { encoding: 'utf8' }))",
    "const b = Buffer.alloc(1000); let n, t = 0; while ((n = require('fs').readSync(0, b, 0, 1000, null))) t += n; require('fs').writeSync(1, t + '')",
    "require('fs').readFile('/dev/stdin', 'utf8', (_, text) => console.log(text.length))",
    "import { readFile } from 'node:fs/promises'; console.log((await readFile('/dev/stdin', 'utf8')).length)",
    `${RL} let n = 0; rl.on('line', () => n++).on('close', () => console.log(n))`,
    `${RL} rl.on('line', (line) => { console.log(line); process.exit(0); })`,
    `${RL} rl.question('', (line) => { console.log(line); rl.close(); })`,
    `${RL} (async () => { let n = 0; for await (const line of rl) n += line.length; console.log(n); })()`,
    "import { createInterface as open } from 'node:readline'; import { stdin } from 'node:process'; let n = 0; for await (const l of open(stdin)) n++; console.log(n); export {}",
    "let all = ''; process.stdin.resume(); process.stdin.setEncoding('utf8'); process.stdin.on('data', (c) => (all += c)).on('end', () => console.log(all.length))",
    "process.stdin.on('data', (chunk) => console.log(chunk.length))",
    "process.stdin.on('readable', () => { for (let c; (c = process.stdin.read()); ) process.stdout.write(c); })",
    'const parts = []; for await (const part of process.stdin) parts.push(part); console.log(Buffer.concat(parts).length)',
    'process.stdin.pipe(process.stdout)',
    `const text = ${READ}; process.on('exit', () => console.log(text.length)); setTimeout(() => console.log([1n, -0], new Map([[1, 2]]), '%d', 3), 1)`,
  ])('on the style %s', async (code) => {
    const { fast, fresh } = await bothPaths(scriptWith(code), TEXTS);
    expect(fast).toEqual(fresh);
    expect(fresh[0]).toMatch(/\d/);
    expect(fresh).not.toContain('crash');
  });

  test.each([
    `if (require.main === module) { console.log(${READ}.length); process.exitCode = 3; }`,
    "Promise.reject(new Error('unhandled'))",
    'await new Promise(() => {})',
  ])('on the failure of %s', async (code) => {
    const crashes = TEXTS.map(() => 'crash');
    expect(await bothPaths(scriptWith(code), TEXTS)).toEqual({ fast: crashes, fresh: crashes });
  });
});

test.each([
  'globalThis',
  'Math',
  'Array.prototype',
  'Object.prototype',
  'Object.getPrototypeOf([].keys())',
  'process',
  'process.env',
  'console',
  'module.exports',
  "require('fs')",
  "require('util')",
])('nothing kept on %s reaches the next input', async (holder) => {
  const code = `const holder: any = ${holder}; console.log(holder.seen, RegExp.$1); holder.seen = true; /(x)/.test('x');`;
  expect((await bothPaths(scriptWith(code), ['', '', ''])).fast).toEqual(Array(3).fill('undefined \n'));
});

test.each(['Math.max', 'Buffer', 'Buffer.prototype', "require('events')"])(
  'nothing can be kept on %s',
  async (holder) => {
    const { fast } = await bothPaths(scriptWith(`console.log(${holder}.seen); Reflect.set(${holder}, 'seen', true);`), [
      '',
      '',
    ]);
    expect(fast).toEqual(Array(2).fill('undefined\n'));
  },
);

test('a replaced built-in is back for the next input', async () => {
  const { fast } = await bothPaths(scriptWith('console.log(Math.abs(-1)); Math.abs = () => 7;'), ['', '']);
  expect(fast).toEqual(['1\n', '1\n']);
});
