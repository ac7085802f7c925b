import { groupBy, uniqueIds } from '../../model/collections.ts';
import type { AnyReport, AnyResult } from '../../model/grade.ts';
import { visible } from '../plain-text.ts';
import { folded } from './folding.ts';
import type { Subject } from './page-data.ts';
import { type ShownMark, shownMarksOf } from './shown-mark.ts';
import type { Entry } from './statistics.ts';

export interface JudgedSubject {
  subject: Subject;
  results: [AnyResult, ...AnyResult[]];
  mark?: ShownMark;
}

/** The ids of the students whose names could be taken for another's. */
function namesakesIn(results: AnyResult[]): Set<string> {
  const names = new Map(results.flatMap((each) => ('student' in each ? [[each.solution, each.student.name]] : [])));
  const alike = groupBy(names, ([, name]) =>
    folded(name)
      .split(/[\s,]+/)
      .sort()
      .join(' '),
  );
  return new Set([...alike.values()].flatMap((group) => (group.length > 1 ? group.map(([id]) => id) : [])));
}

export function subjectsOf(report: AnyReport, aliasesOf?: (studentId: string) => string[]): JudgedSubject[] {
  const all: AnyResult[] = report.results;
  const [namesakes, unique] = [namesakesIn(all), uniqueIds()];
  const marks = new Map(shownMarksOf(report).map((mark) => [mark.id, mark]));
  const isClass = report.command === 'grade';
  const namesProblem = !isClass && all.some(({ problem }) => problem !== all[0]?.problem);
  const groups = groupBy<AnyResult, unknown>(all, (result) => (isClass ? result.solution : result));
  return Array.from(groups.values(), (results, index) => {
    const { problem, solution } = results[0];
    const subject = {
      index,
      key: unique(visible(namesProblem ? `${problem}:${solution}` : solution)),
      hasNamesake: namesakes.has(solution),
      aliases: aliasesOf?.(solution),
    };
    return { subject, results, mark: marks.get(solution) };
  });
}

export function entriesOf(subjects: JudgedSubject[]): Entry[] {
  return subjects.flatMap(({ subject, results, mark }) => results.map((result) => ({ ...result, subject, mark })));
}
