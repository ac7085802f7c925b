import { basename } from 'node:path';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import type { ProblemDefinition } from '../model/problem.ts';

/** A folder of cases, with every rule at its default. */
export function bareFolder(folder: string): ProblemDefinition {
  return {
    format: 'bare',
    id: basename(folder),
    title: basename(folder),
    folder,
    casesFolder: folder,
    limits: DEFAULT_LIMITS,
    comparison: { mode: 'lines' },
    oneQueryPerLine: false,
    groups: [],
    programs: {},
  };
}
