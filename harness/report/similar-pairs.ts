// Similar pairs as the teacher reads them. Nothing that a student gets may use this file.
import { type GradeReport, studentLabel } from '../model/grade.ts';
import type { SimilarPair } from '../model/similarity.ts';

/** With each student's label in place of the id. */
export interface NamedPair extends SimilarPair {
  /** The places of the two among the report's students. */
  indexes: number[];
}

export function namedPairs({ similar = [], results }: Pick<GradeReport, 'similar' | 'results'>): NamedPair[] {
  const labels = new Map(results.map(({ student }) => [student.id, studentLabel(student)]));
  const ids = [...labels.keys()];
  const labelOf = (id: string): string => labels.get(id) ?? id;
  return similar.map((pair) => ({
    ...pair,
    indexes: pair.students.map((id) => ids.indexOf(id)),
    students: [labelOf(pair.students[0]), labelOf(pair.students[1])],
    group: pair.group?.map(labelOf),
  }));
}

export function hasSeveralProblems({ results }: Pick<GradeReport, 'results'>): boolean {
  return results.some(({ problem }) => problem !== results[0]?.problem);
}

export const percentAlike = ({ similarity }: SimilarPair): string => `${Math.round(100 * similarity)}%`;

export const CAUTION = 'A reason to look, and no more: code can be alike for honest reasons. No grade was changed.';
