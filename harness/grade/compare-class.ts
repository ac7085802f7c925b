import type { Source, SourceFile } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { type GradeReport, studentLabel } from '../model/grade.ts';
import type { SimilarPair } from '../model/similarity.ts';
import { findSimilar } from '../similarity/find-similar.ts';
import type { StudentSubmission } from './intake/submission.ts';

export interface Comparing {
  submissions: StudentSubmission[];
  starter: SourceFile[];
}

/** A team's work is one submission, which goes by the first member whose program was judged. */
function oneForEachTeam(sources: Map<string, Source>, submissions: StudentSubmission[]): Map<string, Source> {
  const members = submissions.filter(({ team, student }) => team !== undefined && sources.has(student.id));
  const teams = [...groupBy(members, ({ team }) => team).values()];
  const others = new Set(teams.flatMap(([, ...rest]) => rest.map(({ student }) => student.id)));
  return new Map([...sources].filter(([id]) => !others.has(id)));
}

/** The similar pairs of every problem. `sources` is by problem, and then by student id. */
export async function compareClass(
  sources: Map<string, Map<string, Source>>,
  { submissions, starter }: Comparing,
  signal: AbortSignal,
): Promise<Pick<GradeReport, 'similar' | 'similarNotes'>> {
  const labels = new Map(submissions.map(({ student }) => [student.id, studentLabel(student)]));
  const labelOf = (id: string): string => labels.get(id) ?? id;
  const [similar, similarNotes]: [SimilarPair[], string[]] = [[], []];
  try {
    for (const [problem, own] of sources) {
      // Someone who wrote no tests of their own has only a spare file.
      const written = new Map([...own].filter(([, { files }]) => files.some(({ role }) => role !== 'spare')));
      const { pairs, notes } = await findSimilar(
        problem,
        oneForEachTeam(written, submissions),
        starter,
        signal,
        labelOf,
      );
      similar.push(...pairs);
      similarNotes.push(...notes.map((note) => (sources.size > 1 ? `${problem}: ${note}` : note)));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    return { similarNotes: ['The search for similar submissions was interrupted.'] };
  }
  return { similar: similar.sort((left, right) => right.similarity - left.similarity), similarNotes };
}
