import { groupBy } from '../../model/collections.ts';
import type { Student } from '../../model/grade.ts';
import { byName } from '../../model/text.ts';
import type { Item } from '../../system/zip/item.ts';
import type { HandInTime, PlatformAccount } from './submission.ts';

/** What one student handed in, still unopened. The items have the names that the student gave them. */
export interface HandIn {
  student: Student;
  account?: PlatformAccount;
  submitted?: HandInTime;
  hasUnreadTime?: boolean;
  superseded?: string[];
  rosterLine?: number;
  team?: string;
  returnName?: string;
  items: Item[];
  notes: string[];
}

/** What a platform wrote in front of a student's own file name. */
export interface Label {
  /** Tells this student from the others. It is their id, unless the platform's `handIns` gives another. */
  key: string;
  /** The key is not the id that the platform's gradebook has. */
  isAnonymous?: boolean;
  name: string;
  late?: boolean;
  /** The student's own name for it. Empty for a folder or receipt that the platform made. */
  file: string;
  /** Tells one attempt or upload from another: its number, or its time. */
  version?: string;
  /** When it was handed in, in any form that `readTime` reads. */
  time?: string;
  /** Typed or linked in the browser, not uploaded. */
  online?: boolean;
  /** What a page of feedback must be called to reach its owner. */
  returnName?: string;
}

export interface LabelledItem {
  item: Item;
  label: Label;
  account: PlatformAccount;
}

/** All the items whose labels have one key. */
export type OwnerItems = [LabelledItem, ...LabelledItem[]];

export const hasOneName = (items: OwnerItems): boolean =>
  items.every(({ label }) => label.name === items[0].label.name);

/** An item under the student's own name for it. An empty name makes a folder the root of their work. */
export function unlabelled({ item, label }: LabelledItem): Item {
  return { ...item, name: label.file || (item.kind === 'folder' ? '' : item.name) };
}

/** Two downloads unpacked into one folder can hold the same file twice. */
export function latestUploads(items: OwnerItems): LabelledItem[] {
  return [...groupBy(items, ({ label }) => label.file).values()].flatMap((copies) => {
    const latest = copies.map(({ label }) => label.version ?? '').sort(byName);
    return copies.filter(({ label }) => (label.version ?? '') === latest.at(-1));
  });
}
