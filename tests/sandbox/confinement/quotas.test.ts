import { describe, expect, test } from 'vitest';
import { HAS_NATIVE } from '../../support/native.ts';
import { attempting, canaryWorkspace, expectStopped, judgeProbe } from './probe.ts';

const PAUSE = 'await new Promise((resolve) => setTimeout(resolve, 300))';
const giving = (verdict, words) => (result) => {
  expect(result.verdict).toBe(verdict);
  expect(result.message).toContain(words);
};

describe.runIf(HAS_NATIVE)('exhausting the host', () => {
  test.each([
    ['large files', "for (let i = 0; i < 10; i++) fs.writeFileSync('f' + i, Buffer.alloc(10 << 20))"],
    ['many files', "for (let i = 0; i < 1500; i++) fs.writeFileSync('f' + i, '')"],
    ['deep folders', "for (let i = 0; i < 200; i++) { fs.mkdirSync('d'); process.chdir('d'); }"],
    [
      'deleted files that are still open',
      `for (let i = 0; i < 10; i++) { const f = fs.openSync('f', 'w'); fs.unlinkSync('f'); fs.writeSync(f, Buffer.alloc(10 << 20)); } ${PAUSE}`,
    ],
  ])('with %s', async (_, attempt) => {
    await expectStopped(canaryWorkspace().root, attempting(attempt), { check: giving('OLE', 'scratch folder') });
  });

  test('with files in a folder that cannot be listed', async () => {
    const hide =
      "fs.mkdirSync('d', 0o300); for (let i = 0; i < 10; i++) fs.writeFileSync('d/' + i, Buffer.alloc(10 << 20))";
    await expectStopped(canaryWorkspace().root, attempting(hide), { check: giving('OLE', 'scratch folder') });
  });

  test('with open files', async () => {
    const open = "for (let i = 0; i < 800; i++) fs.openSync('/dev/null')";
    await expectStopped(canaryWorkspace().root, attempting(open), { check: giving('RE', 'open so many files') });
  });

  test('with threads', async () => {
    const start = `for (let i = 0; i < 64; i++) new (require('worker_threads').Worker)('setTimeout(() => {}, 30_000)', { eval: true }).unref(); ${PAUSE}`;
    await expectStopped(canaryWorkspace().root, attempting(start), {
      flags: ['--memory-limit', '2048', '--time-limit', '40'],
      check: giving('RE', 'more than 64 threads'),
    });
  });

  test.each([
    [
      'memory',
      'const kept = []; for (let i = 0; i < 100; i++) kept.push(Buffer.alloc(8 << 20, 1))',
      'MLE',
      '--memory-limit',
    ],
    ['output', 'for (let i = 0; i < 100; i++) fs.writeSync(2, Buffer.alloc(1 << 20, 65))', 'OLE', '--output-limit'],
  ])('with %s, which only a higher limit allows', async (_, attempt, verdict, flag) => {
    const { root } = canaryWorkspace();
    const stopped = await judgeProbe(root, attempting(attempt));
    expect(stopped.verdict).toBe(verdict);
    expect(stopped.memoryKiB).toBeLessThan(600 * 1024);
    expect((await judgeProbe(root, attempting(attempt), [flag, '1024'])).verdict).toBe('AC');
  });
});

describe.runIf(HAS_NATIVE)('an ordinary solution does not notice', () => {
  const ADD_WASM = '0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b';
  test.each([
    ['/dev/stdin', "assert.equal(fs.readFileSync('/dev/stdin', 'utf8'), '1\\n')"],
    ['/dev/stdout and /dev/stderr', "fs.writeFileSync('/dev/stdout', ''); fs.appendFileSync('/dev/stderr', 'note')"],
    [
      'readline',
      "for await (const line of require('readline').createInterface(process.stdin)) assert.equal(line, '1')",
    ],
    [
      'worker threads',
      `const { Worker, isMainThread, parentPort } = require('worker_threads');
       if (!isMainThread) return parentPort.postMessage(7);
       assert.deepEqual(await require('events').once(new Worker(__filename), 'message'), [7])`,
    ],
    [
      'WebAssembly',
      `assert.equal((await WebAssembly.instantiate(Buffer.from('${ADD_WASM}', 'hex'))).instance.exports.add(2, 3), 5)`,
    ],
    ['memoryUsage', 'assert(process.memoryUsage().rss > 1e6 && process.resourceUsage().maxRSS > 1e3)'],
    [
      'the clocks',
      `const t = performance.now(), h = process.hrtime.bigint(), d = Date.now(); ${PAUSE};
      assert(performance.now() > t && process.hrtime.bigint() > h && Date.now() > d && process.cpuUsage().user > 0 && process.uptime() > 0)`,
    ],
    [
      'os, crypto and Intl',
      "assert(require('os').cpus().length > 0 && require('crypto').randomInt(1, 2) === 1); assert.equal((1234).toLocaleString('en'), '1,234')",
    ],
    [
      'its scratch folder',
      "await fs.promises.writeFile('a', 'x'); fs.copyFileSync('a', 'b'); fs.mkdirSync('d'); fs.renameSync('b', 'd/b'); assert.equal(fs.readFileSync('d/b', 'utf8'), 'x'); fs.rmSync('d', { recursive: true })",
    ],
  ])('%s', async (_, use) => {
    const result = await judgeProbe(canaryWorkspace().root, attempting(`const assert = require('assert'); ${use}`));
    expect([result.verdict, result.message, result.sandbox.confined]).toEqual(['AC', undefined, true]);
  });
});
