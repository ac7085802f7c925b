import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TOOL_LIMITS } from '../../harness/model/limits.ts';
import { nodeJob } from '../../harness/sandbox/node-job.ts';
import { openSandbox } from '../../harness/sandbox/open-sandbox.ts';
import { Service, ServiceEnded } from '../../harness/sandbox/service.ts';
import { folderWith } from '../support/cli.ts';

test.each(['debug', 'debug {}'])('a service that prints %j in place of a reply is ended', async (line) => {
  const script = join(folderWith({ 'a.cjs': `console.log('${line}'); setTimeout(() => {}, 20_000);` }), 'a.cjs');
  const sandbox = await openSandbox();
  const service = new Service(sandbox, nodeJob(sandbox, script, TOOL_LIMITS));
  onTestFinished(() => service.stop());
  await expect(service.receive(1000)).rejects.toSatisfy((error) => error instanceof ServiceEnded && !error.usage);
});
