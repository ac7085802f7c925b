// What the page's script is given. It is plain data, so that a server can send the same.
import type { Expected } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';
import { visible } from '../plain-text.ts';
import type { ShownMark } from './shown-mark.ts';
import type { ShownResult } from './shown-result.ts';

/** Details are packed in batches, so that opening one student unpacks only a few others. */
export const BATCH_SIZE = 50;

/** A student with all of their problems, or one solution: what a row stands for, and what opens. */
export interface Subject {
  /** Its place among the report's subjects. */
  index: number;
  /** Names it in the page's address. Unlike the index, it outlasts a regrade. */
  key: string;
  hasNamesake?: boolean;
  /** The roster's other ids, usernames and email addresses. */
  aliases?: string[];
}

/** All that an open subject shows. */
export interface SubjectDetails {
  mark?: ShownMark;
  results: ShownResult[];
}

/** What every line of a list has. */
export interface Row extends Subject {
  name: string;
  id?: string;
  late?: boolean;
  score: number | null;
  /** The score is from the adjustments. */
  isGiven?: boolean;
  /** The search finds it by these too. */
  verdicts: Verdict[];
  tags: string[];
}

export interface ResultRow extends Row {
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

export interface MarkRow extends Row {
  mark: ShownMark;
  /** For each judged part. */
  outcomes: Pick<ResultRow, 'verdict' | 'outcome'>[];
}

export type Noun = 'student' | 'solution';

/** One problem's grid. */
export interface Board {
  kind: 'board';
  noun: Noun;
  problem: string;
  cases: string[];
  /** The places of the cases that the screen shows. */
  columns: number[];
  rows: ResultRow[];
}

/** The class's final marks. */
export interface MarkSheet {
  kind: 'marks';
  rows: MarkRow[];
}

/** Rows that are searched and sorted as one. Each view gives them other columns, and the first is the usual one. */
export interface List {
  noun: Noun;
  /** Starts the names of its settings in the page's address. */
  prefix: string;
  views: (MarkSheet | Board)[];
}

/** A judge error says nothing about the solution. */
export function isFailure(verdict: Verdict | null | undefined): boolean {
  return Boolean(verdict) && verdict !== 'AC' && verdict !== 'JE';
}

/** Names a case in the page's address, to sort or filter by. */
export const caseKey = (name: string): string => `case:${visible(name)}`;
