import { holdsOtherMarks } from './assignment.ts';
import { canvasImport } from './canvas-import.ts';
import { fillRoster, scoreCells } from './fill-roster.ts';
import type { RosterPlan } from './plan-roster.ts';
import { excerptOf } from './rewrite.ts';

/** The file for the platform. A whole gradebook would undo every mark given since its export, so only new ones are in it. */
export function uploadOf(plan: RosterPlan): Buffer {
  const { roster } = plan;
  if (roster.kind !== 'blackboard' && roster.kind !== 'brightspace') return canvasImport(plan) ?? fillRoster(plan);
  const { sheet, column } = roster;
  const columns = [...sheet.fields.keys()].filter((index) => index === column || !holdsOtherMarks(roster, index));
  return excerptOf(sheet, columns, scoreCells(plan));
}
