// Every feature at two sizes, through each interface that has it, beside the plainest way to do without tiltyard.

import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { openHarness } from '../../harness/index.ts';
import type { Report } from '../../harness/model/report.ts';
import { packageFile } from '../../harness/system/installation.ts';
import { withJudge } from '../live-judge.ts';
import { type Figure, folderWith, seconds, sideBySide, weighed } from '../support.ts';
import { KINDS, TOOLS } from './kinds.ts';
import { reportPage } from './report-page.ts';
import { RUNNERS } from './runners.ts';
import type { Workload } from './workload.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** Ten times the work may cost this many times as much. */
const MOST_GROWTH = 11;

type Timings = Record<string, number>;

function requireAccepted(verdict: unknown): void {
  if (verdict !== 'AC') throw new Error(`Expected AC, and got ${verdict}.`);
}

async function timed(work: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function folderFor({ files, setUp = 'true' }: Workload, size: number): Promise<string> {
  const folder = folderWith(files(size));
  // With the user's own environment, which may say where npm finds packages.
  await execa('bash', ['-ec', setUp], { cwd: folder, env: { MODULES: packageFile('node_modules') } });
  return folder;
}

/** The library's harness and the server are up already, and have seen the problem. */
async function timeJudging(workload: Workload, size: number, path: string): Promise<Timings> {
  const folder = await folderFor(workload, size);
  const [problem, file] = [join(folder, 'p'), join(folder, path)];
  // Each round has a new source, so that no side has it compiled.
  const edited = (): string => {
    appendFileSync(file, '\n');
    return file;
  };
  let peakMB = 0;
  const command = async (): Promise<number> => {
    const run = await weighed(['run', problem, edited(), '--json'], folder);
    requireAccepted((JSON.parse(run.stdout) as Report).results[0]?.verdict);
    peakMB = run.peakMB;
    return run.ms;
  };
  await command();
  const harness = await openHarness();
  const times = await withJudge(
    ({ staff }) =>
      sideBySide(ROUNDS, {
        plain: async () => workload.plain(await folderFor(workload, size), size),
        command,
        library: () => timed(async () => requireAccepted((await harness.judge(problem, edited())).verdict)),
        server: () =>
          timed(async () =>
            requireAccepted(
              (await staff.awaitVerdict(await staff.submit(readFileSync(edited(), 'utf8'), path))).verdict,
            ),
          ),
      }),
    folderWith(),
    problem,
  ).finally(() => harness.close());
  return { ...times, peakMB };
}

async function timeCommand(workload: Workload, size: number, args: string[]): Promise<Timings> {
  let peakMB = 0;
  const times = await sideBySide(ROUNDS, {
    plain: async () => workload.plain(await folderFor(workload, size), size),
    async command() {
      const run = await weighed(args, await folderFor(workload, size));
      peakMB = run.peakMB;
      return run.ms;
    },
  });
  return { ...times, peakMB };
}

function told({ plain = 0, peakMB, ...ours }: Timings): string {
  const ratios = Object.entries(ours).map(([name, ms]) => `${name} ${(ms / plain).toFixed(2)} ×`);
  return `${ratios.join(', ')} of ${seconds(plain)}, ${peakMB} MB`;
}

async function figureOf(name: string, workload: Workload): Promise<Figure[]> {
  const { size, unit, solution, command = [] } = workload;
  const time = (count: number): Promise<Timings> =>
    solution ? timeJudging(workload, count, solution) : timeCommand(workload, count, command);
  const [small, large] = [await time(size), await time(10 * size)];
  // The server starts processes ahead, which hides most of a small run. So its growth counts from the command's time.
  const from: Timings = { ...small, server: Math.max(small.server ?? 0, small.command ?? 0) };
  const growths = Object.entries(large).flatMap(([key, value]) => (key === 'plain' ? [] : value / Number(from[key])));
  return [
    {
      what: `${name}, on ${size} and ${10 * size} ${unit}`,
      measured: `${told(small)}; then ${told(large)}`,
      target: `growth in time and memory of at most ${MOST_GROWTH} ×`,
      isMet: Math.max(...growths) <= MOST_GROWTH,
    },
  ];
}

const WORKLOADS = Object.entries({ ...KINDS, ...RUNNERS, ...TOOLS });

export const WIDE: Record<string, () => Promise<Figure[]>> = {
  ...Object.fromEntries(WORKLOADS.map(([name, each]) => [`wide/${name}`, () => figureOf(name, each)])),
  'wide/report-page': reportPage,
};
