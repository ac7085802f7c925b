// Blackboard calls an upload `Lab 1_jdoe_attempt_2026-03-01-23-59-00_main.ts`, and adds a receipt for each attempt.
import { plural } from '../../model/text.ts';
import { decodeText } from '../../system/encoding.ts';
import { type HandIn, type Label, type LabelledItem, type OwnerItems, unlabelled } from '../intake/hand-in.ts';
import { timingOf } from '../intake/hand-in-time.ts';
import { newScoresOnly } from '../roster/score-cells.ts';
import { headingOf } from '../roster/sheet.ts';
import { studentIn } from '../roster/student-in.ts';
import type { Platform, ScoreHeading } from './platform.ts';

const NAME = /^(?<key>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$/s;
const POINTS = /\s*\[Total Pts: *(?:up to )?([\d.,]*)[^\]]*\] *(?:\|(\d+))?$/i;
const MAX_RECEIPT_BYTES = 256 * 1024;

/** The key still has the assignment's title in front. */
function readLabel(text: string): Label | undefined {
  const { key, time, file = '' } = NAME.exec(text)?.groups ?? {};
  return key ? { key, name: key, file, version: time } : undefined;
}

const isReceipt = ({ label }: LabelledItem): boolean => label.file === '';

/** Titles and usernames may both hold underscores. The title is the part that everyone shares. */
function sharedTitle(keys: string[]): string {
  const shorten = (title: string): string => title.replace(/[^_]*_?$/, '');
  let title = shorten(keys[0] ?? '');
  for (const key of keys) while (!key.startsWith(title)) title = shorten(title);
  return title;
}

/** A receipt begins `Name: Full Name (username)`. */
async function readReceipt({ item, label }: LabelledItem): Promise<{ name: string; username: string } | undefined> {
  if (item.kind !== 'file' || item.size > MAX_RECEIPT_BYTES) return undefined;
  const text = await item.read().then(decodeText, () => '');
  const [, name, username] = /^[^:\n]+: *(.+) \(([^()\n]+)\) *(?:\n|$)/.exec(text.slice(0, 500)) ?? [];
  return name && username && label.key.endsWith(`_${username}`) ? { name, username } : undefined;
}

async function latestAttempt(files: OwnerItems, title: string): Promise<HandIn> {
  const times = [...new Set(files.map(({ label }) => label.version))].sort();
  const latest = files.filter(({ label }) => label.version === times.at(-1));
  const receipt = files.find(isReceipt);
  const named = receipt && (await readReceipt(receipt));
  const id = named?.username ?? files[0].label.key.slice(title.length);
  const time = times.at(-1)?.replace(/-(\d\d)-(\d\d)-(\d\d)$/, ' $1:$2:$3') ?? '';
  const timing = timingOf(time, "Blackboard's file names");
  if (times.length > 1)
    timing.notes.push(`The latest of ${plural(times.length, 'attempt')} was used (${times.at(-1)}).`);
  return {
    student: { id, name: named?.name ?? id, late: false },
    account: { ...files[0].account, id },
    items: latest.filter((file) => !isReceipt(file)).map(unlabelled),
    ...timing,
  };
}

async function handIns(owners: OwnerItems[]): Promise<HandIn[]> {
  const title = sharedTitle(owners.map(([{ label }]) => label.key));
  const attempts: HandIn[] = [];
  for (const files of owners) attempts.push(await latestAttempt(files, title));
  return attempts;
}

/** `Lab 1 [Total Pts: 10 Score] |501`. A total has `up to` before its points. */
function readHeading(heading: string): ScoreHeading | undefined {
  const match = POINTS.exec(heading);
  return match ? { title: heading.slice(0, match.index), id: match[2], maximum: match[1] } : undefined;
}

const holdsMarks = (heading: string): boolean => POINTS.test(heading) || /\|\d+$/.test(heading);

export const blackboard: Platform<'blackboard'> = {
  id: 'blackboard',
  name: 'Blackboard',
  labels: { reader: () => readLabel, handIns },
  gradebook: {
    recognises: (sheet) =>
      sheet.fields.includes('username') && sheet.fields.some((_, column) => POINTS.test(headingOf(sheet, column))),
    studentIn: (sheet, row) => studentIn(sheet, row, ['username']),
    readHeading,
    scoreColumns: (sheet, free) => free.filter((column) => /\[Total Pts: *\d/i.test(headingOf(sheet, column))),
    upload: (plan) => newScoresOnly(plan, (column) => !holdsMarks(headingOf(plan.roster.sheet, column))),
  },
  ids: 'usernames',
};
