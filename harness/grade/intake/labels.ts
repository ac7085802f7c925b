// Which platform has named an item, and whose it says the item is.
import { groupBy } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { byName, listed } from '../../model/text.ts';
import type { FileItem, Item } from '../../system/zip/item.ts';
import type { GroupHints, Platform } from '../platforms/platform.ts';
import {
  type HandIn,
  hasOneName,
  type Label,
  type LabelledItem,
  latestUploads,
  type OwnerItems,
  unlabelled,
} from './hand-in.ts';
import { timingOf } from './hand-in-time.ts';
import { type ClassLayout, platformsFor } from './layout.ts';

/** What the teacher has said, or the roster shows, of how the download is named. */
export interface NamingHints extends GroupHints {
  layout?: ClassLayout;
}

/** The items that one platform has named, by student. */
export interface PlatformItems {
  platform: Platform;
  owners: OwnerItems[];
}

export const isManifestOf = ({ manifest }: Platform, item: Item): item is FileItem =>
  item.kind === 'file' && item.name === manifest?.fileName;

export const isManifest = (item: Item, layout?: ClassLayout): boolean =>
  platformsFor(layout).some((platform) => isManifestOf(platform, item));

/**
 * One name can fit two platforms, and a student can put any marker in a file name. So the platform that explains most
 * of the class is asked first, and on a tie the earlier in the table.
 */
export function labelReader(
  names: string[],
  hints: NamingHints = {},
): (name: string) => { platform: Platform; label: Label } | undefined {
  const ranked = platformsFor(hints.layout)
    .flatMap((platform) => {
      const read = platform.labels?.reader(names, hints);
      return read ? { platform, read, count: names.filter((name) => read(name)).length } : [];
    })
    .sort((left, right) => right.count - left.count);
  return (name) => {
    for (const { platform, read } of ranked) {
      const label = read(name);
      if (label) return { platform, label };
    }
    return undefined;
  };
}

/** How many students a platform has named among these files. */
export function countLabelled(names: string[], layout?: ClassLayout): number {
  const read = labelReader(names, { layout });
  return new Set(names.flatMap((name) => read(name)?.label.key ?? [])).size;
}

const isOneStudent = ({ labels }: Platform, items: OwnerItems): boolean => (labels?.isOneStudent ?? hasOneName)(items);

/** Names that only look like labels are left out, unless the teacher has named the platform. */
export function itemsByPlatform(items: Item[], hints: NamingHints): PlatformItems[] {
  const read = labelReader(
    items.map(({ name }) => name),
    hints,
  );
  const labelled = items.flatMap((item) => {
    const { platform, label } = read(item.name) ?? {};
    if (!platform || !label) return [];
    return { platform, item, label, account: { platform: platform.id, id: label.isAnonymous ? null : label.key } };
  });
  // Two keys may read the same, and differ in their bytes.
  const ownerOf = ({ item, label }: LabelledItem): string =>
    `${label.key}/${read(item.bytes ?? item.name)?.label.key ?? label.key}`;
  return Array.from(
    groupBy(labelled, ({ platform }) => platform),
    ([platform, own]) => ({
      platform,
      owners: [...groupBy(own, ownerOf).values()].filter((each) => hints.layout || isOneStudent(platform, each)),
    }),
  );
}

/** The latest version of each of a student's files. */
export function handInOf(platform: Platform, items: OwnerItems): HandIn {
  const [{ label, account }] = items;
  const uploads = latestUploads(items);
  const latestFirst = items
    .map((each) => each.label)
    .sort((left, right) => byName(right.version ?? '', left.version ?? ''));
  const timing = timingOf(latestFirst[0]?.time ?? '', `${platform.name}'s file names`);
  if (uploads.length < items.length) timing.notes.push('Of files with the same name, the latest upload was used.');
  if (latestFirst.some(({ online }) => online))
    timing.notes.push('Text or a link entered in the browser is not graded.');
  // Feedback answers a file of the last attempt. Under --layout, the items may be several people's work.
  const answered = isOneStudent(platform, items) ? latestFirst.find(({ returnName }) => returnName) : undefined;
  return {
    student: { id: label.key, name: label.name || label.key, late: uploads.some((each) => each.label.late) },
    account,
    returnName: answered?.returnName,
    items: uploads.filter((each) => !each.label.online).map(unlabelled),
    ...timing,
  };
}

/** Asks about labels that may be ordinary names. `labelledCount` of the class's students have some platform's. */
export function chanceLabelWarnings(
  { platform, owners }: PlatformItems,
  labelledCount: number,
  classSize: number,
): string[] {
  const items = owners.flat();
  const isLikely = classSize === 1 ? items.length === 1 : labelledCount >= classSize / 2;
  if (!platform.labels?.fitsByChance || items.length === 0 || isLikely) return [];
  const names = listed(items.map(({ item }) => item.name));
  // Several files under one id might be several students', who would get one mark between them.
  if (classSize > 1 && owners.some(({ length }) => length > 1))
    throw new InputError(
      'ambiguous',
      `${names} could be named by ${platform.name}, but most of the class is not.`,
      phrase`Give ${theOption('layout')} ${platform.id} if they are, or ${theOption('layout', 'plain')} if each file is one student's.`,
    );
  return [
    `${names}: read as named by ${platform.name}. If each file is one student's, give ${theOption('layout', 'plain')}.`,
  ];
}
