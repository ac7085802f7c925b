import { lineName, type PartRecord } from '../../model/marks.ts';

/** The same for every way of typing the name of a part, or of a line of its rubric. */
export function partKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .split('/')
    .map((step) => step.replace(/\s+/g, ' ').trim())
    .join('/');
}

/** Its own name, and then those of its rubric's lines. */
export function namesOf(part: PartRecord): string[] {
  const rubric = (part.marks === 'person' && part.rubric) || [];
  return [part.problem, ...rubric.map(({ name }) => lineName(part.problem, name))];
}
