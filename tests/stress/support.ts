import { folderWith, ROOT, tiltyardJson } from '../support/cli.ts';
import { SUM_PROBLEM } from './programs.ts';

export const stressShipped = (problem, solution, flags) =>
  tiltyardJson(ROOT, ['stress', problem, `solutions/${problem}/${solution}`, '--out', folderWith(), ...flags]);
export const stressSum = (code, flags = [], files = {}) =>
  tiltyardJson(folderWith({ ...SUM_PROBLEM, 'mine.ts': code, ...files }), [
    'stress',
    'sum',
    'mine.ts',
    '--seed',
    '1',
    ...flags,
  ]);
export const PATIENT = ['--shrink-time', '80', '--runs', '10000'];
