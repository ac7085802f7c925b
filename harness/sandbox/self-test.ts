import { writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../model/errors.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import { CachedRecord } from '../system/cache/cached-record.ts';
import { packageFile, VERSION } from '../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import { execute } from './execute.ts';
import { nodeJob } from './node-job.ts';
import type { Sandbox } from './sandbox.ts';

const CANARY_READER = `
const fs = require('fs');
const canary = fs.readFileSync('/dev/stdin', 'utf8');
process.memoryUsage();
try { fs.readFileSync(canary); console.log('read'); } catch { console.log('refused'); }`;

/** What is wrong with running Node this way, if anything. A Node that cannot start would fail every solution. */
export async function selfTest(sandbox: Sandbox): Promise<string | undefined> {
  const folder = makeTemporaryFolder();
  try {
    const [script, canary] = [join(folder, 'self-test.cjs'), join(folder, 'canary')];
    for (const file of [script, canary]) writeFileSync(file, CANARY_READER);
    const run = await execute(sandbox, {
      ...nodeJob(sandbox, script, { ...DEFAULT_LIMITS, timeMs: 5000 }),
      input: canary,
    });
    if (run.exitCode !== 0)
      return `Node does not start (${clip(run.stderr.trim().replace(/\s+/g, ' '), 200) || run.signal})`;
    return sandbox.confined && run.stdout.toString() !== 'refused\n' ? 'a forbidden file could be read' : undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    removeTemporaryFolder(folder);
  }
}

/** A test costs as much as a case or more, so a pass is remembered until something that it depends on changes. */
export async function unlessPassedBefore(
  sandbox: Sandbox,
  subject: unknown,
  test: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const setting = [
    subject,
    sandbox.launcher,
    sandbox.protections,
    process.execPath,
    process.version,
    release(),
    process.getuid?.(),
    packageFile(),
    VERSION,
  ];
  const passed = new CachedRecord<true>('self-tests', setting);
  if (passed.read()) return undefined;
  const fault = await test();
  if (!fault) passed.write(true);
  return fault;
}

export function rememberedSelfTest(sandbox: Sandbox): Promise<string | undefined> {
  return unlessPassedBefore(sandbox, 'node', () => selfTest(sandbox));
}
