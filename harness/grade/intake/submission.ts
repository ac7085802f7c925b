import type { Project } from '../../compile/project/project.ts';
import type { Student } from '../../model/grade.ts';

export type Platform = 'canvas' | 'moodle' | 'blackboard';

/** Who a platform says handed the work in. The id means nothing on any other platform. */
export interface Account {
  platform: Platform;
  /** Null where the platform hides it. */
  id: string | null;
}

/** It has a project with some code in it, or else a status that says why not. */
export interface Submission {
  student: Student;
  account?: Account;
  status?: 'no-solution' | 'unreadable';
  project?: Project;
  /** The paths of the files in which a program could start. */
  scripts?: string[];
  /** Sets of paths that may be versions of one file. */
  versions?: string[][];
  /** The entry that the teacher asked of everyone, if it is not here. */
  lacks?: string;
  notes: string[];
}
