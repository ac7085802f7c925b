import type { Student } from '../../model/grade.ts';
import type { Project } from '../../project/project.ts';
import type { Commit, GitHistory } from './git-history.ts';

/** Who a platform says handed the work in. The id means nothing on any other platform. */
export interface PlatformAccount {
  /** The `id` of one in platforms/table.ts. */
  platform: string;
  /** Null where the platform hides it. */
  id: string | null;
  email?: string;
}

/** When a platform says that the work came in. */
export interface HandInTime {
  /** In ISO 8601. It has no offset where the platform gives the time on somebody's own clock. */
  time: string;
  /** Where it was read, as in "the roster". */
  source: string;
}

/** Where one of a student's files lies in its repository. `isPacked` says that the path is of a zip that holds it. */
export interface PlaceInClone {
  path: string;
  isPacked: boolean;
}

/** One of a student's git repositories. */
export interface Clone {
  history: GitHistory;
  /** The one that the submission's files should be of. */
  commit: Commit;
  /** Its path in the submission, which is empty for the whole. */
  folder: string;
  /** By their paths in the submission. */
  files: Map<string, PlaceInClone>;
}

/** It has a project with some code in it, or else a status that says why not. */
export interface StudentSubmission {
  student: Student;
  account?: PlatformAccount;
  submitted?: HandInTime;
  /** By problem, in place of `submitted`: when the files that were judged last changed, if that is known. */
  submittedFor?: Map<string, HandInTime | undefined>;
  clones?: Clone[];
  /** Those of the notes that are about the files, and so do not hold for another commit. */
  fileNotes?: string[];
  /** The platform gave a time that cannot be read. */
  hasUnreadTime?: boolean;
  /** The source files and archives of earlier attempts that the latest has not replaced. */
  superseded?: string[];
  /** Where this is a group's work, the member's line of the roster. */
  rosterLine?: number;
  /** The same for all who handed this work in together. Each of them has a submission. */
  team?: string;
  /** The name under which the platform takes feedback for it, if it does. */
  returnName?: string;
  status?: 'no-solution' | 'unreadable' | 'left-out' | 'none-in-time';
  project?: Project;
  /** Every file, read or not. `downloadedAs` is its path in the download, where that differs. */
  files?: { path: string; downloadedAs?: string }[];
  /** The paths of the files in which a program could start. */
  scripts?: string[];
  /** Sets of paths that may be versions of one file. */
  versions?: string[][];
  /** The entry that the teacher asked of everyone, if it is not here. */
  missingEntry?: string;
  notes: string[];
}
