// One process that runs some of a file's tests. Each has the whole time limit, and so have the file's loading and each block's hooks.
import type { TestFile } from '../../compile/suite/suite.ts';
import { JudgeError } from '../../model/errors.ts';
import { wallLimitMs } from '../../model/limits.ts';
import { clip } from '../../model/text.ts';
import { MOST_PATIENCE } from '../../sandbox/sandbox.ts';
import { BORDERLINE_FACTOR, limitVerdict } from '../limit-verdict.ts';
import type { Machine } from '../machine.ts';
import { type Attempt, fatalAttempt, type Pairing, reportedAttempt, type Stage, since } from './attempt.ts';
import { runHost } from './host.ts';

/** A test may turn its own timeout off. */
const LONGEST_WAIT_MS = 600_000;
const START_CPU_MS = 1000;

export interface Session {
  /** By the test's index. */
  attempts: Map<number, Attempt>;
  /** The tests that ended the process. */
  fatal: number[];
}

export async function playSession(
  machine: Machine,
  pairing: Pairing,
  chosen: number[],
  isAlone: boolean,
): Promise<Session> {
  const { suite, key, program, limits } = pairing;
  // A test that never lets go can be stopped only by the clock. A run that settles a doubt goes by the kernel's count of
  // CPU time instead, since the machine may be busy with other work.
  const silenceMs = wallLimitMs(limits.timeMs) * (isAlone ? MOST_PATIENCE : machine.crowding);
  const mostCpuMs = isAlone ? (chosen.length + 1) * limits.timeMs + START_CPU_MS : undefined;
  const task = { type: 'run', tests: (suite.testFiles[key] as TestFile).tests, chosen } as const;
  const session: Session = { attempts: new Map(), fatal: [] };
  let stage: Stage | undefined;
  let [printedBefore, isOver] = ['', false];
  const run = await runHost(machine, { ...pairing, solution: program, task, mostCpuMs }, (event, host) => {
    if (isOver) return;
    const { cpuMs, wallMs } = since(stage ?? event, event);
    const isOverdue = cpuMs > BORDERLINE_FACTOR * limits.timeMs || wallMs > Math.max(LONGEST_WAIT_MS, silenceMs);
    host.allow(event.type === 'alive' && isOverdue ? 0 : silenceMs);
    isOver = event.type === 'done';
    if (event.type === 'enter') {
      // What was printed as the file loaded is shown with its first test.
      printedBefore = session.attempts.size === 0 ? host.stderr(0, event.printed) : '';
      stage = event;
    }
    if (event.type !== 'result' || !stage) return;
    const attempt = reportedAttempt(pairing, stage, event, printedBefore + host.stderr(stage.printed, event.printed));
    for (const index of event.tests) session.attempts.set(index, attempt);
    if (event.failure?.kind !== 'timeout') return;
    // A test that timed out may still be running, at the cost of those after it.
    [isOver, session.fatal] = [true, event.tests];
    host.allow(0);
  });
  if (isOver) return session;
  // Only a memory limit that is too low for the host itself is a verdict.
  if (!stage && limitVerdict(run, limits, program.runtime)?.verdict !== 'MLE')
    throw new JudgeError(`The tests did not start: ${clip(run.stderr.trim(), 300)}`);
  stage ??= { type: 'enter', tests: chosen, isDisturbed: false, cpuMs: 0, wallMs: 0, memoryKiB: 0, printed: 0 };
  const ending = fatalAttempt(pairing, stage, run, session.attempts.size === 0);
  const unfinished = stage.tests.filter((index) => !session.attempts.has(index));
  // With none unfinished, the block's `afterAll` was running. If it hung, that costs what a throw there does.
  const havePassed = stage.tests.every((index) => session.attempts.get(index)?.outcome.verdict === 'AC');
  const mayHaveHung = ending.outcome.verdict === 'TLE' || ending.doubt === 'machine';
  const blamed = havePassed && mayHaveHung ? stage.tests.slice(-1) : unfinished;
  for (const index of blamed) session.attempts.set(index, ending);
  return { ...session, fatal: stage.tests };
}
