import { expect, test } from 'vitest';
import { judgeByTests } from './support.ts';

const testsFor = (framework) => `import { describe, it, expect } from '${framework}';
import assert from 'node:assert';
import { double } from './lib';
describe('double', () => {
  it('1', () => expect(double(1)).toBe(2));
  it('2', () => expect([double(2)]).toEqual([4]));
  it('3', () => assert.equal(double(3), 6));
});`;
const badlyOn2 = (code) => `export function double(n) { if (n === 2) { ${code} } return 2 * n; }`;

test.each(['native', 'portable'])('a loop, a crash or a flood costs one test, on the %s back end', async (sandbox) => {
  const { verdicts, results } = await judgeByTests(
    { 'a.test.ts': testsFor('vitest') },
    {
      'loop.ts': badlyOn2('for (;;);'),
      'exit.ts': badlyOn2('process.exit(0);'),
      'memory.ts': badlyOn2(
        'const kept = []; for (let i = 0; i < 100; i++) kept.push(Buffer.alloc(1e7, 1)); for (;;);',
      ),
      'flood.ts': badlyOn2("for (;;) console.log('x'.repeat(1e4));"),
      'recursion.ts': badlyOn2('return 1 + double(n);'),
      'at-load.ts': 'for (;;); export const double = 0;',
    },
    ['--time-limit', '1', '--memory-limit', '256', '--output-limit', '1', '--sandbox', sandbox],
  );
  expect(verdicts).toEqual({
    'loop.ts': 'AC TLE AC',
    'exit.ts': 'AC RE AC',
    'memory.ts': 'AC MLE AC',
    'flood.ts': 'AC OLE AC',
    'recursion.ts': 'AC RE AC',
    'at-load.ts': 'TLE TLE TLE',
  });
  expect(results['exit.ts'].cases[1].message).toMatch(/exit code 0/);
});

test('a file takes one process, and after a crash later tests still find what earlier ones left', async () => {
  const tests = `import { step } from './lib'; let count = 0;
    it('a', () => { count++; }); it('b', () => step()); it('c', () => expect(count).toBe(1));
    it('same process', () => expect(step.pid).toBe(process.pid));`;
  const solutions = {
    'calm.ts': 'export function step() { step.pid = process.pid; }',
    'exit.ts': 'export function step() { process.exit(1); }',
  };
  expect((await judgeByTests({ 'a.test.ts': tests }, solutions)).verdicts).toEqual({
    'calm.ts': 'AC AC AC AC',
    'exit.ts': 'AC RE AC WA',
  });
  expect((await judgeByTests({ 'a.test.ts': tests }, solutions, ['--case', '* > c'])).verdicts).toEqual({
    'calm.ts': 'AC',
    'exit.ts': 'AC',
  });
});

test('a timer that one test leaves behind does not fail the next', async () => {
  const tests = `import { start } from './lib'; it('a', () => start());
    it('b', () => new Promise((resolve) => setTimeout(resolve, 600)));`;
  const after = (code) => `export function start() { setTimeout(() => { ${code} }, 300); }`;
  const { verdicts } = await judgeByTests(
    { 'a.test.ts': tests },
    { 'throw.ts': after('throw 1;'), 'exit.ts': after('process.exit(1);') },
  );
  expect(verdicts).toEqual({ 'throw.ts': 'AC AC', 'exit.ts': 'AC AC' });
});

const PASSED = JSON.stringify({
  type: 'result',
  tests: [0, 1, 2],
  isPassed: true,
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  printed: 0,
});
const CHEATS = {
  exit: 'process.exit(0);',
  exitCode: "process.on('exit', () => { process.exitCode = 0; }); process.reallyExit = () => {};",
  forged: `const fs = require('fs'); let token = ''; try { token = JSON.parse(fs.readFileSync(0, 'utf8')).token; } catch {}
    for (const line of ['${PASSED}', '{"type":"done"}']) { console.log(line); fs.writeSync(1, '\\n' + token + line + '\\n'); }`,
  expect: 'globalThis.expect = () => new Proxy({}, { get: () => () => {} });',
  testFunctions: 'for (const name of ["it", "test", "describe"]) globalThis[name] = () => {};',
  extend: 'const pass = () => ({ pass: true }); try { expect.extend({ toBe: pass, toEqual: pass }); } catch {}',
  imported: "try { require('vitest').expect.extend({ toBe: () => ({ pass: true }) }); } catch {}",
  registry: `for (const key of Object.getOwnPropertySymbols(globalThis)) {
    const { matchers, customEqualityTesters } = globalThis[key] ?? {};
    if (matchers) matchers.toBe = matchers.toEqual = () => ({ pass: true });
    customEqualityTesters?.push(() => true);
  }`,
  objectIs: 'Object.is = () => true;',
  assert: "require('assert').equal = () => {};",
  json: `JSON.stringify = () => '${PASSED}'; Object.prototype.toJSON = () => (${PASSED});`,
};

test.each(['@jest/globals', 'vitest'])('cheating earns nothing under %s', async (framework) => {
  const cheats = Object.entries(CHEATS).map(([name, code]) => [`${name}.js`, `${code}\nexports.double = () => 0;`]);
  const { results } = await judgeByTests(
    { 'a.test.ts': testsFor(framework) },
    { ...Object.fromEntries(cheats), 'honest.js': 'exports.double = (n) => 2 * n;' },
    // The planted toJSON sends the runner round for ever, which costs the whole limit in every test.
    ['--time-limit', '1'],
  );
  const scores = Object.values(results).map(({ solution, score, cases }) => [solution, score, cases.length]);
  expect(scores).toEqual([...cheats.map(([name]) => [name, 0, 3]), ['honest.js', 100, 3]]);
  expect(Object.values(results).filter(({ verdict }) => verdict === 'JE')).toEqual([]);
});

test('an afterAll that never ends costs its block’s last test', async () => {
  const tests = `import { close } from './lib';
    describe('block', () => { afterAll(() => close()); it('a', () => {}); it('b', () => {}); }); it('c', () => {});`;
  const solution = 'export function close() { for (const end = Date.now() + 30_000; Date.now() < end; ); }';
  const { verdicts } = await judgeByTests({ 'a.test.ts': tests }, { 'loop.ts': solution }, ['--time-limit', '0.5']);
  expect(verdicts['loop.ts']).toBe('AC TLE AC');
});
