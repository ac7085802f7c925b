import { platformCalled } from '../platforms/table.ts';
import { rewriteCells } from './rewrite.ts';
import type { RosterPlan } from './roster.ts';
import { scoreCells } from './score-cells.ts';

/** The teacher's own file with the scores in it. */
export function rosterWithScores(plan: RosterPlan): Buffer {
  const comments = platformCalled(plan.roster.platform)?.gradebook?.commentCells?.(plan) ?? [];
  return rewriteCells(plan.roster.sheet, [...scoreCells(plan), ...comments]);
}

/** The file for the platform. */
export function uploadOf(plan: RosterPlan): Buffer {
  return platformCalled(plan.roster.platform)?.gradebook?.upload?.(plan) ?? rosterWithScores(plan);
}
