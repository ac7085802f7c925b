import type { StudentResult } from './grade.ts';
import type { CaseResult, SolutionResult } from './result.ts';

export type JudgeEvent =
  | { type: 'case'; solution: string; result: CaseResult; done: number; total: number }
  | { type: 'solution'; result: SolutionResult };

export type StressEvent = { type: 'hunt'; runs: number; inputsPerSecond: number } | { type: 'shrink'; bytes: number };

export type GradeEvent =
  | { type: 'class'; submissions: number }
  | { type: 'student'; result: StudentResult; done: number; total: number }
  | { type: 'hunt'; done: number; total: number };
