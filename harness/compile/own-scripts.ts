import { isUtf8 } from 'node:buffer';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_CASE_MIB, TOOL_LIMITS } from '../model/limits.ts';
import { withConstants } from '../model/problem.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { execute, type Job } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { isFile, pathsUnder, readBytes, shownPath } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Program } from './program.ts';
import type { Source } from './source.ts';

const SCRIPTS = ['build', 'run'];
const BUILD_LIMITS = { ...TOOL_LIMITS, timeMs: 120_000 };

/** A problem's program may be a folder with a `build` script, a `run` script or both. A submission may not. */
export function hasOwnScripts(path: string): boolean {
  return SCRIPTS.some((name) => isFile(join(path, name)));
}

export function readOwnScripts(folder: string, constants: Record<string, string> = {}): Source {
  const files = pathsUnder(folder).map((key) => {
    const bytes = readBytes(join(folder, key), MAX_CASE_MIB);
    const filled =
      isUtf8(bytes) && bytes.includes('{{') ? Buffer.from(withConstants(bytes.toString(), constants)) : bytes;
    return { key, path: shownPath(join(folder, key)), text: filled.toString('latin1') };
  });
  return { name: shownPath(folder), files: files as Source['files'], hasOwnScripts: true };
}

/** Such scripts may call anything, so they run unconfined, in the user's environment. */
export async function buildWithOwnScripts(
  sandbox: Sandbox,
  source: Source,
  signal?: AbortSignal,
): Promise<Program | Diagnostic[]> {
  const folder = makeTemporaryFolder();
  const dispose = (): void => removeTemporaryFolder(folder);
  const job = (executable: string, args: string[], limits = TOOL_LIMITS): Job => ({
    command: { executable, args, readable: [], env: process.env, isTrusted: true },
    limits: processLimits(sandbox, limits),
  });
  for (const { key, text } of source.files) {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), text, { encoding: 'latin1', mode: 0o700 });
  }
  const built =
    isFile(join(folder, 'build')) &&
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
    source,
    job: (_, limits) => job(join(folder, 'run'), [], limits),
    locate: () => undefined,
    dispose,
  };
}
