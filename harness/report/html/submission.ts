import type { Status } from '../../model/grade.ts';
import type { Limits } from '../../model/limits.ts';
import type { Counterexample, Diagnostic, Expected, GroupScore } from '../../model/result.ts';
import { clip } from '../../model/text.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { NamedCase } from '../hidden.ts';
import type { ListedSource } from './source-listing.ts';

/** All that a page shows about one student or solution. */
export interface Submission {
  name: string;
  id?: string;
  late?: boolean;
  status?: Status;
  verdict: Verdict | null;
  expected?: Expected;
  score: number | null;
  maxScore: number;
  groups: GroupScore[];
  cases: NamedCase[];
  skipped: number;
  limits: Limits;
  diagnostics?: Diagnostic[];
  counterexample?: Counterexample;
  huntedInputs?: number;
  notes?: string[];
  candidates?: string[];
  sources: ListedSource[];
}

const MOST_CHARACTERS = 4000;

/** A counterexample is the only evidence that comes at full size. */
export function boundedCounterexample(found: Counterexample | undefined): Counterexample | undefined {
  if (!found) return undefined;
  const [input, expected] = [clip(found.input, MOST_CHARACTERS), clip(found.expected, MOST_CHARACTERS)];
  return { ...found, input, expected, actual: '', original: undefined };
}
