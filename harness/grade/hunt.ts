import type { Source } from '../compile/source.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { GradeReport } from '../model/grade.ts';
import type { Problem } from '../model/problem.ts';
import { stressSolution } from '../stress/stress.ts';

export const DEFAULT_HUNT_SECONDS = 3;
/** Everyone meets the same inputs, in the same order. */
const SEED = 1;

export const isHuntable = ({ programs }: Problem): boolean => Boolean(programs.generator && programs.reference);

export function requireHuntable(problems: Problem[]): void {
  if (problems.some(isHuntable)) return;
  const lacking = problems.length === 1 ? problems[0]?.id : 'each problem';
  throw new InputError(
    `--hunt needs a generator and a reference, and ${lacking} lacks one.`,
    'Add them, or leave out --hunt.',
  );
}

/** Adds a counterexample to each full-marks result that has one. It touches no score. */
export async function huntFullMarks(
  judge: LocalJudge,
  problem: Prepared,
  { report, sources }: { report: GradeReport; sources: Map<string, Source> },
  { seconds, onProgress }: { seconds: number; onProgress: (done: number, total: number) => void },
): Promise<void> {
  const suspects = report.results.filter(
    (each) => each.problem === problem.id && each.status === 'graded' && each.score === each.maxScore,
  );
  try {
    for (const [done, result] of suspects.entries()) {
      onProgress(done, suspects.length);
      const source = sources.get(result.student.id) as Source;
      const hunt = await stressSolution(judge, problem, source, { seed: SEED, seconds, shrinkSeconds: seconds });
      result.counterexample = hunt.counterexample ?? undefined;
      result.huntedInputs = hunt.runs;
    }
  } catch (error) {
    // The grades are complete without it, and must still be written.
    report.warnings.push(`The hunt stopped early: ${judge.signal.aborted ? 'interrupted' : messageOf(error)}`);
  }
}
