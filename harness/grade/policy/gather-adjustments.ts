// Which files' rows count in a grading, and that no mark in the marking sheet is left out of it.
import { join } from 'node:path';
import { folderName } from '../../companion/store.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption, thePath } from '../../model/phrase.ts';
import { isFile, realPathOf } from '../../system/files.ts';
import type { Assignment } from '../assignment/assignment.ts';
import { idKey } from '../roster/roster-index.ts';
import type { Zone } from '../time/zone.ts';
import { partKey } from './part-key.ts';
import { type AdjustmentRow, readAdjustments, readAdjustmentsSheet } from './read-adjustments.ts';

interface Sources {
  adjustments?: string | string[];
  reportFolder?: string;
  encoding?: string;
}

/** Each assignment has its own, so that several can share a report folder. */
export const markingSheetName = ({ title }: { title: string }): string => `to-mark-${folderName(title, 'work')}.csv`;

const DECISIONS = ['score', 'add', 'due', 'submitted', 'comment'] as const;

/** What a row decides, however its student and part are spelt. */
function decisionsIn(row: AdjustmentRow): string[] {
  return DECISIONS.filter((key) => row[key] !== undefined).map((key) =>
    JSON.stringify([idKey(row.id), partKey(row.problem ?? ''), key, row[key]]),
  );
}

/** It is never read unasked, since last week's may lie under the same name. */
function requireSheetUsed(path: string, rows: AdjustmentRow[], zone: Zone, encoding?: string): void {
  const used = new Set(rows.flatMap(decisionsIn));
  const unused = readAdjustments(path, zone, encoding).find((row) => decisionsIn(row).some((each) => !used.has(each)));
  if (!unused) return;
  throw new InputError(
    'ambiguous',
    `${unused.where} is filled in, but is not among the adjustments.`,
    phrase`To use that sheet, add ${theOption('adjustments', thePath(path))}. If it is out of date, move ${thePath(path)} away.`,
  );
}

const replacementWarning = (own: string): string =>
  `The assignment's own adjustments were not read, since others were given. For them to count too, add ${theOption('adjustments', thePath(own))}`;

/** A file that is given replaces the assignment's own, unless it is a marking sheet, which only adds to it. */
export function gatherAdjustments(
  sources: Sources,
  assignment: Assignment | undefined,
  zone: Zone,
): { rows: AdjustmentRow[]; warnings: string[] } {
  const { reportFolder, encoding } = sources;
  const given = [sources.adjustments ?? []].flat();
  const areAllSheets = given.every((path) => readAdjustmentsSheet(path, encoding).fields.includes('outOf'));
  const paths = areAllSheets && assignment?.adjustments ? [assignment.adjustments, ...given] : given;
  const distinct = new Map(paths.map((path) => [realPathOf(path), path]));
  const rows = [...distinct.values()].flatMap((path) => readAdjustments(path, zone, encoding));
  const sheet = assignment?.personParts.length && reportFolder && join(reportFolder, markingSheetName(assignment));
  if (sheet && isFile(sheet)) requireSheetUsed(sheet, rows, zone, encoding);
  const own = assignment?.adjustments;
  const isReplaced = own !== undefined && !distinct.has(realPathOf(own));
  return { rows, warnings: isReplaced ? [replacementWarning(own)] : [] };
}
