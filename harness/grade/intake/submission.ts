import type { Source } from '../../compile/source.ts';
import type { Student } from '../../model/grade.ts';

export type Platform = 'canvas' | 'moodle' | 'blackboard';

/** Who a platform says handed the work in. The id means nothing on any other platform. */
export interface Account {
  platform: Platform;
  /** Null where the platform hides it. */
  id: string | null;
}

/** It has a source, or else a status that says why not. */
export interface Submission {
  student: Student;
  account?: Account;
  status?: 'no-solution' | 'ambiguous' | 'unreadable';
  source?: Source;
  notes: string[];
  candidates?: string[];
}
