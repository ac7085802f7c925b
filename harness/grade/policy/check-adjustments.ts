// Figures that can be read, but that no teacher can have meant.
import { InputError } from '../../model/errors.ts';
import { lineName, type PartRecord, type PersonPart } from '../../model/marks.ts';
import { namesOf } from './part-key.ts';
import { MOST_DAYS_FROM_DUE, type Policy, settingOf } from './policy.ts';
import type { AdjustmentRow } from './read-adjustments.ts';

/** Leaves room for any bonus, and for a large deduction that is meant to give 0. */
const MOST_TIMES_THE_POINTS = 10;

export const daysBetween = (from: number, to: number): number => Math.round((to - from) / 86_400_000);

function refuse({ where }: AdjustmentRow, fault: string, fix: string): never {
  throw new InputError('bad-file', `${where} ${fault}.`, fix);
}

function checkPoints(row: AdjustmentRow, total: number): void {
  for (const key of ['score', 'add'] as const)
    if (Math.abs(row[key] ?? 0) > MOST_TIMES_THE_POINTS * Math.max(1, total))
      refuse(
        row,
        `has ${row[key]} under ${key}, but all of the work is worth ${total}`,
        `Give it in points out of ${total}.`,
      );
}

/** An extension is held to the assignment's deadline, and a hand-in to the student's own. */
function checkTimes(row: AdjustmentRow, own: AdjustmentRow[], { due, zone }: Policy): void {
  const ownDue = settingOf(own, 'due', row.problem) ?? settingOf(own, 'due') ?? due;
  for (const [key, deadline] of [
    ['due', due],
    ['submitted', ownDue],
  ] as const) {
    const time = row[key];
    if (time === undefined || deadline === undefined) continue;
    const days = daysBetween(deadline, time);
    if (Math.abs(days) <= MOST_DAYS_FROM_DUE) continue;
    refuse(
      row,
      `has ${zone.show(time).slice(0, 10)} under ${key}, which is ${Math.abs(days)} days ${days > 0 ? 'after' : 'before'} the deadline, ${zone.show(deadline).slice(0, 10)}`,
      `Check the year of both. They may be at most ${MOST_DAYS_FROM_DUE} days apart.`,
    );
  }
}

function checkPersonsMarks(part: PersonPart, own: AdjustmentRow[]): void {
  const lines = new Map(part.rubric?.map(({ name, points }) => [lineName(part.problem, name), points]));
  const whole = own.find(({ problem, score }) => problem === part.problem && score !== undefined);
  for (const row of own.filter(({ problem = '' }) => namesOf(part).includes(problem))) {
    const { problem = '', score, outOf } = row;
    const most = lines.get(problem) ?? part.points;
    // A spreadsheet may have saved it with fewer decimals.
    if (outOf !== undefined && Math.abs(outOf - most) > 0.005)
      refuse(
        row,
        `has ${problem} out of ${outOf}, but it is worth ${most}`,
        `Put ${most} under "out of", and the mark, out of that, under score.`,
      );
    if (score !== undefined && score > most)
      refuse(
        row,
        `gives ${score} for ${problem}, which is worth ${most}`,
        `Give at most ${most}. Put a bonus under add.`,
      );
    if (!lines.has(problem)) continue;
    if (whole && score !== undefined)
      refuse(
        row,
        `marks ${problem}, but ${whole.where} marks all of ${part.problem}`,
        'Keep the marks for its lines, or the one for the whole.',
      );
    if (row.due !== undefined || row.submitted !== undefined)
      refuse(
        row,
        `gives a time for ${problem}, which is a line of a rubric`,
        `Give it for ${part.problem}, or for no problem.`,
      );
  }
}

/** `own` are one student's rows, and `total` is what all of the work is worth. */
export function checkAdjustments(own: AdjustmentRow[], parts: PartRecord[], total: number, policy: Policy): void {
  for (const part of parts) if (part.marks === 'person') checkPersonsMarks(part, own);
  for (const row of own) {
    checkPoints(row, total);
    checkTimes(row, own, policy);
  }
}
