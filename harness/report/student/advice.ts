// What a student can do next. It depends on the verdicts alone, so it tells nothing of a hidden case.
import type { Verdict } from '../../model/verdict.ts';
import { isPublic } from './cases.ts';

const ADVICE: Partial<Record<Verdict, string>> = {
  WA: 'Read the task again for a rule that you missed. Then make up inputs and work their answers out by hand: the smallest and the largest allowed, equal or repeated values, and several in a row.',
  PE: 'The words are right, and the spacing is not. Compare your output with a sample’s, space by space, and look for extra or missing empty lines.',
  TLE: 'Time your program on the largest input that the task allows. Look for a loop that may never end, work that is done again and again, or a wait for input that never comes.',
  MLE: 'Work out how much your program keeps for the largest input allowed. Look for a list or queue that never stops growing, and for copies that it does not need.',
  OLE: 'Take out any printing that you added for debugging, and look for a loop that prints without end.',
  RE: 'Your program crashed, or ended with an exit code other than 0. Try it on the smallest and the largest inputs allowed, and look for an index out of range, a missing value, or recursion that goes too deep. If the task names a function or class, check that yours has that name and is exported.',
};

export interface Advice {
  /** Where to start. */
  opening: string;
  steps: { verdict: Verdict; text: string }[];
}

export function adviceFor(cases: { name: string; verdict: Verdict }[]): Advice | undefined {
  const steps = [...new Set(cases.map(({ verdict }) => verdict))].flatMap((verdict) => {
    const text = ADVICE[verdict];
    return text ? { verdict, text } : [];
  });
  if (steps.length === 0) return undefined;
  const failed = cases.filter(({ verdict }) => verdict !== 'AC');
  const count = `${failed.length} of ${cases.length} ${cases.length === 1 ? 'case' : 'cases'} failed.`;
  if (failed.some(({ name }) => isPublic(name)))
    return { opening: `${count} Start with the sample below, which you can run yourself.`, steps };
  const hasSamples = cases.some(({ name }) => isPublic(name));
  return { opening: hasSamples ? `${count} The samples pass, so the fault shows only on other inputs.` : count, steps };
}
