import { constants } from 'node:os';
import { execa, type Result } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { buildLauncher } from './build-launcher.ts';
import type { Child, Launch, Sandbox, Usage } from './sandbox.ts';
import { reportOf, spawnSupervised } from './spawn.ts';

interface Probe {
  maxStackKiB: number;
}

interface LauncherReport extends Omit<Usage, 'signal' | 'stoppedFor'> {
  signal: number | null;
  stoppedFor?: Usage['stoppedFor'] | 'request';
  error?: string;
}

export async function openNativeSandbox(): Promise<Sandbox> {
  if (process.platform !== 'linux') throw new JudgeError('the native sandbox needs Linux');
  const launcher = await buildLauncher();
  const probed = await execa(launcher, ['probe'], { reject: false, timeout: 10_000 });
  if (probed.failed) throw new JudgeError(`${launcher} does not start; delete it, or set XDG_CACHE_HOME`);
  const probe: Probe = JSON.parse(probed.stdout);
  return {
    name: 'native',
    protections: ['limits'],
    maxStackKiB: probe.maxStackKiB,
    launch: (launch) => launchNative(launcher, launch),
  };
}

function launchNative(launcher: string, launch: Launch): Child {
  const { command, limits } = launch;
  const numbers = [limits.cpuMs, limits.wallMs, limits.memoryKiB, limits.outputBytes, limits.stackKiB];
  const args = [...numbers.map((limit) => String(Math.ceil(limit))), '--', command.executable, ...command.args];
  const child = spawnSupervised({ executable: launcher, args, env: command.env }, launch, {});
  return { stdin: child.stdin, stdout: child.stdout, ended: child.then(usageFrom) };
}

function usageFrom(result: Result): Usage {
  const report = reportOf<LauncherReport>(result);
  if (!report) throw new JudgeError(`The launcher failed: ${result.code ?? result.signal ?? result.exitCode}`);
  if (report.error) throw new JudgeError(`The launcher failed: ${report.error}`);
  const { stoppedFor } = report;
  if (stoppedFor === 'request') throw new JudgeError('The launcher was told to stop.');
  const named = Object.entries(constants.signals).find(([, number]) => number === report.signal)?.[0];
  return { ...report, stoppedFor, signal: report.signal === null ? null : (named ?? `signal ${report.signal}`) };
}
