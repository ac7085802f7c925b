// What a student can do next. It depends on the verdicts and the problem's kind alone, so it tells nothing of a hidden case.
import type { SolutionResult } from '../../model/result.ts';
import { plural } from '../../model/text.ts';
import type { Verdict } from '../../model/verdict.ts';
import { isPublic } from './cases.ts';

type Kind = SolutionResult['kind'];
type AdviceByVerdict = Partial<Record<Verdict, string>>;

const FOR_PROGRAM: AdviceByVerdict = {
  WA: 'Read the task again for a rule that you missed. Then make up inputs and work their answers out by hand: the smallest and the largest allowed, equal or repeated values, and several in a row.',
  PE: 'The words are right, and the spacing is not. Compare your output with a sample’s, space by space, and look for extra or missing empty lines.',
  TLE: 'Time your program on the largest input that the task allows. Look for a loop that may never end, work that is done again and again, or a wait for input that never comes.',
  MLE: 'Work out how much your program keeps for the largest input allowed. Look for a list or queue that never stops growing, and for copies that it does not need.',
  OLE: 'Take out any printing that you added for debugging, and look for a loop that prints without end.',
  RE: 'Your program crashed, or ended with an exit code other than 0. Try it on the smallest and the largest inputs allowed, and look for an index out of range, a missing value, or recursion that goes too deep.',
};

const FOR_INTERACTIVE: AdviceByVerdict = {
  ...FOR_PROGRAM,
  WA: 'Read the rules of the exchange again: what you may ask, how often, and how to give the answer. Then play the judge’s side by hand, with the smallest and the largest values allowed, and count your questions.',
  PE: 'The judge could not read something that you wrote. Compare each line with the form that the task gives, and print nothing else.',
  TLE: 'Flush your output after every line, and read one reply at a time: a program that waits for the end of its input waits for ever. Stop once you have given the answer.',
};

const FOR_MULTI_PASS: AdviceByVerdict = {
  ...FOR_PROGRAM,
  WA: 'Your program is started afresh for each pass, and knows only what that pass’s input says. Check that it tells the passes apart, then follow a small example through all of them by hand.',
  TLE: `${FOR_PROGRAM.TLE} If it talks to the judge, flush your output after every line.`,
};

const FOR_CALL: AdviceByVerdict = {
  WA: 'Check that you return the result, not print it, and that it has the type that the task asks for. Then call your code with arguments whose result you can work out by hand: empty, smallest, largest and repeated values.',
  TLE: 'Time your code on the largest arguments that the task allows. Look for a loop that may never end, and for work that is done again and again.',
  MLE: 'Work out how much your code keeps for the largest arguments allowed. Look for a list that never stops growing, and for copies that it does not need.',
  OLE: FOR_PROGRAM.OLE,
  RE: 'Your code threw an error, or could not be called. Check that it has the name that the task gives, and is exported. Then call it with empty, smallest and largest arguments, and look for an index out of range, a missing value, or recursion that goes too deep.',
};

const FOR_TESTS: AdviceByVerdict = {
  WA: 'A test expected something else of your code. Go through what the task says each function or class must do, and write a small test of your own for each rule: empty values, the errors that it must raise, and calls that follow one another.',
  TLE: 'A test did not finish in time. Look for a loop or recursion that may never end, a wait for something that never happens, and code that reads input as soon as its file is loaded.',
  MLE: 'A test ran out of memory. Look for a collection that never stops growing, and for recursion that never ends.',
  OLE: FOR_PROGRAM.OLE,
  RE: 'Your code crashed during a test, or as it was loaded. Check that your files, functions and classes have the names that the task gives, that none is still a stub, and that nothing ends the process.',
};

const ADVICE: Record<NonNullable<Kind> | 'batch', AdviceByVerdict> = {
  batch: FOR_PROGRAM,
  interactive: FOR_INTERACTIVE,
  'multi-pass': FOR_MULTI_PASS,
  call: FOR_CALL,
  tests: FOR_TESTS,
};

/** What a student knows a case as, and one that is public. */
export const wordsFor = (kind: Kind): { aCase: string; aSample: string } =>
  kind === 'tests' ? { aCase: 'test', aSample: 'public test' } : { aCase: 'case', aSample: 'sample' };

export interface Advice {
  /** Where to start. */
  opening: string;
  steps: { verdict: Verdict; text: string }[];
}

export function adviceFor(cases: { name: string; verdict: Verdict }[], kind?: Kind): Advice | undefined {
  const steps = [...new Set(cases.map(({ verdict }) => verdict))].flatMap((verdict) => {
    const text = ADVICE[kind ?? 'batch'][verdict];
    return text ? { verdict, text } : [];
  });
  if (steps.length === 0) return undefined;
  const { aCase, aSample } = wordsFor(kind);
  const failed = cases.filter(({ verdict }) => verdict !== 'AC');
  const count = `${failed.length} of ${plural(cases.length, aCase)} failed.`;
  if (failed.some(({ name }) => isPublic(name)))
    return { opening: `${count} Start with the ${aSample} below, which you can run yourself.`, steps };
  const elsewhere = kind === 'tests' ? 'is in something that they do not check' : 'shows only on other inputs';
  const hasSamples = cases.some(({ name }) => isPublic(name));
  return { opening: hasSamples ? `${count} The ${aSample}s pass, so the fault ${elsewhere}.` : count, steps };
}
