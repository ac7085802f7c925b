import { describeCrash, type Program } from '../../compile/program.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Finding } from '../../model/result.ts';
import { clip } from '../../model/text.ts';
import type { Execution } from '../../sandbox/execute.ts';
import type { Rules } from '../rules.ts';

/** A checker or interactor, and the private copy of the case that it is called on. */
export interface Occasion {
  program: Program;
  rules: Rules;
  /** It holds the next three. */
  folder: string;
  input: string;
  answer: string;
  /** The only folder that it may write to. It ends in a slash. */
  feedback: string;
  /** What the problem wants its checker told. */
  args: string[];
}

/** How a problem's checker, interactor and validators are called, and how they answer. */
export interface Protocol {
  asChecker(occasion: Occasion, output: Buffer): { args: string[]; input?: Buffer };
  asInteractor(occasion: Occasion): string[];
  /** Throws a JudgeError for any ending that is no ruling. */
  ruling(occasion: Occasion, run: Execution, role: 'checker' | 'interactor'): Finding;
  leftOutput?(occasion: Occasion): Buffer;
  /** `own` are the arguments that the problem has for this validator. */
  asValidator(own: string[], given: { group?: string; solutionArgs?: string[] }): string[];
  /** The exit codes of a validator that finds its input valid, the usual one first. */
  validCodes: number[];
}

export const oneLine = (text = ''): string =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');

export const shownMessage = (text = ''): string => clip(oneLine(text.slice(0, 4096)), 1000);

/** `fault` completes a sentence about the program. */
export function badEnding(program: Program, run: Execution, fault: string): JudgeError {
  const { message, location } = describeCrash(program, run);
  const cause = run.stoppedFor ? `It went over its ${run.stoppedFor} limit.` : message;
  const where = location ? `${location.file}:${location.line}` : program.source.name;
  // After a crash the last line is the runtime's, and the cause has what matters of it.
  const said = program.runtime.crashIn(run, program) ? '' : clip(run.stderr.trim().split('\n').at(-1) ?? '', 300);
  return new JudgeError('judge-failed', `${where} ${fault}. ${cause}${said && ` It said: ${said}`}`);
}
