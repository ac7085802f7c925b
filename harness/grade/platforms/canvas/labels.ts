// Canvas calls an upload `doejane_LATE_12_345_main.ts`: the name, the user's id, the upload's number and the file.
import { groupBy } from '../../../model/collections.ts';
import { hasOneName, type Label, type OwnerItems } from '../../intake/hand-in.ts';
import type { Labelling } from '../platform.ts';
import { canvasSpelling, numberedGroups } from './numbered-groups.ts';

const FILE = String.raw`(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const NAMED = new RegExp(String.raw`^(?<name>.*?)(?<late>_late)?_(?<id>\d+)_${FILE}`, 'is');
const GROUP = new RegExp(String.raw`^(?<name>.*?_\d+)(?<late>_late)?_(?<id>\d+)_${FILE}`, 'is');
const ANONYMOUS = new RegExp(`^(?<late>late_)?anon_(?<id>[a-z0-9]+)_${FILE}`, 'is');

/**
 * A second `board.util.ts` is `board-1.util.ts`. In old releases the number comes before the last extension only, and
 * from the eighth copy it is a UUID.
 */
const UPLOAD_SUFFIX =
  /(?<=.)-(?:[1-9]\d?|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=(?:(?:\.[a-z][a-z\d]*)*\.\w+)?$)/i;

/**
 * Canvas wants the ids of a user and of one of their uploads. A group such as `team_1` puts a number before those and
 * may go unnoticed, so every number is kept. The rest of the file's name goes: Canvas skips one whose last word
 * begins with `link`.
 */
function returnNameOf(downloaded: string, file: string): string {
  const prefix = downloaded.slice(0, -file.length) + (/^(\d{1,20}_){1,4}/.exec(file)?.[0] ?? '');
  return `${prefix.replace(/[\\:]/g, '-')}feedback.html`;
}

function readLabel(text: string, groups?: Set<string>): Label | undefined {
  const anonymous = ANONYMOUS.exec(text)?.groups;
  const asGroup = GROUP.exec(text)?.groups;
  const named = groups?.has(asGroup?.name ?? '') ? asGroup : NAMED.exec(text)?.groups;
  const { id, name, late, upload, file, page } = anonymous ?? named ?? {};
  if (!id) return undefined;
  return {
    key: id,
    isAnonymous: Boolean(anonymous),
    name: anonymous ? `Anonymous ${id}` : name || id,
    late: Boolean(late),
    file: file ?? page ?? '',
    version: upload,
    online: Boolean(page),
    returnName: file && returnNameOf(text, file),
  };
}

/** One upload's number on several files, as in lab_1_2_one.ts and lab_1_2_two.ts, shows that these are no labels. */
function isOneStudent(items: OwnerItems): boolean {
  const uploads = items.map(({ label }) => label).filter(({ version }) => version);
  const byNumber = [...groupBy(uploads, ({ version }) => version).values()];
  return hasOneName(items) && byNumber.every((copies) => copies.every(({ file }) => file === copies[0].file));
}

export const labels: Labelling = {
  reader(names, { teams, groupNames = [] }) {
    const numbered = numberedGroups(names, (name) => readLabel(name)?.version);
    const groups = new Set(teams === false ? [] : [...numbered, ...groupNames.map(canvasSpelling)]);
    return (name) => readLabel(name, groups);
  },
  fitsByChance: true,
  isOneStudent,
  withoutUploadSuffix: (path) => path.replace(UPLOAD_SUFFIX, ''),
};
