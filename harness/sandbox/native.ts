import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants as fileConstants, openSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { JudgeError } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { quietly } from '../system/quietly.ts';
import { removeTemporaryFolder } from '../system/temporary.ts';
import { buildC } from './build-c.ts';
import { PrivateFiles } from './private-files.ts';
import { type OnPipes, Residents } from './resident.ts';
import { runtimeFiles } from './runtime-files.ts';
import {
  type Child,
  type Command,
  type Finished,
  type Job,
  type Launch,
  type Piped,
  type ProcessLimits,
  QUOTAS,
  type Sandbox,
  TREE_QUOTAS,
  type Usage,
} from './sandbox.ts';
import { reportOf, spawnSupervised } from './spawn.ts';
import { type LateInput, StartedAhead } from './started-ahead.ts';

export interface Launcher {
  file: string;
  maxStackKiB: number;
  /** The kernel's Landlock version; below 1 where it has none. */
  landlock: number;
}

type LauncherReport<T extends Usage> = Omit<T, 'signal' | 'stoppedFor'> & {
  signal: number | null;
  stoppedFor?: Usage['stoppedFor'] | 'request';
  error?: string;
};

/** The launcher reads up to 15 digits. */
const MOST_LIMIT = 1e14;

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
    throw new JudgeError('judge-failed', 'the native sandbox needs Linux; use WSL 2 or a virtual machine');
  const file = await buildC('launcher');
  // Each command pays for this, and execa's first call takes several times as long.
  const probed = spawnSync(file, ['probe'], { encoding: 'utf8', timeout: 10_000 });
  if (probed.status !== 0)
    throw new JudgeError('judge-failed', `${file} does not start; delete it, or set XDG_CACHE_HOME`);
  return { file, ...JSON.parse(probed.stdout) };
}

export function nativeSandbox({ file, maxStackKiB }: Launcher, confined: boolean): Sandbox {
  const grants = confined ? grantsBeside(runtimeFiles()) : undefined;
  const residents = new Residents(file);
  const orderFor = ({ command, limits }: Job | Launch): string[] =>
    orderOf(command, limits, command.isTrusted ? undefined : grants);
  const start = (job: Job, input?: LateInput): Promise<Finished> => runOnResident(residents, job, orderFor(job), input);
  let ahead: StartedAhead | undefined;
  return {
    name: 'native',
    launcher: file,
    confined,
    protections: confined ? ['limits', 'files', 'network', 'processes', 'quotas'] : ['limits'],
    maxStackKiB,
    launch: (launch) => launchNative(file, launch, [...(launch.keepsScratch ? ['keep'] : []), ...orderFor(launch)]),
    run: (job) => ahead?.run(job) ?? start(job),
    preparePiped: (job) => pipedOnResident(residents, job, orderFor(job)),
    goLive() {
      residents.givesWay = true;
      ahead ??= new StartedAhead(start);
    },
    takeAwaitedFolder: () => ahead?.takeFolder(),
    async close() {
      await ahead?.close();
      await residents.close();
    },
  };
}

function modeOf({ treeRoot, mayFork }: Command, isConfined: boolean): string {
  if (treeRoot) return isConfined ? 'tree' : 'unconfined-tree';
  return isConfined ? (mayFork ? 'compiler' : 'confined') : 'unconfined';
}

/** Gives all that a program may read, from what it names. */
type Grants = (readable: string[]) => string[];

/** Each rule costs time at every launch, so none lies inside another. One program is often run many times in a row. */
function grantsBeside(runtime: string[]): Grants {
  let last: { key: string; paths: string[] } | undefined;
  return (readable) => {
    const key = readable.join('\0');
    const isGranted = (file: string): boolean => readable.some((path) => file.startsWith(`${path}/`));
    if (key !== last?.key) last = { key, paths: [...runtime.filter((file) => !isGranted(file)), ...readable] };
    return last.paths;
  };
}

/** As launcher/request.c reads it. Without grants, the program is not confined. */
function orderOf(command: Command, limits: ProcessLimits, grants: Grants | undefined): string[] {
  const numbers = [limits.cpuMs, limits.wallMs, limits.memoryKiB, limits.outputBytes, limits.stackKiB];
  const quotas = command.treeRoot ? TREE_QUOTAS : QUOTAS;
  numbers.push(quotas.scratchMiB * MIB + (limits.extraScratchBytes ?? 0), quotas.scratchEntries, quotas.threads);
  return [
    modeOf(command, grants !== undefined),
    ...numbers.map((limit) => String(Math.min(Math.ceil(limit), MOST_LIMIT))),
    command.treeRoot ?? command.writable ?? '',
    ...(grants?.(command.readable) ?? []),
    ...['--', command.executable, ...command.args],
  ];
}

