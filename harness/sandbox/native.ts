import { constants } from 'node:os';
import { execa, type Result } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { buildLauncher } from './build-launcher.ts';
import { runtimeFiles } from './runtime-files.ts';
import { type Child, type Launch, QUOTAS, type Sandbox, type Usage } from './sandbox.ts';
import { reportOf, spawnSupervised } from './spawn.ts';

export interface Launcher {
  file: string;
  maxStackKiB: number;
  /** The kernel's Landlock version; below 1 where it has none. */
  landlock: number;
}

interface LauncherReport extends Omit<Usage, 'signal' | 'stoppedFor'> {
  signal: number | null;
  stoppedFor?: Usage['stoppedFor'] | 'request';
  error?: string;
}

const STOPPED_AT_ONCE: Usage = {
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  exitCode: null,
  signal: 'SIGTERM',
  stoppedFor: 'wall',
};

export async function findLauncher(): Promise<Launcher> {
  if (process.platform !== 'linux')
    throw new JudgeError('the native sandbox needs Linux; use WSL 2 or a virtual machine');
  const file = await buildLauncher();
  const probed = await execa(file, ['probe'], { reject: false, timeout: 10_000 });
  if (probed.failed) throw new JudgeError(`${file} does not start; delete it, or set XDG_CACHE_HOME`);
  return { file, ...JSON.parse(probed.stdout) };
}

export function nativeSandbox({ file, maxStackKiB }: Launcher, confined: boolean): Sandbox {
  const runtime = confined ? runtimeFiles() : undefined;
  return {
    name: 'native',
    launcher: file,
    confined,
    protections: confined ? ['limits', 'files', 'network', 'processes', 'quotas'] : ['limits'],
    maxStackKiB,
    launch: (launch) => launchNative(file, launch, launch.command.isTrusted ? undefined : runtime),
  };
}

/** Without the runtime's files to grant, the program is not confined. */
function launchNative(launcher: string, launch: Launch, runtime: string[] | undefined): Child {
  const { command, limits } = launch;
  const numbers = [limits.cpuMs, limits.wallMs, limits.memoryKiB, limits.outputBytes, limits.stackKiB];
  numbers.push(QUOTAS.scratchMiB * MIB, QUOTAS.scratchEntries, QUOTAS.threads);
  const args = [
    runtime ? (command.mayFork ? 'compiler' : 'confined') : 'unconfined',
    ...numbers.map((limit) => String(Math.ceil(limit))),
    command.writable ?? '',
    ...(runtime ? [...runtime, ...command.readable] : []),
    ...['--', command.executable, ...command.args],
  ];
  const child = spawnSupervised({ executable: launcher, args, env: command.env }, launch, {});
  let wasStopped = false;
  const stop = (): void => {
    wasStopped = true;
    child.kill('SIGTERM');
  };
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stop,
    ended: child.then((result) => usageFrom(result, wasStopped)),
  };
}

function usageFrom(result: Result, wasStopped: boolean): Usage {
  const report = reportOf<LauncherReport>(result);
  if (!report && wasStopped) return STOPPED_AT_ONCE;
  if (!report) throw new JudgeError(`The launcher failed: ${result.code ?? result.signal ?? result.exitCode}`);
  if (report.error) throw new JudgeError(`The launcher failed: ${report.error}`);
  const stoppedFor = wasStopped && report.stoppedFor === 'request' ? 'wall' : report.stoppedFor;
  if (stoppedFor === 'request') throw new JudgeError('The launcher was told to stop.');
  const named = Object.entries(constants.signals).find(([, number]) => number === report.signal)?.[0];
  return { ...report, stoppedFor, signal: report.signal === null ? null : (named ?? `signal ${report.signal}`) };
}
