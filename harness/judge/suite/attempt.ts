// What one run of one test comes to, from the host's word or from the way that its process ended.
import { hintsFor } from '../../compile/hints.ts';
import { describeCrash, type Program } from '../../compile/program.ts';
import { wallLimitMs } from '../../model/limits.ts';
import type { Finding, Outcome } from '../../model/result.ts';
import { clip, excerpt } from '../../model/text.ts';
import type { Reading, SuiteEvent, TestFailure } from '../../runtime/suite/messages.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { ownStderr } from '../graders/assess.ts';
import { refusalsOf, withRefusals } from '../graders/refusals.ts';
import { BORDERLINE_FACTOR, cpuFinding, isIdle, limitVerdict } from '../limit-verdict.ts';
import type { HostCall } from './host.ts';
import { locateInTests } from './locate.ts';

const DETAIL_LINES = 30;
const VERDICTS = { assertion: 'WA', error: 'RE', timeout: 'TLE' } as const;
const UNEXPLAINED: TestFailure = { kind: 'error', message: 'It failed.' };

/** One test file, and the solution that it tests. */
export type Pairing = Pick<HostCall, 'suite' | 'key' | 'limits' | 'packages'> & { program: Program };

/** The start of a test, of a block's hooks, or of the file's loading. */
export type Stage = Extract<SuiteEvent, { type: 'enter' }>;

export interface Attempt {
  outcome: Outcome;
  /** It might have passed with the cores to itself, or without what earlier tests left in the process. */
  doubt?: 'machine' | 'process';
}

type Used = Omit<Reading, 'printed'>;

export function since<Now extends Used>(start: Reading, now: Now): Now {
  return { ...now, cpuMs: Math.max(0, now.cpuMs - start.cpuMs), wallMs: Math.max(0, now.wallMs - start.wallMs) };
}

const told = (message: string, refused: string[]): string =>
  refused.length > 0 ? withRefusals(message, refused) : message;

function findingOf({ suite, program }: Pairing, { kind, message, details, stack = '' }: TestFailure): Finding {
  const said = message.includes('Maximum call stack size') ? `Stack overflow (${message})` : message;
  return {
    verdict: VERDICTS[kind],
    message: clip(told(said, refusalsOf({ stderr: message })), 400),
    details: details && excerpt(Buffer.from(details), DETAIL_LINES),
    location: (kind === 'error' && program.locate(stack)) || locateInTests(suite, stack),
  };
}

function outcomeOf({ program }: Pairing, finding: Finding, used: Used, printed: string): Outcome {
  const usage = {
    cpuMs: Math.round(used.cpuMs),
    wallMs: Math.round(used.wallMs),
    memoryKiB: Math.round(used.memoryKiB),
  };
  const { verdict, message = '' } = finding;
  if (verdict === 'AC') return { verdict, ...usage };
  const hints = hintsFor(program.runtime.hints, { verdict, message }, program.source);
  return { ...finding, ...usage, ...(hints.length > 0 && { hints }), printed: ownStderr(printed, program.runtime) };
}

/** A run that went far over the limit, or that only waited, would do no better alone. */
function isClearlySlow({ limits }: Pairing, used: Used & Pick<Execution, 'waitedMs'>): boolean {
  const waitedLong = used.wallMs > wallLimitMs(limits.timeMs) / 2 && isIdle({ ...used, stoppedFor: 'wall' });
  return waitedLong || used.cpuMs > BORDERLINE_FACTOR * limits.timeMs;
}

export function reportedAttempt(
  pairing: Pairing,
  stage: Stage,
  result: Extract<SuiteEvent, { type: 'result' }>,
  printed: string,
): Attempt {
  const { isPassed, failure = UNEXPLAINED } = result;
  const used = since(stage, result);
  const finding =
    cpuFinding(used.cpuMs, pairing.limits) ?? (isPassed ? { verdict: 'AC' } : findingOf(pairing, failure));
  const outcome = outcomeOf(pairing, finding, used, printed);
  if (finding.verdict === 'TLE' && !isClearlySlow(pairing, used)) return { outcome, doubt: 'machine' };
  return { outcome, doubt: failure.isStray && stage.isDisturbed ? 'process' : undefined };
}

/** `isFirst` says that no test had run in that process before. */
export function fatalAttempt(pairing: Pairing, stage: Stage, whole: Execution, isFirst: boolean): Attempt {
  const { limits, program } = pairing;
  const run = since(stage, whole);
  const { message, location } = describeCrash(program, run);
  const crash = run.signal ? message : `The process was ended with exit code ${run.exitCode}, as by process.exit.`;
  const finding = limitVerdict(run, limits, program.runtime) ?? {
    verdict: 'RE',
    message: told(crash, refusalsOf(run)),
    location,
  };
  const { verdict } = finding;
  const outcome = outcomeOf(pairing, finding, run, run.stderr);
  const wasSignalled = verdict === 'RE' && run.signal === 'SIGTERM';
  if (verdict === 'JE' || wasSignalled || (verdict === 'TLE' && !isClearlySlow(pairing, run)))
    return { outcome, doubt: 'machine' };
  const mayBeInherited = stage.isDisturbed || verdict === 'MLE' || verdict === 'OLE';
  return { outcome, doubt: mayBeInherited && !isFirst ? 'process' : undefined };
}
