import { type Limits, MIB } from '../model/limits.ts';
import type { Outcome } from '../model/result.ts';
import type { Execution } from '../sandbox/execute.ts';
import { QUOTAS } from '../sandbox/sandbox.ts';

type Finding = Pick<Outcome, 'verdict' | 'message'>;

interface Context {
  answerBytes?: number;
  /** The pattern from the program's language. */
  outOfMemory?: string;
}

const IDLE_CPU_SHARE = 0.25;
const FLOOD = { timesAnswer: 4, extraBytes: 64 * 1024 };

const ms = (time: number): string => `${Math.round(time)} ms`;

export function isIdle(run: Execution): boolean {
  return run.stoppedFor === 'wall' && run.cpuMs < IDLE_CPU_SHARE * run.wallMs;
}

/** A request too large to be granted at all never shows in resident memory. */
function wasDeniedMemory({ exitCode, signal, stderr }: Execution, { outOfMemory }: Context): boolean {
  if (outOfMemory) return exitCode !== 0 && new RegExp(outOfMemory, 'm').test(stderr);
  if (signal)
    return /^FATAL ERROR: .*out of memory|^# Fatal (JavaScript|process) (out of memory|OOM|invalid)/m.test(stderr);
  return exitCode !== 0 && /^RangeError: Array buffer allocation failed\n\s+at new /m.test(stderr);
}

function memoryFinding(run: Execution, { memoryMiB }: Limits, context: Context): Finding | undefined {
  if (run.memoryKiB <= memoryMiB * 1024 && !wasDeniedMemory(run, context)) return undefined;
  const cause = (run.stackKiB ?? 0) > run.memoryKiB / 4 ? 'Stack overflow: recursion needed' : 'Needed';
  return { verdict: 'MLE', message: `${cause} more than the limit of ${memoryMiB} MiB.` };
}

/** Of stack or of memory, which a Node that is told the limits might not have. */
export function ranShort(run: Execution, limits: Limits): boolean {
  const hasOverflowed = run.exitCode !== 0 && /call stack size|[Ss]tack overflow|too large/.test(run.stderr);
  return hasOverflowed || memoryFinding(run, limits, {}) !== undefined;
}

function quotaFinding({ stoppedFor }: Execution): Finding | undefined {
  if (stoppedFor === 'threads') return { verdict: 'RE', message: `Refused: more than ${QUOTAS.threads} threads.` };
  if (stoppedFor !== 'scratch') return undefined;
  const quota = `${QUOTAS.scratchMiB} MiB or ${QUOTAS.scratchEntries} files`;
  return { verdict: 'OLE', message: `Refused: more than ${quota} in its scratch folder.` };
}

function outputFinding(
  run: Execution,
  { outputMiB }: Limits,
  { answerBytes = Number.POSITIVE_INFINITY }: Context,
): Finding | undefined {
  const stream = run.stdoutBytes >= run.stderrBytes ? 'stdout' : 'stderr';
  const bytes = Math.max(run.stdoutBytes, run.stderrBytes);
  if (bytes > outputMiB * MIB) return { verdict: 'OLE', message: `Printed more than ${outputMiB} MiB to ${stream}.` };
  // console.log is so slow that an endless loop of it runs out of time first; TLE would point the wrong way.
  if (!run.wasPrinting || bytes <= FLOOD.timesAnswer * answerBytes + FLOOD.extraBytes) return undefined;
  return {
    verdict: 'OLE',
    message: `Had printed ${bytes} bytes to ${stream} when time ran out; the answer has ${answerBytes}.`,
  };
}

function timeFinding(run: Execution, { timeMs }: Limits): Finding | undefined {
  if (run.cpuMs > timeMs) return { verdict: 'TLE', message: `Used more than the limit of ${ms(timeMs)} of CPU time.` };
  if (!run.stoppedFor) return undefined;
  const times = `stopped after ${ms(run.wallMs)} on the clock, having used ${ms(run.cpuMs)} of CPU time`;
  const message = isIdle(run) ? `Sat idle: ${times}. Is a timer or a sleep keeping it alive?` : `Too slow: ${times}.`;
  return { verdict: 'TLE', message };
}

/** The limit that a run broke. Memory and output come first, since running out of either also wastes time. */
export function limitVerdict(run: Execution, limits: Limits, context: Context = {}): Finding | undefined {
  return (
    memoryFinding(run, limits, context) ??
    quotaFinding(run) ??
    outputFinding(run, limits, context) ??
    timeFinding(run, limits)
  );
}
