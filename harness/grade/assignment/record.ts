import type { Prepared } from '../../judge/rules.ts';
import { InputError } from '../../model/errors.ts';
import type { AssignmentRecord } from '../../model/marks.ts';
import { standingOf } from '../../model/score.ts';
import type { Assignment } from './assignment.ts';

/** The assignment as a report stores it. */
export function recordOf(
  { title, parts, personParts, due, late, zone }: Assignment,
  problems: Prepared[],
): AssignmentRecord {
  const worthless = problems.find(
    (problem) => !problem.isPublicOnly && !(standingOf(problem, problem.cases, []).maxScore > 0),
  );
  if (worthless)
    throw new InputError(
      'unsupported',
      `Nothing can be earned in ${worthless.id}, so it cannot be scaled to its points.`,
      'Give its groups some points.',
    );
  return {
    title,
    problems: [
      ...parts.map(({ problem, marks, points, file }) => {
        // A problem that is there twice is told apart by its names.
        const isRepeated = parts.some(
          (other) => other.problem !== problem && other.problem.title === problem.title && (marks || !other.marks),
        );
        return {
          problem: problem.id,
          marks,
          title: isRepeated ? `${problem.title}: ${problem.id}` : problem.title,
          points,
          file,
        };
      }),
      ...personParts,
    ],
    due: due === undefined ? undefined : zone.show(due),
    late,
    timeZone: zone.name,
  };
}
