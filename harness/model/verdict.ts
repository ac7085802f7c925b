/** Each verdict's name, which is also its folder under solutions/. */
export const VERDICT_NAMES = {
  AC: 'accepted',
  WA: 'wrong-answer',
  PE: 'presentation-error',
  TLE: 'time-limit-exceeded',
  MLE: 'memory-limit-exceeded',
  OLE: 'output-limit-exceeded',
  RE: 'runtime-error',
  CE: 'compile-error',
  JE: 'judge-error',
} as const;

export type Verdict = keyof typeof VERDICT_NAMES;

export const FAILURES: Verdict[] = (Object.keys(VERDICT_NAMES) as Verdict[]).filter((verdict) => verdict !== 'AC');

/** The first failure decides, unless the judge failed somewhere: then nothing is certain. */
export function overallVerdict(verdicts: Verdict[]): Verdict {
  return verdicts.includes('JE') ? 'JE' : (verdicts.find((verdict) => verdict !== 'AC') ?? 'AC');
}

export function verdictName(verdict: Verdict): string {
  return VERDICT_NAMES[verdict].replaceAll('-', ' ');
}
