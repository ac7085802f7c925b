export const MIB = 1024 * 1024;

export interface Limits {
  /** CPU time of all threads together. */
  timeMs: number;
  /** Peak resident memory, the runtime's own included. */
  memoryMiB: number;
  /** For stdout and for stderr, each. */
  outputMiB: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryMiB: 256, outputMiB: 64 };

/** For a problem's own programs, which only have to finish. */
export const TOOL_LIMITS: Limits = { timeMs: 30_000, memoryMiB: 2048, outputMiB: 256 };

export const MAX_TIME_SECONDS = 3600;
export const MAX_OUTPUT_MIB = 1024;
export const MAX_MEMORY_MIB = 65_536;
export const MAX_CASE_MIB = 256;
export const MAX_CASES = 10_000;

/** The backstop for a program that waits instead of computing. */
export function wallLimitMs(timeMs: number): number {
  return 2 * timeMs + 1000;
}

/** How the time limit relates to the example solutions. */
export interface TimeLimitRule {
  /** The problem gives no limit, and none has been measured or chosen yet. */
  isPending: boolean;
  /** The limit is at least this many times the slowest run that has to finish... */
  multiplier: number;
  /** ...and a run that has to be too slow takes at least this many times the limit. */
  margin: number;
  resolutionMs: number;
}
