// Whose score has moved since the last run into a folder.
import { join } from 'node:path';
import type { GradeReport } from '../model/grade.ts';
import type { ScoreChange } from '../model/marks.ts';
import { byName } from '../model/text.ts';
import { recall } from '../system/cache-folder.ts';
import { namesIn, statOf } from '../system/files.ts';

type Scores = Map<string, number | null>;

function scoresIn({ students, results }: Pick<GradeReport, 'students' | 'results'>): Scores {
  return new Map(
    students?.map(({ id, score }) => [id, score]) ?? results.map(({ student, score }) => [student.id, score]),
  );
}

/** A report on other work altogether, or one that was cut short, is passed over. */
function lastScoresIn(folder: string, { results }: Pick<GradeReport, 'results'>): Scores | undefined {
  const problems = new Set(results.map(({ problem }) => problem));
  const files = namesIn(folder)
    .filter((name) => /^grade-.*\.json$/.test(name))
    .map((name) => ({ file: join(folder, name), writtenAt: statOf(join(folder, name))?.mtimeMs ?? 0 }))
    .sort((left, right) => left.writtenAt - right.writtenAt);
  for (const { file } of files.reverse()) {
    const report = recall<GradeReport>(file);
    const isWhole = report?.command === 'grade' && !report.interrupted && Array.isArray(report.results);
    if (isWhole && report.results.some(({ problem }) => problems.has(problem))) return scoresIn(report);
  }
  return undefined;
}

/** The largest fall first. Losing a score is a fall, even from 0. */
export function changesSince(folder: string, report: Pick<GradeReport, 'students' | 'results'>): ScoreChange[] {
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
