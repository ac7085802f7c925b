import { expect } from 'vitest';
import { folderWith, tiltyardJson } from './cli.ts';

export const ONE_CASE = { 'cases/01.in': '1\n', 'cases/01.out': '1\n' };
export const ECHO = "process.stdout.write(require('fs').readFileSync(0));";

/** A program that uses this much CPU time, however fast the machine is. `ms` may be an expression. */
export const spin = (ms) =>
  `for (const end = 1000 * (${ms}); process.cpuUsage().user + process.cpuUsage().system < end; );`;

/**
 * Judges many programs in one command. A solution is its code or, for a folder, its files. Returns by name the
 * first case's result over the solution's. The time limit is generous unless `flags` sets another.
 */
export async function judgeEach(solutions, { input = '1\n', answer = '1\n', flags = [], files = {}, env } = {}) {
  const sources = Object.entries(solutions).flatMap(([name, code]) =>
    typeof code === 'string' ? [[name, code]] : Object.entries(code).map(([file, text]) => [`${name}/${file}`, text]),
  );
  const cases = { 'cases/01.in': input, 'cases/01.out': answer };
  const folder = folderWith({ ...cases, ...files, ...Object.fromEntries(sources) });
  const args = ['run', 'cases', ...Object.keys(solutions), '--time-limit', '20', ...flags];
  const { report } = await tiltyardJson(folder, args, { env });
  expect(report.results.map(({ solution }) => solution)).toEqual(Object.keys(solutions));
  return Object.fromEntries(report.results.map((result) => [result.solution, { ...result, ...result.cases[0] }]));
}

/** Names each solution that got another verdict, with its evidence. */
export function expectAll(results, verdict) {
  const others = Object.values(results).filter((result) => result.verdict !== verdict);
  expect(others.map(({ solution, cases, diagnostics }) => ({ solution, cases, diagnostics }))).toEqual([]);
}

/** Bad input: exit code 2, what is wrong, then the fix, and no stack trace. */
export function expectRefusal({ exitCode, stderr }, complaint, fix) {
  const [first, ...rest] = stderr.slice(stderr.indexOf('Error: ')).split('\n');
  expect(first).toMatch(complaint);
  expect(rest.join('\n')).toMatch(fix);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(exitCode).toBe(2);
}
