import { groupBy, uniqueIds } from '../../model/collections.ts';
import type { AnyResult } from '../../model/grade.ts';
import { visible } from '../plain-text.ts';
import { folded } from './folding.ts';
import type { Entry } from './statistics.ts';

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

export function entriesOf(results: AnyResult[], aliasesOf?: (studentId: string) => string[]): Entry[] {
  const [namesakes, unique] = [namesakesIn(results), uniqueIds()];
  const hasSeveralProblems = results.some(({ problem }) => problem !== results[0]?.problem);
  return results.map((result, index) => ({
    ...result,
    index,
    key: unique(visible(hasSeveralProblems ? `${result.problem}:${result.solution}` : result.solution)),
    hasNamesake: namesakes.has(result.solution),
    aliases: aliasesOf?.(result.solution),
  }));
}
