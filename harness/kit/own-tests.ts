// A part for the student's own tests is no problem of a kit's. It is a paragraph about one.
import type { Assignment, AssignmentPart } from '../grade/assignment/assignment.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { withRequest } from '../model/request.ts';

export interface AssignmentInKit extends Assignment {
  ownTestsParts: AssignmentPart[];
}

/** Each problem once, even one of which only the tests are marked. */
export function assignmentInKit(assignment: Assignment): AssignmentInKit {
  const { parts } = assignment;
  const isInAnother = ({ problem, marks }: AssignmentPart): boolean =>
    marks !== undefined && parts.some((other) => !other.marks && other.problem.folder === problem.folder);
  return {
    ...assignment,
    parts: parts
      .filter((part) => !isInAnother(part))
      .map((part) => ({ ...part, problem: withRequest(part.problem, { marks: undefined }) })),
    ownTestsParts: parts.filter(({ marks }) => marks),
  };
}

export function ownTestsNotices({ ownTestsParts }: AssignmentInKit, { folder }: ProblemDefinition): string[] {
  return ownTestsParts
    .filter(({ problem }) => problem.folder === folder)
    .flatMap(({ problem, points, file }) => [
      `Your own tests are marked too, as "${problem.id}", for ${points} ${points === 1 ? 'point' : 'points'}. Hand them in${file === '*' ? '' : `, under names that fit ${file}`}.`,
      'They must all pass on a right solution that you do not have, so test only what the task promises. They then earn the share of faulty solutions that they catch.',
      'The tiltyard commands here do not run or mark them, so run them yourself, on your own code.',
      'The tests that you were given earn nothing, and nor do skipped tests, tests that depend on chance, or tests that read the source.',
    ]);
}
