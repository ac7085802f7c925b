import { listed } from '../../model/text.ts';
import { platformCalled } from '../platforms/table.ts';
import { numberInCell } from './points.ts';
import type { Roster, RosterPlan, ScoreToEnter } from './roster.ts';
import { tidyCell } from './sheet.ts';

const EXCUSED = /^(ex|excused|exempt)$/i;
/** What platforms write in a cell that has no mark yet. */
const UNMARKED = /^(-*|needs (grading|marking)|in progress)$/i;

/** The platforms keep two decimals. */
const rounded = (value: number): number => Math.round(Number((value * 100).toPrecision(12))) / 100;

/** Rounding alone never takes a score over the maximum. */
function scaled(score: number, maxScore: number, points: number): number {
  const value = rounded((score / maxScore) * points);
  return score <= maxScore ? Math.min(value, points) : value;
}

/** With as few decimals as will do. */
function scoreGiving(cell: number, maxScore: number, points: number): number {
  const exact = (cell / points) * maxScore;
  const candidates = Array.from({ length: 13 }, (_, decimals) => Number(exact.toFixed(decimals)));
  return candidates.find((score) => rounded(scaled(score, maxScore, points)) === rounded(cell)) ?? exact;
}

/** What `rosterWithScores` will do with these marks. Call `matchRoster` first. */
export function planRoster(roster: Roster, marks: ScoreToEnter[]): RosterPlan {
  const { file, column, matches } = roster;
  const platform = platformCalled(roster.platform);
  if (!matches) throw new Error('matchRoster must run on a roster before it is filled.');
  const plan: RosterPlan = { roster, marks, entered: new Map(), replaced: [], warnings: [] };
  const excused: string[] = [];
  for (const { id, score, maxScore } of marks) {
    const match = matches.get(id);
    if (!match || score === null || !(maxScore > 0)) continue;
    const { row, points = maxScore } = match;
    const from = tidyCell(row.cells[column]);
    if (EXCUSED.test(from)) {
      excused.push(id);
      continue;
    }
    const earned = scaled(score, maxScore, points);
    const to = platform?.gradebook?.takesOnlyScoresInRange ? Math.min(Math.max(earned, 0), points) : earned;
    if (to !== earned) {
      plan.warnings.push(
        `${platform?.name} takes only grades from 0 to ${points}, so ${to} was entered for ${id}, not ${earned}.`,
      );
    }
    plan.entered.set(id, { score: to, maxScore: points });
    const old = numberInCell(from);
    if (UNMARKED.test(from) || (old !== undefined && rounded(old) === rounded(to))) continue;
    const keep = old === undefined ? {} : { keep: scoreGiving(old, maxScore, points) };
    plan.replaced.push({ id, line: row.line, from, to, ...keep });
  }
  if (excused.length > 0) {
    plan.warnings.push(`No score was entered for ${listed(excused, excused.length)}, whom ${file} has as excused.`);
  }
  plan.warnings.push(...(platform?.gradebook?.uploadWarnings?.(plan) ?? []));
  return plan;
}
