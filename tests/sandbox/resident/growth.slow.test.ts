import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HAS_NATIVE } from '../../support/native.ts';
import { has } from '../../support/tools.ts';
import { built, oneAfterAnother } from './probe.ts';

// `npm run bench -- endurance` makes 100,000.
test.runIf(HAS_NATIVE && has('cc'))("a launcher's memory and open files do not grow in 5,000 launches", async () => {
  const [run, probe] = await Promise.all([
    oneAfterAnother(),
    built('printf("%d", getppid()); creat("file", 0600); socket(AF_INET, SOCK_STREAM, 0)'),
  ]);
  const after = async (launches) => {
    const launchers = new Set();
    for (let count = 0; count < launches; count++) launchers.add((await run(probe, { input: 'input' })).said);
    const [pid] = launchers;
    // It renews its streams after it has replied.
    await expect.poll(() => readFileSync(`/proc/${pid}/stat`, 'utf8')).toMatch(/\) S /);
    const kib = Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
    return { launchers, kib, files: readdirSync(`/proc/${pid}/fd`) };
  };
  const early = await after(100);
  expect([early.launchers.size, early.files.length]).toEqual([1, 5]);
  const late = await after(5000);
  expect([late.launchers, late.files]).toEqual([early.launchers, early.files]);
  // Its stack deepens once, when it first watches a slower run. The least leak would come to 160 KiB.
  expect(late.kib - early.kib).toBeLessThan(48);
});
