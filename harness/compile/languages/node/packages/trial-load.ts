import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../../model/errors.ts';
import { TOOL_LIMITS } from '../../../../model/limits.ts';
import { phrase, theOption } from '../../../../model/phrase.ts';
import { clip } from '../../../../model/text.ts';
import { type Execution, execute } from '../../../../sandbox/execute.ts';
import { nodeJob } from '../../../../sandbox/node-job.ts';
import type { Sandbox } from '../../../../sandbox/sandbox.ts';
import { CachedRecord } from '../../../../system/cache/cached-record.ts';
import { buildDigest } from '../../../../system/installation.ts';
import { type FoundPackage, withDependencies } from './installed.ts';

/** A package that has only subpaths passes. One that leaves a timer running is not waited for. */
const SCRIPT = `const name = process.argv[2];
try {
  require.resolve(name);
} catch (error) {
  if (error.code === 'ERR_PACKAGE_PATH_NOT_EXPORTED' || (error.code === 'MODULE_NOT_FOUND' && !error.path)) process.exit(0);
}
try {
  require(name);
  process.exit(0);
} catch (error) {
  console.error('\\n' + String(error).split('\\n')[0]);
  process.exit(1);
}
`;

const PLAIN_FIX =
  'Allow one that require() can load, and that needs only its own files and the dependencies that it declares.';
const NATIVE_FIX = phrase`It has native code, which loads only on the native back end, and only if it needs no system library that Node does not. Allow one that is written in JavaScript, or add ${theOption('unconfined')} if you trust every solution.`;

function refusal(sandbox: Sandbox, folder: string, { allowed, roots }: FoundPackage, run: Execution): InputError {
  const said = run.stderr.trim().split('\n').at(-1)?.replaceAll(`${folder}/`, '');
  const cause = run.stoppedFor
    ? `It went over its ${run.stoppedFor} limit`
    : said || `It ended with ${run.signal ?? run.exitCode}`;
  const isNative = withDependencies(roots).some(({ files }) => [...files.keys()].some((key) => key.endsWith('.node')));
  return new InputError(
    'missing-tool',
    `The allowed package ${allowed.name} does not load in the ${sandbox.name} sandbox (${clip(cause, 200)}).`,
    isNative ? NATIVE_FIX : PLAIN_FIX,
  );
}

/**
 * Loads a package from its copy in `folder`, and gives the CPU time of that process. One that cannot work in the
 * sandbox is refused, since it would cost every solution that imports it its points.
 */
export async function trialLoad(
  sandbox: Sandbox,
  folder: string,
  found: FoundPackage,
  signal: AbortSignal,
): Promise<number> {
  const { name, digest } = found.allowed;
  const ingredients = [digest, buildDigest(), sandbox.name, sandbox.protections, process.version, process.arch];
  const record = new CachedRecord<number>('packages', ingredients);
  const knownMs = record.read();
  if (knownMs !== undefined) return knownMs;
  const script = join(folder, `load-${digest}.cjs`);
  writeFileSync(script, SCRIPT);
  const job = nodeJob(sandbox, script, TOOL_LIMITS, [folder], { prelude: false, v8Flags: false });
  job.command.args.push(name);
  const run = await execute(sandbox, { ...job, signal });
  if (run.exitCode !== 0) throw refusal(sandbox, folder, found, run);
  record.write(run.cpuMs);
  return run.cpuMs;
}
