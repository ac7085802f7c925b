// The Python that runs a course's tests: that of the course's own venv, or else the user's python3.
import { dirname, join } from 'node:path';
import { systemSoftware, toolchainFolders, versionManagers } from '../../compile/toolchain/folders.ts';
import { InputError } from '../../model/errors.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { phrase, thePath, theShellWord, type Wording } from '../../model/phrase.ts';
import { shellWord } from '../../model/text.ts';
import { askTool } from '../../sandbox/ask-tool.ts';
import { execute } from '../../sandbox/execute.ts';
import { processLimits } from '../../sandbox/node-job.ts';
import { JUDGE_ENV } from '../../sandbox/sandbox.ts';
import { isFile, isFolder, realPathOf } from '../../system/files.ts';
import { packageFile } from '../../system/installation.ts';
import { requirePermitted } from '../../system/permitted-paths.ts';
import { homeOf } from '../npm-packages.ts';
import type { Course } from '../suite.ts';
import type { Machinery } from './runner.ts';
import { toolchainOf } from './toolchain.ts';

export const HOOKS = packageFile('harness', 'runtime', 'runners');
const IN_VENV = process.platform === 'win32' ? join('Scripts', 'python.exe') : join('bin', 'python');
const WHERE_ARE_PACKAGES = `import json, site, sys
print(json.dumps([sys.executable, sys.prefix, site.getuserbase(), site.getusersitepackages()]))`;

export interface PythonEnvironment {
  python: string;
  /** As the user would type it. */
  command: Wording;
  readable: string[];
  env: Record<string, string>;
}

export interface Answer {
  version: string;
  /** Versions, by the package's name. */
  installed: Record<string, string>;
  /** The names of packages, by the file that asks for them. */
  required: Record<string, string[]>;
  unfound: string[];
}

/** It came with a folder, so it may lead only to software that is installed. */
function ofVenv(venv: string, allowed: string[], isConfined: boolean): PythonEnvironment {
  const python = join(venv, IN_VENV);
  const command = theShellWord(thePath(python));
  if (!isFile(python))
    throw new InputError(
      'missing-tool',
      phrase`${thePath(venv)} has no Python that is on this machine.`,
      'Make it anew, or remove it.',
    );
  const readable = [realPathOf(venv), ...toolchainFolders([python])];
  // Where it is a link, it has no leave of its own.
  const own = realPathOf(venv) === venv ? [venv] : [];
  if (isConfined)
    requirePermitted(
      readable,
      [...own, ...allowed, ...systemSoftware(), ...versionManagers()],
      (_, real) => phrase`${thePath(venv)} would let the tests read ${thePath(real)}, which is outside it.`,
    );
  return { python, command, readable, env: {} };
}

export async function pythonFor(course: Course, machinery: Machinery): Promise<PythonEnvironment> {
  const { language, tools, readable } = await toolchainOf('.py', machinery);
  const home = realPathOf(homeOf(course));
  const venv = ['.venv', 'venv'].map((name) => join(home, name)).find((each) => isFile(join(each, 'pyvenv.cfg')));
  if (venv) return ofVenv(venv, readable, machinery.sandbox.confined);
  const name = language.run[0] as string;
  const plain = { python: tools[name] as string, command: shellWord(name), readable, env: {} };
  // Any other name came from a file, and does not run unconfined.
  const answer = name === 'python3' ? await askTool(name, ['-I', '-c', WHERE_ARE_PACKAGES]) : undefined;
  if (!answer) return plain;
  const [python, prefix, userBase, userSite]: [string, string, string, string] = JSON.parse(answer);
  const packages = [isFile(join(prefix, 'pyvenv.cfg')) ? prefix : dirname(python), userSite].filter(isFolder);
  return { ...plain, python, readable: [...readable, ...packages.map(realPathOf)], env: { PYTHONUSERBASE: userBase } };
}

/** It is asked under confinement, as the tests will run. */
export async function askPython(
  { python, command, readable, env }: PythonEnvironment,
  question: { requirements?: Record<string, string>; modules?: string[] },
  { sandbox, signal }: Machinery,
): Promise<Answer> {
  const run = await execute(sandbox, {
    command: {
      executable: python,
      args: ['-B', join(HOOKS, 'tiltyard_probe.py')],
      env: { ...JUDGE_ENV, ...env, HOME: '.' },
      readable: [...readable, HOOKS],
    },
    input: JSON.stringify(question),
    limits: processLimits(sandbox, TOOL_LIMITS),
    signal,
  });
  if (run.exitCode === 0) return JSON.parse(run.stdout.toString().trim().split('\n').at(-1) as string);
  throw new InputError(
    'missing-tool',
    phrase`${command} cannot tell whether the course's packages are installed: ${run.stderr.trim().split('\n').at(-1)}`,
    'It has to be Python 3.8 or later, with pip, and requirements.txt and pyproject.toml have to be ones that pip reads.',
  );
}
