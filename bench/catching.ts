import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { StressReport } from '../harness/model/stress.ts';
import { packageFile } from '../harness/system/installation.ts';
import { type Figure, median, seconds, tiltyard } from './support.ts';

const PROBLEMS = ['knight-moves', 'camelot'];
const SEEDS = Array.from({ length: 10 }, (_, index) => String(index + 1));

function solutionsIn(folder: string): [string, string][] {
  return PROBLEMS.flatMap((problem) => {
    const path = join('solutions', problem, folder);
    const names = readdirSync(packageFile(path)).filter((name) => !/\.(cpp|py)$/.test(name));
    return names.map((name): [string, string] => [problem, join(path, name)]);
  });
}

async function catchingOf(problem: string, solution: string): Promise<Figure> {
  const hunts: { ms: number; report: StressReport }[] = [];
  for (const seed of SEEDS) hunts.push(await tiltyard(['stress', problem, solution, '--seed', seed]));
  const times = hunts.map(({ ms }) => ms);
  const inputs = hunts.flatMap(({ report }) => report.counterexample?.input ?? []);
  const longest = inputs.toSorted((left, right) => right.length - left.length)[0];
  return {
    what: solution,
    measured: `caught ${inputs.length} times; median ${seconds(median(times))}, most ${seconds(Math.max(...times))}; longest ${JSON.stringify(longest)}`,
    target: `${SEEDS.length} times, within 20 s`,
    isMet: inputs.length === SEEDS.length && Math.max(...times) <= 20_000,
  };
}

/** Whole commands, shrinking included, on every shipped wrong answer and every shipped right one. */
export async function catching(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [problem, solution] of solutionsIn('wrong-answer')) figures.push(await catchingOf(problem, solution));
  for (const [problem, solution] of solutionsIn('accepted')) {
    const { ms, report } = await tiltyard<StressReport>([
      'stress',
      problem,
      solution,
      '--seed',
      '1',
      '--runs',
      '10000',
    ]);
    const measured = `${report.runs} inputs in ${seconds(ms)}, ${report.path} path`;
    figures.push({ what: solution, measured, target: 'not accused in 10,000', isMet: !report.counterexample });
  }
  return figures;
}
