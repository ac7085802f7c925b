// How the Kattis format calls a validator, which is also how tiltyard calls any program that does not use testlib.

import { join } from 'node:path';
import { numberIn } from '../../check/tokens.ts';
import { JudgeError } from '../../model/errors.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { Finding } from '../../model/result.ts';
import { clip } from '../../model/text.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { decodeText } from '../../system/encoding.ts';
import { isFile, readBytes } from '../../system/files.ts';
import { isAuthored } from '../problem-program.ts';
import { badEnding, type Occasion, oneLine, type Protocol, shownMessage } from './protocol.ts';

export const [ACCEPTED, REJECTED] = [42, 43];

function feedbackIn({ feedback }: Occasion, name: string): string | undefined {
  const file = join(feedback, name);
  return (isFile(file) && decodeText(readBytes(file, TOOL_LIMITS.outputMiB)).trim()) || undefined;
}

function scoreIn(occasion: Occasion, name: string): number | undefined {
  if (!isFile(join(occasion.feedback, name))) return undefined;
  const text = feedbackIn(occasion, name) ?? '';
  const value = numberIn(Buffer.from(text));
  if (!Number.isNaN(value)) return value;
  throw new JudgeError(
    'judge-failed',
    `${occasion.program.source.name} wrote "${clip(text, 40)}" to ${name}, which is not a number.`,
  );
}

/** Any other ending than yes or no, even exit code 0, is the judge's failure. */
function ruling(occasion: Occasion, run: Execution): Finding {
  const { program, rules } = occasion;
  if (run.exitCode !== ACCEPTED && run.exitCode !== REJECTED)
    throw badEnding(program, run, `did not end with ${ACCEPTED} or ${REJECTED}`);
  const [forJudges, forTeam] = ['judgemessage.txt', 'teammessage.txt'].map((name) => feedbackIn(occasion, name));
  // An authored interactor's reason is written for the student.
  const isSecret = forJudges !== undefined && !isAuthored(program);
  return {
    verdict: run.exitCode === ACCEPTED ? 'AC' : 'WA',
    message: shownMessage(forJudges ?? forTeam) || undefined,
    teamMessage: isSecret ? shownMessage(forTeam) : undefined,
    foundMessages: rules.soughtMessages?.filter((each) => oneLine(forJudges).includes(oneLine(each))),
    points: scoreIn(occasion, 'score.txt'),
    pointsShare: scoreIn(occasion, 'score_multiplier.txt'),
  };
}

const argsOf = ({ input, answer, feedback, args }: Occasion): string[] => [input, answer, feedback, ...args];

export const KATTIS_PROTOCOL: Protocol = {
  asChecker: (occasion, output) => ({ args: argsOf(occasion), input: output }),
  asInteractor: argsOf,
  ruling,
  asValidator: (own, { solutionArgs = [] }) => [...own, ...solutionArgs],
  validCodes: [ACCEPTED],
};
