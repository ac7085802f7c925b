import { execa, type Result } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { packageFile } from '../system/installation.ts';
import { quietly } from '../system/quietly.ts';
import { longestWaitMs, type SampledUsage, sampleUsage } from './sampler.ts';
import { type Child, type Launch, MOST_PATIENCE, type Sandbox, type Usage } from './sandbox.ts';
import { reportOf, spawnSupervised } from './spawn.ts';

const WATCHDOG = packageFile('dist', 'runtime', 'watchdog.cjs');
const HAS_SHELL = process.platform !== 'win32';
const WINDOWS_STACK_KIB = 8192;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export async function openPortableSandbox(isGuarded: boolean): Promise<Sandbox> {
  const hardLimit = HAS_SHELL ? (await execa('/bin/sh', ['-c', 'ulimit -H -s'])).stdout : WINDOWS_STACK_KIB;
  return {
    name: 'portable',
    confined: false,
    protections: isGuarded ? ['limits', 'node-permissions'] : ['limits'],
    maxStackKiB: Number(hardLimit) || Number.MAX_SAFE_INTEGER,
    launch: (launch) => launchPortable(launch, isGuarded),
  };
}

/** Node's permission model stops accidents. Its makers say that it does not stop malicious code. */
function permissionFlags({ command, scratch }: Launch): string[] {
  const known = process.allowedNodeEnvironmentFlags;
  // Node 20 aborts if a path is given twice.
  const readable = new Set([WATCHDOG, ...command.readable, scratch, '/dev/stdin', '/dev/fd/0']);
  return [
    known.has('--permission') ? '--permission' : '--experimental-permission',
    '--no-warnings',
    '--allow-worker',
    ...Array.from(readable, (path) => `--allow-fs-read=${path}`),
    ...[scratch, ...(command.writable ? [command.writable] : []), '/dev/stdout', '/dev/stderr', '/dev/null'].map(
      (path) => `--allow-fs-write=${path}`,
    ),
  ];
}

function launchPortable(launch: Launch, isGuarded: boolean): Child {
  const { command, limits } = launch;
  const isNode = command.executable === process.execPath;
  // A test runner loads addons and starts processes, which leaves nothing of Node's guard.
  const guard = isGuarded && !command.isTrusted && !command.treeRoot ? permissionFlags(launch) : [];
  const args = isNode ? [...guard, '--require', WATCHDOG, ...command.args] : command.args;
  const env = isNode ? { ...command.env, TILTYARD_LIMITS: JSON.stringify(limits) } : command.env;
  // Only a parent can enlarge the stack, and Node has no call for it.
  const ulimits = ['ulimit -c 0', `ulimit -S -s ${limits.stackKiB}`];
  // With no watchdog inside, these bound the output, and a busy program's life if the harness is killed.
  if (!isNode && !command.mayFork && !command.treeRoot)
    ulimits.push(
      `ulimit -f ${Math.ceil(limits.outputBytes / 512) + 1}`,
      `ulimit -t ${Math.ceil(limits.cpuMs / 1000) + 2}`,
    );
  const started = performance.now();
  const child = spawnSupervised(
    HAS_SHELL
      ? {
          executable: '/bin/sh',
          args: ['-c', `${ulimits.join('; ')}; unset PWD OLDPWD; exec "$0" "$@"`, command.executable, ...args],
          env,
        }
      : { executable: command.executable, args, env },
    { ...launch, scratch: command.treeRoot ?? launch.scratch },
    { killSignal: 'SIGKILL' },
  );
  const sample = isNode ? undefined : sampleUsage(child, limits);
  let wasStopped = false;
  let waitedMs = 0;
  const stop = (): void => {
    waitedMs = longestWaitMs(child.pid);
    wasStopped = child.kill('SIGKILL');
  };
  // Time spent waiting for a core is the machine's, not the program's.
  const stopIfOverdue = (): void => {
    const elapsed = performance.now() - started;
    const left = Math.min(limits.wallMs + longestWaitMs(child.pid), MOST_PATIENCE * limits.wallMs) - elapsed;
    if (left > 1) timer = setTimeout(stopIfOverdue, Math.min(left, LONGEST_TIMER_MS));
    else stop();
  };
  let timer = setTimeout(stopIfOverdue, Math.min(limits.wallMs, LONGEST_TIMER_MS));
  const ended = child.then((result) => {
    clearTimeout(timer);
    if (command.treeRoot && HAS_SHELL) quietly(() => process.kill(-(child.pid as number), 'SIGKILL'));
    return {
      ...usageFrom(result, performance.now() - started, sample ?? reportOf<SampledUsage>(result), wasStopped),
      waitedMs,
    };
  });
  return { stdin: child.stdin, stdout: child.stdout, stop, ended };
}

function usageFrom(result: Result, wallMs: number, sample: SampledUsage | undefined, isOverdue: boolean): Usage {
  if (result.exitCode === undefined && !result.signal)
    throw new JudgeError('judge-failed', `Cannot start a process: ${result.code}`);
  // The watchdog reports before the program's first line runs, so silence is not the program's doing.
  if (!sample && !isOverdue) throw new JudgeError('judge-failed', 'Node did not start.');
  return {
    cpuMs: sample?.cpuMs ?? 0,
    wallMs,
    memoryKiB: sample?.memoryKiB ?? 0,
    exitCode: result.exitCode ?? null,
    signal: result.signal ?? null,
    stoppedFor: sample?.stoppedFor ?? (isOverdue && result.signal ? 'wall' : undefined),
  };
}
