import type { Expected } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';

/** Details are packed in batches, so that opening one student unpacks only a few others. */
export const BATCH_SIZE = 50;

/** One line of a grid. */
export interface Row {
  /** Its place in the report's results. */
  index: number;
  name: string;
  id?: string;
  late?: boolean;
  score: number | null;
  verdict: Verdict | null;
  /** The verdict or status, in words. */
  outcome: string;
  /** Only where it differs from the verdict. */
  expected?: Expected;
  hasCounterexample?: boolean;
  /** For each column; null where the case did not run. */
  cells: (Verdict | null)[];
  /** The most that any case used. */
  cpuMs: number | null;
  memoryKiB: number | null;
}

/** One problem's grid. */
export interface Board {
  noun: 'student' | 'solution';
  /** Case names. */
  columns: string[];
  rows: Row[];
}
