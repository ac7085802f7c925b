// Brightspace gives each attempt a folder, `1001-77 - Student One - Mar 1, 2026 1140 PM`, or puts that before each file.
import type { Languages } from '../../compile/languages/table.ts';
import { groupBy } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { byName, listed, plural } from '../../model/text.ts';
import { quietly } from '../../system/quietly.ts';
import { type Item, isZip } from '../../system/zip/item.ts';
import { type HandIn, type Label, type OwnerItems, unlabelled } from '../intake/hand-in.ts';
import { isoTimeOf, timingOf } from '../intake/hand-in-time.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import type { RosterStudent } from '../roster/roster.ts';
import { firstFound, type RosterIndex } from '../roster/roster-index.ts';
import { newScoresOnly } from '../roster/score-cells.ts';
import { hasHeading, headingOf, type Sheet, type SheetRow } from '../roster/sheet.ts';
import { studentIn } from '../roster/student-in.ts';
import type { Platform, ScoreHeading } from './platform.ts';

/** A file's name cannot hold the clock's colon, so that is left out or replaced. */
const CLOCK = String.raw`(?<hour>\d\d?)[:_.h]?(?<minute>\d\d)(?<half>\s?[ap]\.?\s?m\.?)?`;
const IN_A_FIELD = '(?:(?! - ).)*?';
const NAME = new RegExp(
  String.raw`^(?<id>\d+)-\d+ - (?<name>.+?) ?- (?<date>${IN_A_FIELD}\d{4}${IN_A_FIELD})\s${CLOCK}(?: - (?<file>.+))?$`,
  'is',
);

const END_OF_LINE = 'endoflineindicator';
const POINTS = /\s+Points Grade(?:\s*<(?:[^>]*?\bMaxPoints: *([\d.,]+))?[^>]*>)?$/i;

function readLabel(text: string): Label | undefined {
  const { id, name = '', date, hour, minute, half = '', file = '' } = NAME.exec(text)?.groups ?? {};
  if (!id) return undefined;
  const version = `${date} ${hour}:${minute}${half}`;
  return { key: id, name, file, version };
}

/** The paths of the source files and zips. A folder that cannot be listed is reported if it comes to be graded. */
function workIn(items: Item[], languages: Languages, above = ''): string[] {
  return items.flatMap((item) => {
    if (item.kind !== 'folder') return isZip(item) || languages.isRunnable(item.name) ? above + item.name : [];
    return workIn(quietly(item.list) ?? [], languages, item.name ? `${above}${item.name}/` : above);
  });
}

/** One student's latest attempt. It may hold all of their work, or only a file that they had forgotten. */
function latestAttempt(files: OwnerItems, languages: Languages): HandIn {
  const [
    {
      label: { key, name },
      account,
    },
  ] = files;
  const other = files.find(({ label }) => label.name !== name);
  if (other)
    throw new InputError(
      'ambiguous',
      `The download has the id ${key} for both "${name}" and "${other.label.name}".`,
      phrase`If they are one group, remove the attempt that does not count. If each item is another student's, give ${theOption('layout', 'plain')}.`,
    );
  const attempts = [...groupBy(files, ({ label }) => label.version ?? '')]
    .map(([written, own]) => ({ written, time: isoTimeOf(written), items: own.map(unlabelled) }))
    .sort((left, right) => byName(right.time ?? '', left.time ?? ''));
  const [latest, ...earlier] = attempts as [(typeof attempts)[number], ...typeof attempts];
  if (earlier.length > 0 && attempts.some(({ time }) => !time))
    throw new InputError(
      'ambiguous',
      `Cannot tell which attempt of ${name} (${key}) is the latest: ${listed(attempts.map(({ written }) => `"${written}"`))}.`,
      'Download again with Brightspace set to English, or remove the attempts that do not count.',
    );
  const timing = timingOf(latest.written, "Brightspace's file names");
  const handIn = { student: { id: key, name, late: false }, account, items: latest.items, ...timing };
  if (earlier.length === 0) return handIn;
  timing.notes.push(`The latest of ${plural(attempts.length, 'attempt')} was used (${latest.written}).`);
  const current = workIn(latest.items, languages);
  const older = new Set(earlier.flatMap(({ items }) => workIn(items, languages)));
  return { ...handIn, superseded: [...older].filter((path) => !current.includes(path)) };
}

/** `Lab 1 Points Grade <Numeric MaxPoints:10>` */
function readHeading(heading: string): ScoreHeading | undefined {
  const match = POINTS.exec(heading);
  return match ? { title: heading.slice(0, match.index), maximum: match[1] ?? '' } : undefined;
}

/** An id has # before it, so that a spreadsheet keeps it as text. */
function learnerIn(sheet: Sheet, row: SheetRow): RosterStudent | undefined {
  const cells = row.cells.map((cell) => cell.replace(/^\s*#/, ''));
  const student = studentIn(sheet, { ...row, cells }, ['username', 'number']);
  return student && { ...student, row };
}

/** The download has an id that the gradebook lacks. A site may put a username or number beside the name. */
function rowFinder({ byLogin, byName }: RosterIndex): (submission: StudentSubmission) => RosterStudent[] {
  return ({ student: { name } }) => {
    const fields = name.split(' - ');
    const logins = fields.length > 1 ? fields.flatMap((field) => byLogin(field)) : [];
    return firstFound([...new Set(logins)], byName(name));
  };
}

export const brightspace: Platform<'brightspace'> = {
  id: 'brightspace',
  name: 'Brightspace',
  labels: {
    reader: () => readLabel,
    // No other name fits the pattern, so one id under two names is asked about.
    isOneStudent: () => true,
    handIns: (owners, languages) => owners.map((files) => latestAttempt(files, languages)),
  },
  headings: { number: ['orgdefinedid'], marker: [END_OF_LINE] },
  gradebook: {
    recognises: (sheet) =>
      hasHeading(sheet, END_OF_LINE) ||
      sheet.fields.some((_, column) => readHeading(headingOf(sheet, column))?.maximum),
    studentIn: learnerIn,
    readHeading,
    scoreColumns: (sheet, free) => free.filter((column) => readHeading(headingOf(sheet, column))),
    upload: (plan) => newScoresOnly(plan, (column) => plan.roster.sheet.fields[column] !== undefined),
    mismatchAdvice: ({ students }) =>
      students.some(({ name }) => name)
        ? "Check that it is this class's gradebook."
        : "Brightspace's download and gradebook share only the names. Export it again with First Name and Last Name.",
  },
  rowFinder,
};
