// Whose score has moved since the last run into a folder.
import { join } from 'node:path';
import type { GradeReport } from '../model/grade.ts';
import type { ScoreChange } from '../model/marks.ts';
import { byName } from '../model/text.ts';
import { namesIn, readJsonIfWhole, statOf } from '../system/files.ts';

type Marked = Pick<GradeReport, 'students' | 'results' | 'assignment'>;
type ScoredClass = Map<string, number | null>;

function scoresIn({ students, results }: Marked): ScoredClass {
  return new Map(
    students?.map(({ id, score }) => [id, score]) ?? results.map(({ student, score }) => [student.id, score]),
  );
}

/** A problem graded alone is out of its own points. An assignment stays the same one when its problems or its title change. */
function isSameWork(earlier: Marked, later: Marked): boolean {
  const [before, now] = [earlier, later].map(({ results }) => new Set(results.map(({ problem }) => problem))) as [
    Set<string>,
    Set<string>,
  ];
  const shared = [...before].filter((problem) => now.has(problem)).length;
  if (shared === 0 || Boolean(earlier.assignment) !== Boolean(later.assignment)) return false;
  return shared === Math.min(before.size, now.size) || earlier.assignment?.title === later.assignment?.title;
}

/** The newest first. A name tells the second of writing, and keeps it when the folder is copied. */
function reportFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => /^grade-.*\.json$/.test(name))
    .map((name) => ({
      file: join(folder, name),
      stamp: /\d{8}T\d{6}/.exec(name)?.[0] ?? '',
      writtenAt: statOf(join(folder, name))?.mtimeMs ?? 0,
    }))
    .sort(
      (left, right) =>
        (left.stamp && right.stamp ? byName(right.stamp, left.stamp) : 0) || right.writtenAt - left.writtenAt,
    )
    .map(({ file }) => file);
}

/** The last run's scores. It may have been of a part of the class, so anyone that it lacks is looked for further back. */
function lastScoresIn(folder: string, current: Marked): ScoredClass | undefined {
  const sought = new Set(scoresIn(current).keys());
  let found: ScoredClass | undefined;
  for (const file of reportFilesIn(folder)) {
    const report = readJsonIfWhole<GradeReport>(file);
    const isWhole = report?.command === 'grade' && !report.interrupted && Array.isArray(report.results);
    if (!isWhole || !isSameWork(report, current)) continue;
    const scores = [...scoresIn(report)];
    const news = scores.filter(([id]) => sought.delete(id));
    // With nobody in common, it was another class.
    if (news.length > 0) found = new Map(found ? [...found, ...news] : scores);
    if (sought.size === 0) break;
  }
  return found;
}

/** The largest fall first. Losing a score is a fall, even from 0. */
export function changesSince(folder: string, report: Marked): ScoreChange[] {
  const [before, now] = [lastScoresIn(folder, report), scoresIn(report)];
  if (!before) return [];
  const riseOf = ({ from, to }: ScoreChange): number => (to ?? -Number.EPSILON) - (from ?? 0);
  return Array.from(new Set([...before.keys(), ...now.keys()]), (id) => ({
    id,
    from: before.get(id) ?? null,
    to: now.get(id) ?? null,
  }))
    .filter(({ from, to }) => from !== to)
    .sort((left, right) => riseOf(left) - riseOf(right) || byName(left.id, right.id));
}
