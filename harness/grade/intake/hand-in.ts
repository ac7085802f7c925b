import type { Student } from '../../model/grade.ts';
import type { Item } from '../../system/zip/item.ts';
import type { Label } from './naming.ts';
import type { Account, HandInTime } from './submission.ts';

/** What one student handed in, still unopened. The items have the names that the student gave them. */
export interface HandIn {
  student: Student;
  account?: Account;
  submitted?: HandInTime;
  hasUnreadTime?: boolean;
  superseded?: string[];
  rosterLine?: number;
  team?: string;
  returnName?: string;
  items: Item[];
  notes: string[];
}

export interface Labelled {
  item: Item;
  label: Label;
}

/** An item under the student's own name for it. An empty name makes a folder the root of their work. */
export function unlabelled({ item, label }: Labelled): Item {
  return { ...item, name: label.file || (item.kind === 'folder' ? '' : item.name) };
}
