// The parts of an assignment that have no problem, and that a person marks.
import { lineName, type PersonPart } from '../../model/marks.ts';
import type { Fail } from '../../problem/yaml-file.ts';
import { partKey } from '../policy/part-key.ts';
import type { AssignmentFile } from './schema.ts';

type WrittenPart = AssignmentFile['problems'][number];

/** Gives every name that the adjustments may call it by. */
export function checkPersonPart(part: WrittenPart, path: PropertyKey[], fail: Fail): string[] {
  const { name, points, rubric = [] } = part;
  if (name === undefined)
    return fail(path, 'this part has no problem.', 'Add "problem:" or, for a part that a person marks, "name:".');
  for (const key of ['file', 'marks'] as const)
    if (part[key] !== undefined)
      fail(
        [...path, key],
        `${name} has "${key}", but no problem.`,
        `Add "problem:" or, if a person marks it, remove "${key}".`,
      );
  const keys = rubric.map((line) => partKey(line.name));
  const repeated = keys.findIndex((key, index) => keys.indexOf(key) !== index);
  if (repeated >= 0)
    fail([...path, 'rubric', repeated], `two lines of ${name} are called ${rubric[repeated]?.name}.`, 'Rename one.');
  const sum = Number(rubric.reduce((total, line) => total + line.points, 0).toPrecision(12));
  if (rubric.length > 0 && sum !== Number(points.toPrecision(12)))
    fail(
      [...path, 'rubric'],
      `the rubric of ${name} adds up to ${sum}, but ${name} is worth ${points}.`,
      "Change a line's points, or the part's.",
    );
  return [name, ...rubric.map((line) => lineName(name, line.name))];
}

export function personPartsOf({ problems }: AssignmentFile): PersonPart[] {
  return problems.flatMap(({ problem, name = '', points, rubric }) =>
    problem === undefined ? { marks: 'person', problem: name, title: name, points, rubric } : [],
  );
}
