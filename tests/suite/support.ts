import { folderWith, tiltyard, tiltyardJson, under } from '../support/cli.ts';

/** Judges each solution, which is a file's code or a folder's files. `verdicts` has each one's, in order, as one string. */
export async function judgeByTests(problem, solutions, flags = []) {
  const files = Object.entries(solutions).map(([name, code]) =>
    typeof code === 'string' ? { [name]: code } : under(name, code),
  );
  const folder = folderWith(Object.assign(under('hw', problem), ...files));
  const { report } = await tiltyardJson(folder, ['run', './hw', ...Object.keys(solutions), ...flags]);
  const results = Object.fromEntries(report.results.map((result) => [result.solution, result]));
  const verdictsOf = ({ cases, verdict }) => cases.map((each) => each.verdict).join(' ') || verdict;
  const verdicts = Object.fromEntries(report.results.map((result) => [result.solution, verdictsOf(result)]));
  return { folder, report, results, verdicts };
}

export const load = (problem, flags = []) =>
  tiltyard(folderWith({ ...under('hw', problem), 'mine.ts': 'export const f = 1;' }), [
    'run',
    './hw',
    'mine.ts',
    ...flags,
  ]);

/** The tests that did not pass, with their evidence. */
export const failuresOf = ({ cases, diagnostics }) => diagnostics ?? cases.filter(({ verdict }) => verdict !== 'AC');

export const ADD = 'export const add = (a, b) => a + b;';
