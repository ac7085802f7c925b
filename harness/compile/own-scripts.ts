import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_CASE_MIB, TOOL_LIMITS } from '../model/limits.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { execute, type Job } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { allNamesIn, isFile, pathsUnder, readBytes, shownPath } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Language } from './language.ts';
import { declaredRecipe } from './languages/declared.ts';
import type { CompileOptions, Program } from './program.ts';
import { filledIn, type Source, sourceFile } from './source.ts';
import { toolchainLanguage } from './toolchain/language.ts';

const SCRIPTS = ['build', 'run'];
const BUILD_LIMITS = { ...TOOL_LIMITS, timeMs: 120_000 };

/** A problem's program may be a folder with a `build` script, a `run` script or both. A submission may not. */
export function hasOwnScripts(path: string): boolean {
  return SCRIPTS.some((name) => isFile(join(path, name)));
}

export function readOwnScripts(folder: string, constants?: Record<string, string>): Source {
  const files = pathsUnder(folder, allNamesIn)
    .filter((key) => isFile(join(folder, key)))
    .map((key) =>
      filledIn(sourceFile(key, readBytes(join(folder, key), MAX_CASE_MIB), shownPath(join(folder, key))), constants),
    );
  return { name: shownPath(folder), files: files as Source['files'], hasOwnScripts: true };
}

/** Such scripts may call anything, so they run unconfined, in the user's environment. */
async function buildWithOwnScripts(
  sandbox: Sandbox,
  source: Source,
  { signal }: CompileOptions,
): Promise<Program | Diagnostic[]> {
  const folder = makeTemporaryFolder();
  const dispose = (): void => removeTemporaryFolder(folder);
  const job = (executable: string, args: string[], limits = TOOL_LIMITS): Job => ({
    command: { executable, args, readable: [], env: process.env, isTrusted: true },
    limits: processLimits(sandbox, limits),
  });
  for (const { key, raw } of source.files) {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), raw, { encoding: 'latin1', mode: 0o700 });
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
    runtime: OWN_SCRIPTS,
    job: (_, limits) => job(join(folder, 'run'), [], limits),
    locate: () => undefined,
    dispose,
  };
}

export const OWN_SCRIPTS: Language = {
  ...toolchainLanguage('scripts', declaredRecipe('its own scripts')),
  installation: async () => ({ version: 'its own scripts', paths: [] }),
  compile: buildWithOwnScripts,
};
