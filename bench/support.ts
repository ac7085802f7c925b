import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import { packageFile } from '../harness/system/installation.ts';
import { makeTemporaryFolder } from '../harness/system/temporary.ts';

export interface Figure {
  what: string;
  measured: string;
  target: string;
  isMet: boolean;
}

export const CORES = availableParallelism();
export const CLI = packageFile('dist', 'tiltyard.js');
export const KNIGHT_SOLUTION = packageFile('solutions', 'knight-moves', 'accepted', 'bfs.ts');

// The benchmarks start with an empty cache, and leave the user's as it is.
process.env.XDG_CACHE_HOME = makeTemporaryFolder();
const { PATH, HOME, XDG_CACHE_HOME } = process.env;

/** Both sides of every ratio get an empty environment: a setting such as NODE_EXTRA_CA_CERTS slows each start. */
export const BARE_ENV = { extendEnv: false, env: { PATH, HOME, XDG_CACHE_HOME } };

export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = makeTemporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** How long it takes, in ms. $MODULES is tiltyard's own node_modules. */
export async function inShell(cwd: string, script: string): Promise<number> {
  const env = { ...BARE_ENV.env, MODULES: packageFile('node_modules') };
  // With a socket for its input, bash would first read ~/.bashrc.
  return (await execa('bash', ['--norc', '-ec', script], { ...BARE_ENV, env, cwd })).durationMs;
}

/** The same for a script that xargs runs `count` times, with its number as $0. */
export async function onEachCore(cwd: string, count: number, script: string): Promise<number> {
  const input = Array.from({ length: count }, (_, index) => index).join('\n');
  return (await execa('xargs', ['-P', `${CORES}`, '-n1', 'sh', '-c', script], { ...BARE_ENV, cwd, input })).durationMs;
}

export function precompiled(file: string): string {
  const alias = { 'tiltyard/authoring': packageFile('harness', 'authoring', 'index.ts') };
  return (
    buildSync({ entryPoints: [file], bundle: true, platform: 'node', write: false, alias }).outputFiles[0]?.text ?? ''
  );
}

export interface Measured {
  ms: number;
  /** The harness's own peak resident memory. */
  peakMB: number;
}

function peakMBOf(pid: number | undefined): number {
  try {
    return Math.round(
      (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024) / 1e6,
    );
  } catch {
    return 0;
  }
}

/** Runs the whole command. Watching its memory takes time from it, so that is done only if it `isWeighed`. */
export async function weighed(args: string[], cwd: string, isWeighed = true): Promise<Measured & { stdout: string }> {
  const child = execa(process.execPath, [CLI, ...args], { ...BARE_ENV, cwd, reject: false, maxBuffer: 1e9 });
  let peakMB = 0;
  const weigh = (): number => (peakMB = Math.max(peakMB, peakMBOf(child.pid)));
  const sampler = isWeighed ? setInterval(weigh, 20) : undefined;
  const run = await child.finally(() => clearInterval(sampler));
  if (run.exitCode !== 0 && run.exitCode !== 1)
    throw new Error(`tiltyard ${args.join(' ')} failed: ${run.stderr || run.stdout}`);
  return { ms: run.durationMs, peakMB, stdout: run.stdout };
}

export async function tiltyard<Report>(
  args: string[],
  out: string = folderWith(),
  isWeighed = false,
): Promise<Measured & { report: Report }> {
  const { stdout, ...measured } = await weighed([...args, '--json', '--out', out], packageFile(), isWeighed);
  return { ...measured, report: JSON.parse(stdout) };
}

export function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? Number.NaN;
}

/** The median of each measurement. They take turns, so that a drift in the machine's speed hits all alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const series = Object.entries<() => Promise<number>>(measurements).map(([name, measure]) => ({
    name,
    measure,
    values: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) for (const { measure, values } of series) values.push(await measure());
  return Object.fromEntries(series.map(({ name, values }) => [name, median(values)])) as Record<Name, number>;
}

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

export function ratioFigure(what: string, ours: number, bare: number, most: number): Figure {
  const measured = `${(ours / bare).toFixed(ours < bare / 10 ? 3 : 2)} × (${seconds(ours)} against ${seconds(bare)})`;
  return { what, measured, target: `at most ${most} ×`, isMet: ours <= most * bare };
}
