import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { eitherPath } from './both-paths.ts';

const run = (code) =>
  eitherPath(join(folderWith({ 'mine.js': `const fs = require('fs'); ${code}` }), 'mine.js'), ['12 34\n']);
const caught = (code, said) => `try { ${code} } catch (error) { console.log(${said}); }`;

test.each([
  [caught("fs.readFileSync('missing')", 'error instanceof Error, error.constructor === Error'), 'true true\n'],
  [caught('Buffer.alloc(-1)', 'error instanceof RangeError, error instanceof TypeError'), 'true false\n'],
  [caught("require('assert')(false)", 'error instanceof Error'), 'true\n'],
  ['class Own extends Error {} console.log(new Error() instanceof Own, new Own() instanceof Error)', 'false true\n'],
  [
    `const copy = structuredClone({ map: new Map([[[1], new Set([{}])]]), bytes: new Int32Array(1) });
     const [[key, set]] = copy.map; Array.prototype.mine = 7;
     console.log(copy.map.constructor === Map, key.mine, [...set][0].constructor === Object, copy.bytes instanceof Int32Array)`,
    'true 7 true true\n',
  ],
  ["console.log(require('util').isDeepStrictEqual(structuredClone([{}]), [{}]))", 'true\n'],
  [
    "console.log(fs.readFileSync(0) instanceof Uint8Array, process.argv instanceof Array, fs.promises.readFile('/dev/stdin') instanceof Promise)",
    'true true true\n',
  ],
  ["fs.readFile('missing', (error) => console.log(error.code))", 'ENOENT\n'],
  ["fs.writeSync(1, 'a'); fs.closeSync(1)", 'a'],
  ["console.log(1); fs.writeFileSync('/dev/stdout', '2'); fs.writeSync(fs.openSync('/dev/stdout', 'w'), '3')", '1\n23'],
  ["fs.closeSync(fs.openSync('/dev/stdout', 'w')); console.log(1)", '1\n'],
  ["fs.writeFileSync(1, '41', 'hex')", 'A'],
  ["fs.readFileSync(0); console.log(fs.readSync(fs.openSync('/dev/stdin', 'r'), Buffer.alloc(9), 0, 9))", '6\n'],
  ["fs.readFileSync(0).fill(0); console.log(fs.readFileSync('/dev/stdin', 'utf8'))", '12 34\n\n'],
  ["process.stdin.resume().on('close', () => console.log('closed'))", ''],
  ['process.stdout.write = () => true; console.log(1)', ''],
  ['process.stdout.cork(); console.log(1)', ''],
  ["let left = 2; process.on('beforeExit', () => left-- > 0 && setTimeout(() => console.log(left)))", '1\n0\n'],
  ['process.nextTick(() => console.log(1)); Promise.resolve().then(() => console.log(2)); await 0', '2\n1\n'],
])('screening matches a process on %s', async (code, printed) => {
  expect(await run(code)).toEqual({ fast: [printed], fresh: [printed], distrust: undefined });
});

test.each([
  ["fs.closeSync(1); fs.writeSync(1, 'a')", 'crash'],
  ['fs.closeSync(1); console.log(1)', ''],
  ['fs.closeSync(0); fs.readFileSync(0)', 'crash'],
  ["const out = fs.openSync('/dev/stdout', 'w'); fs.closeSync(out); fs.writeSync(out, 'a')", 'crash'],
  ["console.log(1); fs.writeFileSync(['', 'dev', 'stdout'].join('/'), '2')", '2'],
  ["fs.writeSync(1, Buffer.from('a'), 0, 2)", 'crash'],
  ["fs.writeSync(1, '41', null, 'hex')", 'A'],
  ['fs.readSync(0, Buffer.alloc(2), 0, 3)', 'crash'],
  ["fs.createReadStream('/dev/stdin', { start: 3 }).pipe(process.stdout)", '34\n'],
  ['fs.promises.readFile(0)', 'crash'],
  ['fs.readFileSync(0, false)', 'crash'],
  ["fs.readFileSync('/dev/stdin', { flag: 'wx' })", 'crash'],
  ['process.exit(false)', 'crash'],
  ["import * as copy from 'fs'; try { console.log(copy.fstatSync(0).size) } catch { console.log(0) }", '6\n'],
  ['process.stdout.end(); console.log(1)', expect.any(String)],
  ['console.log(typeof process.abort)', 'function\n'],
  ['console.log(typeof URLSearchParams)', 'function\n'],
  ["console.log(require('util').parseArgs({ allowPositionals: true }).positionals)", '[]\n'],
])('screening hands over %s', async (code, printed) => {
  expect(await run(code)).toMatchObject({ fresh: [printed], distrust: expect.stringMatching(/^it uses /) });
});
