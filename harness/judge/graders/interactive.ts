import type { Program } from '../../compile/program.ts';
import type { Finding } from '../../model/result.ts';
import { converse } from '../../sandbox/converse.ts';
import type { Machine } from '../machine.ts';
import { caseByCase } from './case-by-case.ts';
import type { Grader } from './grader.ts';
import { ACCEPTED, ProtocolCall } from './protocol.ts';

const FLUSH_HINT =
  'Both sides were waiting. Flush after each line, and read a line at a time, not to the end of the input.';

const OVERRUN: Finding = {
  verdict: 'TLE',
  message: 'Printed more than the interactor could read in time. Wait for each reply.',
};

/** A solution talks with an interactor, which rules on the dialogue. */
export function openInteractiveGrader(machine: Machine, interactor: Program | undefined): Grader {
  const grade = caseByCase(machine, (solution, data, rules) =>
    ProtocolCall.use(machine, interactor as Program, data, rules, async (call) => {
      const talk = await converse(
        machine.sandbox,
        { solution, interactor: call.job },
        ({ exitCode }) => exitCode !== ACCEPTED,
      );
      const { solution: run, transcript } = talk;
      const ruling = talk.isOverrun ? OVERRUN : call.ruling(talk.interactor);
      // Being stopped for an overrun is no news; any other failure of its own says more.
      const isSettled = talk.isOverrun
        ? run.stoppedFor === 'wall' && run.stdoutBytes <= solution.limits.outputBytes
        : talk.endedFirst === 'interactor' && ruling.verdict !== 'AC';
      const waitingHint = talk.isOverrun ? undefined : FLUSH_HINT;
      return { run, rule: async () => ruling, isSettled, transcript, waitingHint };
    }),
  );
  return { grade, stop: async () => {} };
}
