import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_CASE_MIB, TOOL_LIMITS } from '../model/limits.ts';
import { phrase, theOption } from '../model/phrase.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { execute } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Command, Sandbox } from '../sandbox/sandbox.ts';
import { allNamesIn, filesAt, isFile, pathsUnder, readBytes, shownPath } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Language } from './language.ts';
import type { CompileOptions, Program } from './program.ts';
import { filledIn, type Source, sourceFile } from './source.ts';
import { declaredLanguage } from './toolchain/language.ts';
import { type ScriptCommand, scriptCommandIn } from './toolchain/script-tools.ts';

const SCRIPTS = ['build', 'run'];
const CONFINED = phrase`. It runs confined, with no links, modes, network or files of yours. If you trust it, give ${theOption('unconfined')}.`;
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

/** In the sandbox, modes cannot be changed. So `build` gets this for chmod, which makes an executable copy of each file. */
const CHMOD = `#!/bin/sh
for file; do
  if [ -f "$file" ] && [ ! -x "$file" ]; then
    cp -- "$0" "$file.chmod" && cat -- "$file" > "$file.chmod" && mv -- "$file.chmod" "$file" || exit
  fi
done
`;

function buildCommand(commandOf: ScriptCommand, folder: string, tools: string): Command {
  const command = commandOf(['/bin/sh', '-c', 'cd "$0" && ./build', folder], [folder, tools]);
  if (command.isTrusted) return command;
  writeFileSync(join(tools, 'chmod'), CHMOD, { mode: 0o700 });
  return { ...command, writable: folder, env: { ...command.env, PATH: `${tools}:${command.env?.PATH}` } };
}

/** Both scripts are confined as a compiler is. Only `build` may write in their folder. */
async function buildWithOwnScripts(
  sandbox: Sandbox,
  source: Source,
  { signal }: CompileOptions,
): Promise<Program | Diagnostic[]> {
  const commandOf = await scriptCommandIn(sandbox);
  const tools = makeTemporaryFolder();
  const folder = join(tools, 'program');
  const dispose = (): void => removeTemporaryFolder(tools);
  for (const { key, raw } of source.files) {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), raw, { encoding: 'latin1', mode: 0o700 });
  }
  const limits = processLimits(sandbox, BUILD_LIMITS);
  const built =
    isFile(join(folder, 'build')) &&
    (await execute(sandbox, { command: buildCommand(commandOf, folder, tools), limits, signal }));
  if ((built && built.exitCode !== 0) || !isFile(join(folder, 'run'))) {
    dispose();
    const cause =
      built && built.exitCode !== 0
        ? `failed: ${built.stderr.trim().split('\n').slice(-3).join(' ')}`
        : 'made no run file.';
    const advice = sandbox.confined && /not permitted|not implemented|permission denied/i.test(cause) ? CONFINED : '';
    return [{ message: clip(`its build script ${cause}`, 300) + advice }];
  }
  // A confined linker may not chmod, nor can anything confined make a link to lead this astray.
  if (built && sandbox.confined) for (const file of filesAt(folder)) chmodSync(file, 0o700);
  return {
    source,
    runtime: OWN_SCRIPTS,
    job: (_, given) => ({ command: commandOf([join(folder, 'run')], [folder]), limits: processLimits(sandbox, given) }),
    locate: () => undefined,
    dispose,
  };
}

export const OWN_SCRIPTS: Language = {
  ...declaredLanguage('scripts', { name: 'its own scripts' }),
  installation: async () => ({ version: 'its own scripts', paths: [] }),
  compile: buildWithOwnScripts,
};
