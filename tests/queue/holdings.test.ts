import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Harness } from '../../harness/core/harness.ts';
import { RunHoldings } from '../../harness/queue/holdings.ts';

test("a worker keeps a run's files while it has a job of it, and lets go of them afterwards", async () => {
  const harness = await Harness.open({});
  onTestFinished(() => harness.close());
  const holdings = await harness.call({}, async ({ machine }) => new RunHoldings(machine.resources, 10));
  const first = await holdings.use('run', async ({ folder }) => folder);
  await holdings.use('run', async ({ folder }) => {
    await holdings.use('run', async () => {});
    await setTimeout(50);
    expect([folder, existsSync(folder)]).toEqual([first, true]);
  });
  await expect.poll(() => existsSync(first)).toBe(false);
});
