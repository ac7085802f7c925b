import { Chalk, type ChalkInstance } from 'chalk';
import { type AnyResult, STATUS_NAMES, type StudentResult, studentLabel } from '../model/grade.ts';
import type { CaseResult, SourceLocation } from '../model/result.ts';
import { type Verdict, verdictName } from '../model/verdict.ts';
import { diagnosticLines, evidenceLines } from './evidence.ts';
import { visible } from './plain-text.ts';
import { indent } from './terminal.ts';

export const NO_COLOUR: ChalkInstance = new Chalk({ level: 0 });

/** A result in plain words, for the formats that other programs show. */
export interface Account {
  /** The solution's path, or the student. */
  name: string;
  /** It got the verdict that it should: AC, or under `verify` its folder's. */
  isGood: boolean;
  headline: string;
  /** The evidence. Every line is already safe to print. */
  lines: string[];
  location?: SourceLocation;
}

export function verdictText(verdict: Verdict): string {
  return `${verdict} (${verdictName(verdict)})`;
}

export function caseLines(caseResult: CaseResult): string[] {
  const { name, difference } = caseResult;
  const heading = visible(name) + (difference ? `, line ${difference.line}` : '');
  return [heading, ...indent(evidenceLines(NO_COLOUR, caseResult))];
}

export function accountOf(result: AnyResult): Account {
  const { verdict, expected, cases, diagnostics = [] } = result;
  const deciding = cases.find((each) => each.verdict === verdict && verdict !== 'AC');
  const outcome = verdict ? verdictText(verdict) : STATUS_NAMES[(result as StudentResult).status];
  return {
    name: 'student' in result ? studentLabel(result.student) : result.solution,
    isGood: verdict === (expected ?? 'AC'),
    headline: expected && expected !== verdict ? `${outcome}, expected ${expected}` : outcome,
    lines: [
      ...(result.notes ?? []).map(visible),
      ...diagnostics.flatMap((diagnostic) => diagnosticLines(NO_COLOUR, diagnostic)),
      ...(deciding ? caseLines(deciding) : []),
    ],
    location: deciding?.location ?? diagnostics.find(({ location }) => location)?.location,
  };
}
