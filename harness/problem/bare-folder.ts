import type { ProblemDefinition } from '../model/problem.ts';
import { defaultDefinition } from './defaults.ts';

export const BARE_FORMAT = 'bare';

export function bareFolder(folder: string): ProblemDefinition {
  return defaultDefinition(BARE_FORMAT, folder);
}
