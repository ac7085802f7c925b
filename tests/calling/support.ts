import { join } from 'node:path';
import { folderWith, tiltyardJson, writeFiles } from '../support/cli.ts';

/** The problem `p`. Each case is an input and an answer. */
export function problemWith(settings, cases, files = {}) {
  const stored = Object.entries(cases).flatMap(([name, [input, answer]]) => [
    [`p/testcases/${name}.in`, input],
    [`p/testcases/${name}.out`, answer],
  ]);
  const config = `limits: { time: 20 }\n${settings}\n`;
  return folderWith({ 'p/problem.yaml': config, ...Object.fromEntries(stored), ...files });
}

/** A solution is its code or, for a folder, its files. */
export function writeSolutions(folder, solutions) {
  for (const [name, code] of Object.entries(solutions))
    if (typeof code === 'string') writeFiles(folder, { [name]: code });
    else writeFiles(join(folder, name), code);
}

/** By name, each result with its first failure's evidence laid over it. */
export async function judgeAll(folder, solutions, flags = []) {
  writeSolutions(folder, solutions);
  const { report } = await tiltyardJson(folder, ['run', 'p', ...Object.keys(solutions), ...flags]);
  const failureOf = ({ cases }) => cases.find(({ verdict }) => verdict !== 'AC');
  return Object.fromEntries(report.results.map((result) => [result.solution, { ...result, ...failureOf(result) }]));
}
