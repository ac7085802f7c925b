import type { Program } from '../../compile/program.ts';
import type { CaseResult, Finding } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { CaseData } from '../../problem/cases.ts';
import type { Machine } from '../machine.ts';
import type { Rules } from '../rules.ts';

export interface GradedCase {
  name: string;
  /** Called only once a core is free, so that waiting cases take no memory. */
  load(): CaseData;
}

export interface GradeHooks {
  /** Whose turns and signal the runs go by. By default, that of the grader. */
  machine?: Machine;
  /** Verdicts after which the remaining cases are skipped. */
  stopAfter?: Verdict[];
  onCase?(result: CaseResult): void;
  onOutput?(stdout: Buffer): void;
}

/** One kind of problem. How many processes it takes for how many results is its own affair. */
export interface Grader {
  /** Results are in the order of the cases. Some are missing after an early stop or an interruption. */
  grade(program: Program, cases: GradedCase[], rules: Rules, hooks?: GradeHooks): Promise<CaseResult[]>;
  /** Rules on output that is at hand already. Absent where there is no one output to rule on. */
  check?(data: CaseData, output: Buffer, rules: Rules, program?: Program): Promise<Finding>;
  /** The answer that a right solution leaves, where that is not what it prints. `subject` names the input. */
  answerBy?(solver: Program, input: string, subject: string): Promise<string>;
  stop(): Promise<void>;
}
