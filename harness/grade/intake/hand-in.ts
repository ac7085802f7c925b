import type { Student } from '../../model/grade.ts';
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
  account: PlatformAccount;
  /** Tells this student from the others. Blackboard's still has the assignment's title in front. */
  key: string;
  name: string;
  late: boolean;
  /** The student's own name for it. Empty for a folder or receipt that the platform made. */
  file: string;
  /** The time of the attempt, as Blackboard or Brightspace writes it, or Canvas's number of the upload. */
  version?: string;
  /** Typed or linked in the browser, not uploaded. */
  online?: boolean;
  /** What a page of feedback must be called to reach its owner. */
  returnName?: string;
}

export interface Labelled {
  item: Item;
  label: Label;
}

/** An item under the student's own name for it. An empty name makes a folder the root of their work. */
export function unlabelled({ item, label }: Labelled): Item {
  return { ...item, name: label.file || (item.kind === 'folder' ? '' : item.name) };
}
