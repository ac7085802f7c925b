import { InputError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { digestOf } from '../system/files.ts';
import { OWN_FORMAT } from './folder-formats.ts';
import { scoringOf } from './groups.ts';
import { formatOf } from './load-problem.ts';

const FIX = 'Give what loadProblem() gave. To change it, use the options, such as cases or checker, or its files.';

/** A program's own or altered problem would be marked by a scoring tree that is not that of its cases and groups. */
export function requireAsLoaded(problem: Problem): void {
  if (!problem?.kind || !problem.scoring)
    throw new InputError('bad-usage', 'This is not a problem that was loaded.', FIX);
  const isScoredByGroups = formatOf(problem).withCases === OWN_FORMAT.withCases;
  if (isScoredByGroups && digestOf(scoringOf(problem)) !== digestOf(problem.scoring))
    throw new InputError('bad-usage', `The cases or groups of ${problem.id} were changed after it was loaded.`, FIX);
}
