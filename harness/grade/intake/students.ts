import type { Languages } from '../../compile/languages/table.ts';
import { groupBy, uniqueIds } from '../../model/collections.ts';
import { byName } from '../../model/text.ts';
import { blackboardHandIn, sharedTitle } from './blackboard.ts';
import { type HandIn, type Labelled, unlabelled } from './hand-in.ts';
import { type Item, withoutExtension } from './item.ts';
import { parserFor } from './naming.ts';
import { mayHoldSource } from './wrappers.ts';

type Group = [Labelled, ...Labelled[]];

/** Two downloads unpacked into one folder can hold the same file twice. */
function latestUploads(group: Group): Labelled[] {
  return [...groupBy(group, ({ label }) => label.file).values()].flatMap((copies) => {
    const latest = copies.map(({ label }) => label.version ?? '').sort(byName);
    return copies.filter(({ label }) => (label.version ?? '') === latest.at(-1));
  });
}

function platformHandIn(group: Group): HandIn {
  const { key, name, account } = group[0].label;
  const uploads = latestUploads(group);
  const notes = [];
  if (uploads.length < group.length) notes.push('Of files with the same name, the latest upload was used.');
  if (group.some(({ label }) => label.online)) notes.push('Text or a link entered in the browser is not graded.');
  const student = { id: key, name: name || key, late: uploads.some(({ label }) => label.late) };
  return { student, account, items: uploads.filter(({ label }) => !label.online).map(unlabelled), notes };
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

/** Gives every item to exactly one student. */
export async function sortByStudent(
  unsorted: Item[],
  languages: Languages,
): Promise<{ handIns: HandIn[]; warnings: string[] }> {
  const items = unsorted
    .map((item) => ({ ...item, name: item.name.normalize() }))
    .sort((left, right) => byName(left.name, right.name));
  const parse = parserFor(items.map(({ name }) => name));
  const labelled = items.flatMap((item) => [parse(item.name) ?? []].flat().map((label) => ({ item, label })));
  // One id under several names, as in one_2024_01_hw.ts and two_2024_01_hw.ts, is not an id.
  const groups = [...groupBy(labelled, ({ label }) => `${label.account.platform} ${label.key}`).values()].filter(
    (group) => group.every(({ label }) => label.name === group[0].label.name),
  );
  const isBlackboard = (group: Group): boolean => group[0].label.account.platform === 'blackboard';
  const title = sharedTitle(groups.filter(isBlackboard).map((group) => group[0].label.key));
  const handIns: HandIn[] = [];
  for (const group of groups) {
    handIns.push(isBlackboard(group) ? await blackboardHandIn(group, title) : platformHandIn(group));
  }

  const warnings: string[] = [];
  const owned = new Set(groups.flat().map(({ item }) => item));
  const ownerOf = ({ kind, name }: Item): string => (kind === 'folder' ? name : withoutExtension(name));
  const unowned = items.filter((item) => !owned.has(item));
  for (const [name, own] of groupBy(unowned, ownerOf)) handIns.push(...plainHandIns(name, own, warnings, languages));

  const unique = uniqueIds();
  for (const { student } of handIns) {
    const id = unique(student.id);
    if (id !== student.id) warnings.push(`Two submissions have the id ${student.id}; the second is listed as ${id}.`);
    student.id = id;
  }
  return { handIns, warnings };
}
