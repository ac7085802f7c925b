import type { Platform } from '../intake/submission.ts';
import type { Sheet, SheetRow } from './sheet.ts';

export interface RosterStudent {
  row: SheetRow;
  /** What the platform puts in its file names, or the list's id. May be empty, like the rest. */
  id: string;
  name: string;
  /** Other ids, usernames and email addresses. */
  logins: string[];
  usernames: string[];
  /** The school's own. */
  numbers: string[];
  /** Its name on GitHub Classroom. */
  repository: string;
  groups: string[];
  /** The time of handing in, as the file writes it. */
  submitted: string;
  late: boolean;
  /** What a full score is worth. Absent where scores go in unscaled. */
  points?: number;
}

export interface Roster {
  /** As messages show it. */
  file: string;
  kind: Exclude<Platform, 'gradescope'> | 'list';
  sheet: Sheet;
  /** Where scores go. One past the header's end for a list that gains a column. */
  column: number;
  decimalMark: string;
  students: RosterStudent[];
  /** By student id, absent students too. `matchRoster` records them here, so that `fillRoster` cannot disagree with it. */
  matches?: Map<string, RosterStudent>;
}

/** One student's final score, on any scale. */
export interface ScoreToEnter {
  id: string;
  /** Null leaves the cell as it is. Extra points may take it above the maximum. */
  score: number | null;
  maxScore: number;
  comment?: string;
}
