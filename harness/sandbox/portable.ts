import { execa, type Result } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { packageFile } from '../system/installation.ts';
import type { Child, Launch, Sandbox, Usage } from './sandbox.ts';
import { reportOf, spawnSupervised } from './spawn.ts';

const WATCHDOG = packageFile('dist', 'runtime', 'watchdog.cjs');
const HAS_SHELL = process.platform !== 'win32';
const WINDOWS_STACK_KIB = 8192;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export async function openPortableSandbox(): Promise<Sandbox> {
  const hardLimit = HAS_SHELL ? (await execa('/bin/sh', ['-c', 'ulimit -H -s'])).stdout : WINDOWS_STACK_KIB;
  return {
    name: 'portable',
    protections: ['limits'],
    maxStackKiB: Number(hardLimit) || Number.MAX_SAFE_INTEGER,
    launch: launchPortable,
  };
}

function launchPortable(launch: Launch): Child {
  const { command, limits } = launch;
  const isNode = command.executable === process.execPath;
  const args = isNode ? ['--require', WATCHDOG, ...command.args] : command.args;
  const env = isNode ? { ...command.env, TILTYARD_LIMITS: JSON.stringify(limits) } : command.env;
  // Only a parent can enlarge the stack, and Node has no call for it.
  const withStack = `ulimit -c 0; ulimit -s ${limits.stackKiB}; unset PWD OLDPWD; exec "$0" "$@"`;
  const started = performance.now();
  const child = spawnSupervised(
    HAS_SHELL
      ? { executable: '/bin/sh', args: ['-c', withStack, command.executable, ...args], env }
      : { executable: command.executable, args, env },
    launch,
    { timeout: Math.min(Math.ceil(limits.wallMs), LONGEST_TIMER_MS), killSignal: 'SIGKILL' },
  );
  const ended = child.then((result) => usageFrom(result, performance.now() - started, isNode));
  return { stdin: child.stdin, stdout: child.stdout, ended };
}

function usageFrom(result: Result, wallMs: number, isWatched: boolean): Usage {
  if (result.exitCode === undefined && !result.signal) throw new JudgeError(`Cannot start a process: ${result.code}`);
  const report = reportOf<Pick<Usage, 'cpuMs' | 'memoryKiB' | 'stoppedFor'>>(result);
  // The watchdog reports before the program's first line runs, so silence is not the program's doing.
  if (isWatched && !report && !result.timedOut) throw new JudgeError('Node did not start.');
  return {
    cpuMs: report?.cpuMs ?? wallMs,
    wallMs,
    memoryKiB: report?.memoryKiB ?? 0,
    exitCode: result.exitCode ?? null,
    signal: result.signal ?? null,
    stoppedFor: report?.stoppedFor ?? (result.timedOut ? 'wall' : undefined),
  };
}
