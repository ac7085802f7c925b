import type { ProblemDefinition } from '../../model/problem.ts';
import type { Policy } from '../policy/policy.ts';

export interface AssignmentPart {
  problem: ProblemDefinition;
  points: number;
  /** The pattern of the files that answer it. */
  file: string;
}

/** Problems that are handed in together, and get one grade. */
export interface Assignment extends Policy {
  title: string;
  parts: AssignmentPart[];
  /** Paths. */
  starter?: string;
  adjustments?: string;
}
