import type { Languages } from '../../compile/languages/table.ts';
import { groupBy, uniqueIds } from '../../model/collections.ts';
import { byName } from '../../model/text.ts';
import { type Item, withoutExtension } from '../../system/zip/item.ts';
import { mayHoldSource } from './class-level.ts';
import type { HandIn } from './hand-in.ts';
import { chanceLabelWarnings, handInOf, isManifestOf, itemsByPlatform, type NamingHints } from './labels.ts';
import { platformsFor } from './layout.ts';
import { requireOneForEach } from './one-item-each.ts';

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

/** Gives every item to one student, or to one team. */
export async function sortByStudent(
  unsorted: Item[],
  languages: Languages,
  hints: NamingHints,
): Promise<{ handIns: HandIn[]; warnings: string[] }> {
  const { layout } = hints;
  let items: Item[] = unsorted
    .map((item) => ({ ...item, name: item.name.normalize() }))
    .sort((left, right) => byName(left.name, right.name) || byName(left.bytes ?? '', right.bytes ?? ''));
  const handIns: HandIn[] = [];
  for (const platform of platformsFor(layout)) {
    const manifest = items.find((item) => isManifestOf(platform, item));
    const listed = manifest && (await platform.manifest?.handIns(manifest, items));
    handIns.push(...(listed?.handIns ?? []));
    items = listed?.rest ?? items;
  }
  const byPlatform = itemsByPlatform(items, hints);
  for (const { platform, owners } of byPlatform) {
    const own = await platform.labels?.handIns?.(owners, languages);
    handIns.push(...(own ?? owners.map((each) => handInOf(platform, each))));
  }

  const warnings: string[] = [];
  const labelled = byPlatform.flatMap(({ owners }) => owners);
  const owned = new Set(labelled.flat().map(({ item }) => item));
  const ownerOf = ({ kind }: Item, name: string): string => (kind === 'folder' ? name : withoutExtension(name));
  const unowned = items.filter((item) => !owned.has(item));
  if (!layout) requireOneForEach(unowned.filter((item) => mayHoldSource(item, languages)));
  const spellingOf = (item: Item): string => `${ownerOf(item, item.name)}/${ownerOf(item, item.bytes ?? item.name)}`;
  for (const own of groupBy(unowned, spellingOf).values()) {
    handIns.push(...plainHandIns(ownerOf(own[0], own[0].name), own, warnings, languages));
  }
  if (!layout) warnings.push(...byPlatform.flatMap((own) => chanceLabelWarnings(own, labelled.length, handIns.length)));

  const unique = uniqueIds();
  for (const { student } of handIns) {
    const id = unique(student.id);
    if (id !== student.id) warnings.push(`Two submissions have the id ${student.id}; the second is listed as ${id}.`);
    student.id = id;
  }
  return { handIns, warnings };
}
