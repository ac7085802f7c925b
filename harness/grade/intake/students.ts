import type { Languages } from '../../compile/languages/table.ts';
import { groupBy, uniqueIds } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { byName, listed } from '../../model/text.ts';
import { type Item, withoutExtension } from '../../system/zip/item.ts';
import { blackboardHandIn, sharedTitle } from './blackboard.ts';
import { brightspaceHandIn } from './brightspace.ts';
import { gradescopeHandIns } from './gradescope.ts';
import { type HandIn, type Labelled, unlabelled } from './hand-in.ts';
import { allows, type Naming } from './layout.ts';
import { parserFor } from './naming.ts';
import { requireOneForEach } from './one-each.ts';
import { mayHoldSource } from './wrappers.ts';

type Group = [Labelled, ...Labelled[]];

/** Two downloads unpacked into one folder can hold the same file twice. */
function latestUploads(group: Group): Labelled[] {
  return [...groupBy(group, ({ label }) => label.file).values()].flatMap((copies) => {
    const latest = copies.map(({ label }) => label.version ?? '').sort(byName);
    return copies.filter(({ label }) => (label.version ?? '') === latest.at(-1));
  });
}

/** Canvas takes feedback only on a file of the last attempt. Under --layout, a group may be several people's work. */
function returnNameOf(group: Group): string | undefined {
  const labels = group.map(({ label }) => label).sort((left, right) => byName(right.version ?? '', left.version ?? ''));
  return isOneStudent(group) ? labels.find(({ returnName }) => returnName)?.returnName : undefined;
}

function platformHandIn(group: Group): HandIn {
  const { key, name, account } = group[0].label;
  const uploads = latestUploads(group);
  const notes = [];
  if (uploads.length < group.length) notes.push('Of files with the same name, the latest upload was used.');
  if (group.some(({ label }) => label.online)) notes.push('Text or a link entered in the browser is not graded.');
  const student = { id: key, name: name || key, late: uploads.some(({ label }) => label.late) };
  const items = uploads.filter(({ label }) => !label.online).map(unlabelled);
  return { student, account, returnName: returnNameOf(group), items, notes };
}

/** Namesakes are never merged, as they may be two people. A report beside one program is the same person's. */
function plainHandIns(name: string, items: Item[], warnings: string[], languages: Languages): HandIn[] {
  const handIn = (id: string, own: Item[]): HandIn => ({
    student: { id, name, late: false },
    items: own.map((item) => (item.kind === 'folder' ? { ...item, name: '' } : item)),
    notes: [],
  });
  const programs = items.filter((item) => mayHoldSource(item, languages));
  if (programs.length <= 1) return [handIn(name, items)];
  warnings.push(`${programs.map((item) => item.name).join(' and ')} share a name, and were graded separately.`);
  return items.map((item) => handIn(item.name, [item]));
}

/** One id under several names, or one upload under several, as in lab_1_2_one.ts and lab_1_2_two.ts, is no id. */
function isOneStudent(group: Group): boolean {
  const uploads = group.filter(({ label }) => label.account.platform === 'canvas' && label.version);
  const isOneFile = (copies: Group): boolean => copies.every(({ label }) => label.file === copies[0].label.file);
  return (
    group.every(({ label }) => label.name === group[0].label.name) &&
    [...groupBy(uploads, ({ label }) => label.version).values()].every(isOneFile)
  );
}

/** The items that a platform has named, by student. */
function labelledGroups(items: Item[], naming: Naming): Group[] {
  const parse = parserFor(
    items.map(({ name }) => name),
    naming,
  );
  const labelled = items.flatMap((item) => [parse(item.name) ?? []].flat().map((label) => ({ item, label })));
  const ownerOf = ({ item, label }: Labelled): string =>
    `${label.account.platform} ${label.key}/${parse(item.bytes ?? item.name)?.key ?? label.key}`;
  const isCertain = (group: Group): boolean =>
    Boolean(naming.layout) || group[0].label.account.platform === 'brightspace';
  return [...groupBy(labelled, ownerOf).values()].filter((group) => isCertain(group) || isOneStudent(group));
}

/** Canvas's pattern is loose enough for ordinary names to fit it by chance. */
function doubtsAbout(groups: Group[], studentCount: number): string[] {
  const items = groups.flat().filter(({ label }) => label.account.platform === 'canvas');
  const isLikely = studentCount === 1 ? items.length === 1 : groups.length >= studentCount / 2;
  if (items.length === 0 || isLikely) return [];
  const names = listed(items.map(({ item }) => item.name));
  // Several files under one id might be several students', who would get one mark between them.
  if (studentCount > 1 && groups.some((group) => group.length > 1 && items.includes(group[0])))
    throw new InputError(
      `${names} could be named by Canvas, but most of the class is not.`,
      "Give --layout canvas if they are, or --layout plain if each file is one student's.",
    );
  return [`${names}: read as named by Canvas. If each file is one student's, give --layout plain.`];
}

/** Gives every item to one student, or to one team. */
export async function sortByStudent(
  unsorted: Item[],
  languages: Languages,
  naming: Naming,
): Promise<{ handIns: HandIn[]; warnings: string[] }> {
  const { layout } = naming;
  const sorted = unsorted
    .map((item) => ({ ...item, name: item.name.normalize() }))
    .sort((left, right) => byName(left.name, right.name) || byName(left.bytes ?? '', right.bytes ?? ''));
  const { handIns, rest: items } = allows(layout, 'gradescope')
    ? await gradescopeHandIns(sorted)
    : { handIns: [] as HandIn[], rest: sorted };
  const groups = labelledGroups(items, naming);
  const isBlackboard = (group: Group): boolean => group[0].label.account.platform === 'blackboard';
  const title = sharedTitle(groups.filter(isBlackboard).map((group) => group[0].label.key));
  for (const group of groups) {
    if (group[0].label.account.platform === 'brightspace') handIns.push(brightspaceHandIn(group, languages));
    else handIns.push(isBlackboard(group) ? await blackboardHandIn(group, title) : platformHandIn(group));
  }

  const warnings: string[] = [];
  const owned = new Set(groups.flat().map(({ item }) => item));
  const ownerOf = ({ kind }: Item, name: string): string => (kind === 'folder' ? name : withoutExtension(name));
  const unowned = items.filter((item) => !owned.has(item));
  if (!layout) requireOneForEach(unowned.filter((item) => mayHoldSource(item, languages)));
  const spellingOf = (item: Item): string => `${ownerOf(item, item.name)}/${ownerOf(item, item.bytes ?? item.name)}`;
  for (const own of groupBy(unowned, spellingOf).values()) {
    handIns.push(...plainHandIns(ownerOf(own[0], own[0].name), own, warnings, languages));
  }
  if (!layout) warnings.push(...doubtsAbout(groups, handIns.length));

  const unique = uniqueIds();
  for (const { student } of handIns) {
    const id = unique(student.id);
    if (id !== student.id) warnings.push(`Two submissions have the id ${student.id}; the second is listed as ${id}.`);
    student.id = id;
  }
  return { handIns, warnings };
}
