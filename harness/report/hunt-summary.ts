// What a class's hunt came to, in words for the terminal and the page.
import type { GradeReport, StudentResult } from '../model/grade.ts';
import { plural } from '../model/text.ts';

/** For a result whose hunt ended early with nothing found, how far it got. */
export function cutShortText(
  { hunt }: GradeReport,
  { huntedInputs, counterexample }: StudentResult,
): string | undefined {
  if (counterexample || huntedInputs === undefined || huntedInputs >= (hunt?.runs ?? 0)) return undefined;
  return `Stopped after ${huntedInputs} of ${plural(hunt?.runs ?? 0, 'input')}.`;
}

/** Undefined where there was no hunt. */
export function huntText(report: GradeReport): string | undefined {
  const hunted = report.results.filter(({ huntedInputs }) => huntedInputs !== undefined);
  if (hunted.length === 0) return report.hunt && 'The hunt tried no submission. It takes only those with full marks.';
  const counts = hunted.flatMap(({ counterexample, huntedInputs = 0 }) => (counterexample ? [] : huntedInputs));
  const [least, most, broken] = [Math.min(...counts), Math.max(...counts), hunted.length - counts.length];
  const effort = `${least < most ? `${least} to ` : ''}${plural(most, 'input')}${counts.length > 1 ? ' each' : ''}`;
  const all = plural(hunted.length, 'full-marks submission');
  if (broken === 0) return `The hunt found nothing wrong with ${all}, in ${effort}.`;
  const rest = counts.length > 0 ? ` The rest passed ${effort}.` : '';
  return `The hunt broke ${broken} of ${all}.${rest} No grade was changed.`;
}
