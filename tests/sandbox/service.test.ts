import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TOOL_LIMITS } from '../../harness/model/limits.ts';
import { nodeJob } from '../../harness/sandbox/node-job.ts';
import { openSandbox } from '../../harness/sandbox/open-sandbox.ts';
import { Service, ServiceEnded } from '../../harness/sandbox/service.ts';
import { folderWith } from '../support/cli.ts';

async function serviceOf(code) {
  const script = join(folderWith({ 'a.cjs': code }), 'a.cjs');
  const sandbox = await openSandbox();
  const service = new Service(sandbox, nodeJob(sandbox, script, TOOL_LIMITS));
  onTestFinished(() => service.stop());
  return service;
}

const PATIENT_MS = 20_000;
/** Each reply says how many this process has given. */
const COUNTER = `let count = 0;
require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { exit, replies = 1 } = JSON.parse(line);
  if (exit) process.exit(exit);
  for (let left = replies; left > 0; left--) console.log(JSON.stringify({ count: ++count }));
});`;

test.each(['debug', 'debug {}'])('a service that prints %j in place of a reply is ended', async (line) => {
  const service = await serviceOf(`console.log('${line}'); setTimeout(() => {}, 20_000);`);
  await expect(service.ask({}, 1000)).rejects.toSatisfy((error) => error instanceof ServiceEnded && !error.usage);
});

test('requests that overlap each get their own replies', async () => {
  const service = await serviceOf(COUNTER);
  const several = [];
  const [first, , last] = await Promise.all([
    service.ask({}, PATIENT_MS),
    service.askForSeveral({ replies: 3 }, PATIENT_MS, ({ count }) => several.push(count) < 3),
    service.ask({}, PATIENT_MS),
  ]);
  expect([first.count, several, last.count]).toEqual([1, [2, 3, 4], 5]);
});

test('a death fails every open request, and the next one starts a new process', async () => {
  const service = await serviceOf(COUNTER);
  await service.ask({}, PATIENT_MS);
  const open = await Promise.allSettled([service.ask({ exit: 7 }, PATIENT_MS), service.ask({}, PATIENT_MS)]);
  expect(open.map(({ reason }) => reason.message)).toEqual(['ended with exit code 7', 'ended with exit code 7']);
  expect(await service.ask({}, PATIENT_MS)).toEqual({ count: 1 });
});

test('silence ends the process, and so does stop', async () => {
  const service = await serviceOf(COUNTER);
  await service.ask({}, PATIENT_MS);
  await expect(service.ask({ replies: 0 }, 50)).rejects.toThrow('did not finish in time');
  expect(await service.ask({}, PATIENT_MS)).toEqual({ count: 1 });
  await service.stop();
  expect(await service.ask({}, PATIENT_MS)).toEqual({ count: 1 });
});