function launchNative(launcher: string, launch: Launch, args: string[]): Child {
  // The launcher takes the mark off.
  const env = Object.fromEntries(Object.entries(launch.command.env ?? {}).map(([name, value]) => [`_${name}`, value]));
  const child = spawnSupervised({ executable: launcher, args, env }, launch, {});
  let wasStopped = false;
  const stop = (): void => {
    wasStopped = true;
    child.kill('SIGTERM');
  };
  const ended = child.then((result) => {
    const told = reportOf<LauncherReport<Usage>>(result);
    // A tree's progress alone says nothing of how it ended.
    const report = told && ('exitCode' in told || 'error' in told) ? told : undefined;
    if (!report && wasStopped) return STOPPED_AT_ONCE;
    if (!report)
      throw new JudgeError('judge-failed', `The launcher failed: ${result.code ?? result.signal ?? result.exitCode}`);
    return usageFrom(report, wasStopped);
  });
  if (!launch.command.treeRoot) return { stdin: child.stdin, stdout: child.stdout, stop, ended };
  let progress = { spentMs: 0, waitedMs: 0 };
  createInterface(child.stdio.at(3) as Readable).on('line', (line) => {
    progress = { ...progress, ...quietly(() => JSON.parse(line)) };
  });
  const spent: Child['spent'] = () => ({ cpuMs: progress.spentMs, waitedMs: progress.waitedMs });
  return { stdin: child.stdin, stdout: child.stdout, stop, ended, spent };
}

const bytesOf = (input: Uint8Array | string): Uint8Array => (typeof input === 'string' ? Buffer.from(input) : input);

async function runOnResident(
  residents: Residents,
  job: Job,
  order: string[],
  late?: LateInput | ((scratch: string) => OnPipes),
): Promise<Finished> {
  const { command, input = '', signal } = job;
  const placed = job.files?.length ? new PrivateFiles(residents.folder) : undefined;
  const scratch = placed ? basename(placed.scratch) : `tiltyard-${randomUUID()}`;
  const environment = Object.entries(command.env ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  try {
    placed?.place(job.files);
    const { report, stdout, stderr } = await residents.ask<LauncherReport<Finished> & { wasStopped?: boolean }>(
      [scratch, placed ? 'made' : 'new', ...environment, '--', ...order],
      typeof late === 'function' ? late(join(residents.folder, scratch)) : (late?.then(bytesOf) ?? bytesOf(input)),
      { signal, isLast: ({ stoppedFor, wasStopped }) => stoppedFor === 'request' && !wasStopped },
    );
    const { wasStopped = false, ...told } = report;
    return { ...usageFrom(told, wasStopped), stdout, stderr: stderr.toString() };
  } catch (error) {
    // The launcher removes it, unless that was killed.
    removeTemporaryFolder(join(residents.folder, scratch));
    throw error;
  } finally {
    placed?.dispose();
  }
}

function pipedOnResident(residents: Residents, job: Job, order: string[]): Promise<() => Piped> {
  const { O_RDONLY, O_WRONLY, O_NONBLOCK } = fileConstants;
  return new Promise((resolve, reject) => {
    const ended = runOnResident(
      residents,
      job,
      order,
      (scratch) =>
        ({ go, stop }) =>
          resolve(() => {
            // A launcher that has been killed must not keep these waiting.
            const stdin = openSync(join(scratch, '.tiltyard-in'), O_WRONLY | O_NONBLOCK);
            const stdout = openSync(join(scratch, '.tiltyard-out'), O_RDONLY | O_NONBLOCK);
            go();
            return { stdin, stdout, ended, stop };
          }),
    );
    ended.catch(reject);
  });
}

function usageFrom<T extends Usage>(report: LauncherReport<T>, wasStopped: boolean): T {
  if (report.error) throw new JudgeError('judge-failed', `The launcher failed: ${report.error}`);
  const stoppedFor = wasStopped && report.stoppedFor === 'request' ? 'wall' : report.stoppedFor;
  if (stoppedFor === 'request') throw new JudgeError('judge-failed', 'The launcher was told to stop.');
  const number = report.signal;
  const named = number !== null && Object.entries(constants.signals).find(([, each]) => each === number)?.[0];
  return { ...report, stoppedFor, signal: number === null ? null : named || `signal ${number}` } as T;
}
