import { folderWith, tiltyard, tiltyardJson, under } from '../support/cli.ts';
import { folderWithPackages } from './installed.ts';

export { folderWithPackages, installedPackages, manifest } from './installed.ts';

/** A course with a package.json gets the packages of installed.ts. */
const folderFor = (problem, files) => ('package.json' in problem ? folderWithPackages(files) : folderWith(files));

/** Judges each solution, which is a file's code or a folder's files. `verdicts` has each one's, in order, as one string. */
export async function judgeByTests(problem, solutions, flags = []) {
  const files = Object.entries(solutions).map(([name, code]) =>
    typeof code === 'string' ? { [name]: code } : under(name, code),
  );
  const folder = await folderFor(problem, Object.assign(under('hw', problem), ...files));
  const { report } = await tiltyardJson(folder, ['run', './hw', ...Object.keys(solutions), ...flags]);
  if (!report.results) throw new Error(`Nothing was judged: ${JSON.stringify(report)}`);
  const results = Object.fromEntries(report.results.map((result) => [result.solution, result]));
  const verdictsOf = ({ cases, verdict }) => cases.map((each) => each.verdict).join(' ') || verdict;
  const verdicts = Object.fromEntries(report.results.map((result) => [result.solution, verdictsOf(result)]));
  return { folder, report, results, verdicts };
}

/** For a course that is to be refused. */
export async function load(problem, flags = []) {
  const folder = await folderFor(problem, { ...under('hw', problem), 'mine.ts': 'export const f = 1;' });
  return tiltyard(folder, ['run', './hw', 'mine.ts', ...flags]);
}

/** The tests that did not pass, with their evidence. */
export const failuresOf = ({ cases, diagnostics }) => diagnostics ?? cases.filter(({ verdict }) => verdict !== 'AC');

export const ADD = 'export const add = (a, b) => a + b;';
