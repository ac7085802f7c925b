import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOL_LIMITS } from '../../harness/model/limits.ts';
import { converse } from '../../harness/sandbox/converse.ts';
import { nodeJob } from '../../harness/sandbox/node-job.ts';
import { openPortableSandbox } from '../../harness/sandbox/portable.ts';
import { folderWith } from '../support/cli.ts';
import { has } from '../support/tools.ts';

const PAUSE = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);';
const REPLY = "fs.writeSync(1, 'no\\n');";

test.runIf(has('mkfifo')).each([
  ['answers a flood that fits in the pipe', 2000, REPLY, true],
  ['goes on answering at the end of its input', 1, REPLY, false],
  ['hangs', 2000, '', false],
])('an interactor that outlasts its time and %s', async (_, queries, reply, isOverrun) => {
  const folder = folderWith({
    'solution.cjs': `require('fs').writeFileSync(1, '? 1\\n'.repeat(${queries}));`,
    'interactor.cjs': `const fs = require('fs');
      for (let turn = 0; turn < 1000; turn++) { fs.readSync(0, Buffer.alloc(4)); ${PAUSE} ${reply} }`,
  });
  const sandbox = await openPortableSandbox(false);
  const [solution, interactor] = ['solution.cjs', 'interactor.cjs'].map((name) =>
    nodeJob(sandbox, join(folder, name), TOOL_LIMITS, [folder]),
  );
  interactor.limits.cpuMs = 3000;
  const talk = await converse(sandbox, { solution, interactor }, () => true);
  expect([talk.solution.exitCode, talk.interactor.stoppedFor, talk.isOverrun]).toEqual([0, 'wall', isOverrun]);
});
