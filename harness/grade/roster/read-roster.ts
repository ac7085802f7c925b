import { groupBy } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { shownPath } from '../../system/files.ts';
import { isPointsRow, kindOf, pickColumn, statedPoints } from './assignment.ts';
import { ROSTER_HEADINGS } from './headings.ts';
import { moodleColumns } from './moodle-columns.ts';
import { decimalMarkOf, resolvePoints } from './points.ts';
import type { Roster, RosterStudent } from './roster.ts';
import { readSheet, type Sheet, type SheetRow, tidy, valuesOf } from './sheet.ts';

export interface RosterOptions {
  /** The assignment's heading, title or id, where the file has several. */
  column?: string;
  /** What a full score is worth, where the file does not say. */
  points?: number;
  /** A WHATWG label, for a file that is not UTF-8 and has no BOM. */
  encoding?: string;
}

function idOf(kind: Roster['kind'], sheet: Sheet, row: SheetRow): string {
  if (kind === 'moodle') return /\d+$/.exec(valuesOf(sheet, row, 'identifier')[0] ?? '')?.[0] ?? '';
  if (kind === 'list') return valuesOf(sheet, row, 'id', 'identifier', 'number', 'username')[0] ?? '';
  if (kind === 'brightspace') return valuesOf(sheet, row, 'username', 'number')[0] ?? '';
  return valuesOf(sheet, row, kind === 'canvas' ? 'id' : 'username')[0] ?? '';
}

function studentOf(kind: Roster['kind'], sheet: Sheet, written: SheetRow): RosterStudent {
  // Brightspace puts # before an id, so that a spreadsheet keeps it as text.
  const row =
    kind === 'brightspace' ? { ...written, cells: written.cells.map((cell) => cell.replace(/^\s*#/, '')) } : written;
  // A list may head its surnames `Name`, beside `First name`.
  const parts = [valuesOf(sheet, row, 'firstName')[0], valuesOf(sheet, row, 'lastName', 'name')[0]];
  const [whole] = valuesOf(sheet, row, 'name', 'student', 'rosterName');
  return {
    row: written,
    id: idOf(kind, sheet, row),
    name: whole?.includes(parts[0] ?? '') ? whole : parts.filter(Boolean).join(' '),
    logins: valuesOf(sheet, row, 'username', 'number', 'email', 'identifier', 'rosterName'),
    usernames: valuesOf(sheet, row, 'username'),
    numbers: valuesOf(sheet, row, 'number'),
    repository: valuesOf(sheet, row, 'repository')[0] ?? '',
    groups: valuesOf(sheet, row, 'group'),
    submitted: valuesOf(sheet, row, 'submitted')[0] ?? '',
    late: kind === 'moodle' && /\blate\b/i.test(valuesOf(sheet, row, 'status')[0] ?? ''),
  };
}

/** Not an empty row, a footer, or one of Canvas's rows about the assignments. */
function isSomeone(kind: Roster['kind'], { id, name, logins }: RosterStudent): boolean {
  const values = [id, name, ...(kind === 'moodle' ? [] : logins)];
  return values.some((value) => /[\p{L}\p{N}]/u.test(value) && !/^(muted|manual posting|total|average)$/i.test(value));
}

function readStudents(file: string, kind: Roster['kind'], sheet: Sheet): RosterStudent[] {
  const isRepeatedHeader = ({ cells }: SheetRow): boolean =>
    sheet.header.cells.every((heading, index) => tidy(heading) === tidy(cells[index]));
  const students = sheet.rows
    .filter((row) => !isPointsRow(row) && !isRepeatedHeader(row))
    .map((row) => studentOf(kind, sheet, row))
    .filter((student) => isSomeone(kind, student));
  if (students.length === 0) throw new InputError(`${file} lists no students.`, 'Export it again.');
  for (const [id, [first, second]] of groupBy(students, (student) => student.id)) {
    if (!id || !second) continue;
    const lines = `lines ${first.row.line} and ${second.row.line}`;
    throw new InputError(`${file} has the id ${id} on ${lines}.`, 'Keep one row for each student.');
  }
  return students;
}

/** Everything that can be wrong with a roster is found here, before any judging. */
export function readRoster(path: string, options: RosterOptions = {}): Roster {
  const { points } = options;
  if (points !== undefined && !(points > 0 && Number.isFinite(points))) {
    throw new InputError(`--points is ${points}.`, 'Give a number above 0.');
  }
  const file = shownPath(path);
  const sheet = readSheet(path, { ...ROSTER_HEADINGS, fromRows: moodleColumns }, options.encoding);
  const kind = kindOf(sheet);
  const students = readStudents(file, kind, sheet);
  const column = pickColumn({ file, kind, sheet }, options.column);
  const maximumFor = statedPoints({ file, kind, sheet }, column);
  let maximum = '';
  for (const student of students) {
    const { text, line } = maximumFor(student.row);
    student.points = kind !== 'list' || text ? resolvePoints(text, points, `${file}, line ${line},`) : points;
    maximum ||= text;
  }
  return { file, kind, sheet, column, decimalMark: decimalMarkOf(sheet, maximum), students };
}
