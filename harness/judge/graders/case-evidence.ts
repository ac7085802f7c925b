import type { Outcome } from '../../model/result.ts';
import { clip } from '../../model/text.ts';

const MOST_SHOWN = 30;
const NO_SUCH_FILE = /ENOENT|FileNotFound|NoSuchFile/;

function bounded(words: string[]): string[] {
  const shown = words.slice(0, MOST_SHOWN).map((word) => clip(word, 200));
  return words.length > MOST_SHOWN ? [...shown, '…'] : shown;
}

/** Adds to a failure the arguments that the solution got, and the paths of the case's files. */
export function withCaseEvidence(outcome: Outcome, args: string[], paths: string[]): Outcome {
  if (outcome.verdict === 'AC') return outcome;
  // The language's own hint would be to read standard input instead.
  const hints = paths.length > 0 &&
    NO_SUCH_FILE.test(outcome.message ?? '') && [
      "The case's files are in the working folder. Open one by its path from there, with no folder in front.",
    ];
  return {
    ...outcome,
    ...(args.length > 0 && { args: bounded(args) }),
    ...(paths.length > 0 && { files: bounded(paths) }),
    ...(hints && { hints }),
  };
}
