import type { Expected } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';
import { visible } from '../plain-text.ts';

/** Details are packed in batches, so that opening one student unpacks only a few others. */
export const BATCH_SIZE = 50;

/** One line of a grid. */
export interface Row {
  /** Its place in the report's results. */
  index: number;
  /** Names it in the page's address. Unlike the index, it outlasts a regrade. */
  key: string;
  name: string;
  id?: string;
  hasNamesake?: boolean;
  /** The roster's other ids, usernames and email addresses. */
  aliases?: string[];
  late?: boolean;
  score: number | null;
  verdict: Verdict | null;
  /** The verdict or status, in words. */
  outcome: string;
  /** Only where it differs from the verdict. */
  expected?: Expected;
  hasCounterexample?: boolean;
  /** For each of the board's cases; null where the case did not run. */
  cells: (Verdict | null)[];
  /** The most that any case used. */
  cpuMs: number | null;
  memoryKiB: number | null;
}

/** One problem's grid. */
export interface Board {
  noun: 'student' | 'solution';
  /** Starts the names of its settings in the page's address. */
  prefix: string;
  cases: string[];
  /** The places of the cases that the screen shows. */
  columns: number[];
  rows: Row[];
}

/** A judge error says nothing about the solution. */
export function isFailure(verdict: Verdict | null | undefined): boolean {
  return Boolean(verdict) && verdict !== 'AC' && verdict !== 'JE';
}

/** Names a case in the page's address, to sort or filter by. */
export const caseKey = (name: string): string => `case:${visible(name)}`;
