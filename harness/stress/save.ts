import { join } from 'node:path';
import { type ProblemDefinition, REGRESSION_GROUP } from '../model/problem.ts';
import type { Counterexample } from '../model/result.ts';
import { readCaseText } from '../problem/cases.ts';
import { findCaseFiles } from '../problem/find-cases.ts';
import { sha256, shownPath, writeWhole } from '../system/files.ts';

/** Stores it as a hand-written case, unless some case has that input already. Returns the input file. */
export function saveCounterexample({ casesFolder }: ProblemDefinition, { input, expected }: Counterexample): string {
  const stored = [...findCaseFiles(casesFolder).values()].flatMap(({ inputs, extras }) =>
    extras.length > 0 ? [] : inputs,
  );
  const existing = stored.find((file) => readCaseText(file) === input);
  if (existing) return shownPath(existing);
  const stem = join(casesFolder, REGRESSION_GROUP, sha256(input).slice(0, 8));
  writeWhole(`${stem}.out`, expected);
  writeWhole(`${stem}.in`, input);
  return shownPath(`${stem}.in`);
}
