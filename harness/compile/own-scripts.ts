import { isUtf8 } from 'node:buffer';
import { chmodSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_LIMITS } from '../model/limits.ts';
import { withConstants } from '../model/package.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { execute, type Job } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { isFile, shownPath } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import { filesUnder } from './companions.ts';
import type { Program } from './program.ts';
import type { Source } from './source.ts';

const SCRIPTS = ['build', 'run'];
const BUILD_LIMITS = { ...TOOL_LIMITS, timeMs: 120_000 };

/** A problem's program may be a folder with a `build` script, a `run` script or both. A submission may not. */
export function hasOwnScripts(path: string): boolean {
  return SCRIPTS.some((name) => isFile(join(path, name)));
}

function copyWithConstants(from: string, to: string, constants: Record<string, string>): void {
  cpSync(from, to, { recursive: true, dereference: true });
  if (Object.keys(constants).length === 0) return;
  for (const file of filesUnder(to)) {
    const bytes = readFileSync(file);
    if (isUtf8(bytes) && bytes.includes('{{')) writeFileSync(file, withConstants(bytes.toString(), constants));
  }
}

/** Such scripts may call anything, so they run unconfined, in the user's environment. */
export async function buildWithOwnScripts(
  sandbox: Sandbox,
  path: string,
  signal?: AbortSignal,
  constants: Record<string, string> = {},
): Promise<Program | Diagnostic[]> {
  const folder = makeTemporaryFolder();
  const dispose = (): void => removeTemporaryFolder(folder);
  const job = (executable: string, args: string[], limits = TOOL_LIMITS): Job => ({
    command: { executable, args, readable: [], env: process.env, isTrusted: true },
    limits: processLimits(sandbox, limits),
  });
  copyWithConstants(path, folder, constants);
  const present = SCRIPTS.filter((name) => isFile(join(folder, name)));
  for (const name of present) chmodSync(join(folder, name), 0o700);
  const files = present.map((key) => ({ key, path: shownPath(join(path, key)), text: '' })) as Source['files'];
  const built =
    present.includes('build') &&
    (await execute(sandbox, { ...job('/bin/sh', ['-c', 'cd "$0" && ./build', folder], BUILD_LIMITS), signal }));
  if ((built && built.exitCode !== 0) || !isFile(join(folder, 'run'))) {
    dispose();
    const cause =
      built && built.exitCode !== 0
        ? `failed: ${built.stderr.trim().split('\n').slice(-3).join(' ')}`
        : 'made no run file.';
    return [{ message: clip(`its build script ${cause}`, 300) }];
  }
  return {
    source: { name: shownPath(path), files },
    job: (_, limits) => job(join(folder, 'run'), [], limits),
    locate: () => undefined,
    dispose,
  };
}
