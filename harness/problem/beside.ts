import { dirname, join, resolve } from 'node:path';
import type { ProblemDefinition } from '../model/problem.ts';
import { isFile, isFolder } from '../system/files.ts';
import { loadDefinition, looseDefinition } from './load-problem.ts';
import { CONFIG_NAME } from './workspace.ts';

/** For a command that names only a solution: the problem whose folder it lies in, or else the default rules. */
export function definitionBeside(solution: string): ProblemDefinition {
  const folder = resolve(isFolder(solution) ? solution : dirname(solution));
  return {
    ...(isFile(join(folder, CONFIG_NAME)) ? loadDefinition(folder) : looseDefinition(folder)),
    isUsersOwn: true,
  };
}
