import { basename } from 'node:path';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { NO_REQUEST } from '../model/request.ts';

/** A folder of cases, with every rule at its default. Each format starts from this. */
export function defaultDefinition(format: string, folder: string): ProblemDefinition {
  return {
    id: basename(folder),
    title: basename(folder),
    kind: { type: 'batch' },
    origin: { format, flaws: [], unsoundLinks: [] },
    folder,
    casesFolder: folder,
    limits: DEFAULT_LIMITS,
    comparison: { mode: 'lines' },
    outputRules: { oneQueryPerLine: false, hasExactOutputLimit: false },
    caseDefaults: {},
    programs: {},
    programRules: { validators: [], protocols: {}, takesFoldersWhole: false, constants: {}, unused: [] },
    submissions: { included: {}, heedsShebang: false },
    packages: [],
    groups: [],
    isPublicOnly: false,
    notices: [],
    request: NO_REQUEST,
  };
}
