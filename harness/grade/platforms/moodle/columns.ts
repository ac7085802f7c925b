import type { Field } from '../../roster/headings.ts';

const PARTICIPANT = /^(\D+)\d+$/;
const MIN_COLUMNS = 7;
const NUMBER = /^\d+([.,]\d+)?$/;

const isTime = (cell: string): boolean => cell === '-' || (/\d{4}/.test(cell) && /\d[:.h]\d\d/.test(cell));

/**
 * The columns of a Moodle worksheet in any language. Their order is fixed: the participant, who they are, the status,
 * the grade, its maximum, whether it can be changed, the times of the submission and of the grade, the comments.
 */
export function worksheetFields(
  header: string[],
  below: string[][],
  named: (Field | undefined)[],
): (Field | undefined)[] | undefined {
  if (named.includes('identifier') && named.includes('grade')) return undefined;
  const prefixOf = (cells: string[]): string | undefined => PARTICIPANT.exec(cells[0]?.trim() ?? '')?.[1];
  if (header.filter((cell) => cell.trim()).length < MIN_COLUMNS || prefixOf(header)) return undefined;
  // Empty rows and a footer have no participant.
  const rows = below.filter(prefixOf);
  if (new Set(rows.map(prefixOf)).size !== 1) return undefined;
  const columns = header.map((_, index) => rows.map((cells) => cells[index]?.trim() ?? ''));
  const all = (index: number, test: (cell: string) => boolean): boolean => columns[index]?.every(test) ?? false;
  const timesAfter = (index: number): number[] => [...header.keys()].filter((at) => at > index && all(at, isTime));
  const maximum = columns.findLastIndex(
    ([first], index) =>
      index >= 3 &&
      all(index - 1, (cell) => cell === '' || NUMBER.test(cell)) &&
      all(index, (cell) => cell === first && NUMBER.test(cell)) &&
      all(index + 1, (cell) => /^\p{L}\D*$/u.test(cell)) &&
      timesAfter(index).length >= 2,
  );
  if (maximum < 0) return undefined;
  const [submitted, graded = Number.NaN] = timesAfter(maximum);
  return header.map((heading, index) => {
    if (index === 0) return 'identifier';
    // Blind marking has the status here.
    if (index === 1 && maximum > 3) return 'name';
    // Any of these may be the group, and a team must not be taken for a participant.
    if (index < maximum - 1) return all(index, (cell) => /^(\S+@\S+)?$/.test(cell)) ? 'email' : 'group';
    if (index === maximum - 1) return 'grade';
    if (index === maximum) return 'maximum';
    if (index === submitted) return 'submitted';
    return index === graded + 1 && heading.trim() ? 'comments' : undefined;
  });
}
