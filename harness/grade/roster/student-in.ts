import type { Field } from './headings.ts';
import type { RosterStudent } from './roster.ts';
import { type Sheet, type SheetRow, valuesOf } from './sheet.ts';

/** Not an empty row, a footer, or a row about the assignments. */
export function isSomeone(values: string[]): boolean {
  return values.some((value) => /[\p{L}\p{N}]/u.test(value) && !/^(muted|manual posting|total|average)$/i.test(value));
}

/** The student of a row, if it has one. Their id is the first value under `idFields`. */
export function studentIn(sheet: Sheet, row: SheetRow, idFields: Field[]): RosterStudent | undefined {
  // A list may head its surnames `Name`, beside `First name`.
  const parts = [valuesOf(sheet, row, 'firstName')[0], valuesOf(sheet, row, 'lastName', 'name')[0]];
  const [whole] = valuesOf(sheet, row, 'name', 'student', 'rosterName');
  const student = {
    row,
    id: valuesOf(sheet, row, ...idFields)[0] ?? '',
    name: whole?.includes(parts[0] ?? '') ? whole : parts.filter(Boolean).join(' '),
    logins: valuesOf(sheet, row, 'username', 'number', 'email', 'identifier', 'rosterName'),
    usernames: valuesOf(sheet, row, 'username'),
    numbers: valuesOf(sheet, row, 'number'),
    repository: valuesOf(sheet, row, 'repository')[0] ?? '',
    groups: valuesOf(sheet, row, 'group'),
    submitted: valuesOf(sheet, row, 'submitted')[0] ?? '',
    late: false,
  };
  return isSomeone([student.id, student.name, ...student.logins]) ? student : undefined;
}
