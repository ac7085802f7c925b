import type { ChalkInstance } from 'chalk';
import type { GradeReport } from '../model/grade.ts';
import { clip, plural } from '../model/text.ts';
import { visible } from './plain-text.ts';
import { CAUTION, hasSeveralProblems, type NamedPair, namedPairs, percentAlike } from './similar-pairs.ts';
import { indent } from './terminal.ts';

const MOST_SHOWN = 5;

/** The pairs that are most alike, and what was left out, for the terminal. */
export function similarLines(paint: ChalkInstance, report: GradeReport): string[] {
  const pairs = namedPairs(report);
  const notes = (report.similarNotes ?? []).map(visible);
  if (pairs.length === 0) return notes.length > 0 ? ['', paint.bold('Similar code'), ...indent(notes)] : [];
  const lineOf = (pair: NamedPair): string => {
    const names = pair.students.map((name) => clip(name, 80)).join(' and ');
    const where = [hasSeveralProblems(report) && pair.problem, pair.group && `in a group of ${pair.group.length}`];
    return visible([percentAlike(pair).padStart(4), names, ...where].filter(Boolean).join('  '));
  };
  const rest = pairs.length - MOST_SHOWN;
  return [
    '',
    `${paint.bold('Similar code')}  ${paint.dim(`${plural(pairs.length, 'pair')}, side by side in the class report`)}`,
    ...indent([
      ...pairs.slice(0, MOST_SHOWN).map(lineOf),
      ...(rest > 0 ? [`and ${rest} more`] : []),
      ...notes,
      paint.dim(CAUTION),
    ]),
  ];
}
