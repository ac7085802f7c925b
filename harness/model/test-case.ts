import type { Comparison } from './comparison.ts';

/** Between the file, the blocks and the title in a test's name. */
export const TEST_STEP = ' > ';

/** A file that a case puts in the working folder. */
export interface CaseFile {
  /** Its path there, with forward slashes. */
  key: string;
  /** Where it is stored. */
  file: string;
}

/** What a program is given besides its standard input. */
export interface ArgsAndFiles {
  solutionArgs?: string[];
  solutionFiles?: CaseFile[];
}

/** Where one case is judged differently from the rest of its problem. */
export interface CaseSettings extends ArgsAndFiles {
  comparison?: Comparison;
  checkerArgs?: string[];
  /** Which test it is, in a problem of test files. */
  test?: { file: string; index: number };
}

/** For every input validator, or for each by name. */
export type ValidatorArgs = string[] | Record<string, string[]>;

export interface TestCase extends CaseSettings {
  /** The input's path under the cases folder, with forward slashes and no extension. */
  name: string;
  group: string;
  inputFile: string;
  /** It has only arguments or files. `inputFile` does not exist, and the input is empty. */
  lacksInput?: boolean;
  answerFile: string;
  validatorArgs?: ValidatorArgs;
}

export interface Sample {
  name: string;
  args?: string[];
  /** The paths of its files in the working folder. */
  files?: string[];
  input?: string;
  answer?: string;
  /** In place of the other two, in an interactive problem. */
  interaction?: string;
  /** The input and the answer are the two sides of a dialogue, and not what the interactor is given. */
  isDialogue?: boolean;
  /** In place of all those, the source of a public test file. */
  tests?: string;
}

/** Its input is all that it gives a solution, so a copy of that is the same case. */
export const hasOnlyInput = ({ solutionArgs, solutionFiles }: TestCase): boolean => !solutionArgs && !solutionFiles;
