export { InputError, JudgeError } from './model/errors.ts';
export type { Report } from './model/report.ts';
export type { CaseResult, SolutionResult } from './model/result.ts';
export type { Verdict } from './model/verdict.ts';
