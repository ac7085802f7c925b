// One process that runs some of a file's tests, and what became of each.
import { hintsFor } from '../../compile/hints.ts';
import type { OpenPackages } from '../../compile/languages/node/packages/store.ts';
import { describeCrash, type Program } from '../../compile/program.ts';
import type { Suite, TestFile } from '../../compile/suite/suite.ts';
import { JudgeError } from '../../model/errors.ts';
import { type Limits, wallLimitMs } from '../../model/limits.ts';
import type { Finding, Outcome } from '../../model/result.ts';
import { clip, excerpt } from '../../model/text.ts';
import type { Reading, SuiteEvent, TestFailure } from '../../runtime/suite/messages.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { ownStderr } from '../graders/assess.ts';
import { refusalsOf, withRefusals } from '../graders/refusals.ts';
import { cpuFinding, isIdle, limitVerdict } from '../limit-verdict.ts';
import type { Machine } from '../machine.ts';
import { runHost } from './host.ts';
import { locateInTests } from './locate.ts';

/** Neighbours on a core can nearly double CPU time. */
const BORDERLINE_FACTOR = 2;
const DETAIL_LINES = 30;
const VERDICTS = { assertion: 'WA', error: 'RE', timeout: 'TLE' } as const;

export interface Subject {
  suite: Suite;
  key: string;
  program: Program;
  limits: Limits;
  packages: OpenPackages | undefined;
}

export interface Attempt {
  outcome: Outcome;
  /** It might have passed with the cores to itself, or without what earlier tests left in the process. */
  doubt?: 'machine' | 'process';
}

export interface Session {
  /** By the test's index. */
  attempts: Map<number, Attempt>;
  /** The tests that ended the process. */
  fatal: number[];
}

type Stage = Extract<SuiteEvent, { type: 'enter' }>;

function findingOf({ suite, program }: Subject, { kind, message, details, stack = '' }: TestFailure): Finding {
  const own = kind === 'error' ? program.locate(stack) : undefined;
  const refused = refusalsOf({ stderr: message });
  const said = message.includes('Maximum call stack size') ? `Stack overflow (${message})` : message;
  return {
    verdict: VERDICTS[kind],
    message: clip(refused.length > 0 ? withRefusals(said, refused) : said, 300),
    details: details && excerpt(Buffer.from(details), DETAIL_LINES),
    location: own ?? locateInTests(suite, stack),
  };
}

function outcomeOf({ program }: Subject, finding: Finding, used: Omit<Reading, 'printed'>, printed: string): Outcome {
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

function since<Used extends Omit<Reading, 'printed'>>(start: Reading, now: Used): Used {
  return { ...now, cpuMs: Math.max(0, now.cpuMs - start.cpuMs), wallMs: Math.max(0, now.wallMs - start.wallMs) };
}

/** Why the process ended in the middle of a test. */
function endingOf(subject: Subject, stage: Stage, whole: Execution, isFirst: boolean): Attempt {
  const { limits, program } = subject;
  const run = since(stage, whole);
  const { message, location } = describeCrash(program, run);
  const refused = refusalsOf(run);
  const crash = run.signal ? message : `The process was ended with exit code ${run.exitCode}, as by process.exit.`;
  const finding = limitVerdict(run, limits, program.runtime) ?? {
    verdict: 'RE',
    message: refused.length > 0 ? withRefusals(crash, refused) : crash,
    location,
  };
  const outcome = outcomeOf(subject, finding, run, run.stderr);
  const isClearlySlow = run.cpuMs > BORDERLINE_FACTOR * limits.timeMs || isIdle(run);
  if (
    finding.verdict === 'JE' ||
    (run.signal === 'SIGTERM' && finding.verdict === 'RE') ||
    (finding.verdict === 'TLE' && !isClearlySlow)
  )
    return { outcome, doubt: 'machine' };
  const mayBeInherited = stage.isDisturbed || ['MLE', 'OLE'].includes(finding.verdict);
  return { outcome, doubt: mayBeInherited && !isFirst ? 'process' : undefined };
}

/** Each test has the whole time limit, and so has the loading of the file, and each block's hooks. */
export async function playSession(
  machine: Machine,
  subject: Subject,
  chosen: number[],
  isAlone: boolean,
): Promise<Session> {
  const { suite, key, program, limits } = subject;
  const [silenceMs, mostCpuMs] = isAlone
    ? [wallLimitMs(limits.timeMs), limits.timeMs]
    : [wallLimitMs(limits.timeMs) * machine.crowding, BORDERLINE_FACTOR * limits.timeMs];
  const session: Session = { attempts: new Map(), fatal: [] };
  let stage: Stage | undefined;
  let [printedAtLoad, isOver] = ['', false];
  const task = { type: 'run', tests: (suite.testFiles[key] as TestFile).tests, chosen } as const;
  const run = await runHost(machine, { ...subject, solution: program, task }, (event, host) => {
    if (isOver) return;
    const used = since(stage ?? event, event);
    host.allow(event.type === 'alive' && used.cpuMs > mostCpuMs ? 0 : silenceMs);
    if (event.type === 'done') isOver = true;
    if (event.type === 'enter') {
      printedAtLoad = session.attempts.size === 0 ? host.stderr(0, event.printed) : '';
      stage = event;
    }
    if (event.type !== 'result' || !stage) return;
    const { isPassed, failure = { kind: 'error', message: 'It failed.' } } = event;
    const finding = cpuFinding(used.cpuMs, limits) ?? (isPassed ? { verdict: 'AC' } : findingOf(subject, failure));
    const outcome = outcomeOf(subject, finding, used, printedAtLoad + host.stderr(stage.printed, event.printed));
    const wasBusy =
      used.cpuMs > limits.timeMs
        ? used.cpuMs <= mostCpuMs
        : !isIdle({ ...used, stoppedFor: 'wall' }) || used.wallMs < silenceMs / 2;
    const doubt =
      finding.verdict === 'TLE' && wasBusy ? 'machine' : failure.isStray && stage.isDisturbed ? 'process' : undefined;
    for (const index of event.tests) session.attempts.set(index, { outcome, doubt });
    // A test that timed out may still be running, at the cost of those after it.
    if (isPassed || failure.kind !== 'timeout') return;
    [isOver, session.fatal] = [true, event.tests];
    host.allow(0);
  });
  if (isOver) return session;
  if (!stage) {
    const finding = limitVerdict({ ...run, cpuMs: 0, stoppedFor: undefined }, limits, program.runtime);
    if (finding?.verdict !== 'MLE') throw new JudgeError(`The tests did not start: ${clip(run.stderr.trim(), 300)}`);
    stage = { type: 'enter', tests: chosen, isDisturbed: false, cpuMs: 0, wallMs: 0, memoryKiB: 0, printed: 0 };
  }
  const ending = endingOf(subject, stage, run, session.attempts.size === 0);
  for (const index of stage.tests) if (!session.attempts.has(index)) session.attempts.set(index, ending);
  return { ...session, fatal: stage.tests };
}
