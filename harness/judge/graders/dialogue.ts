import type { Finding } from '../../model/result.ts';
import { converse } from '../../sandbox/converse.ts';
import type { Job } from '../../sandbox/execute.ts';
import { quietly } from '../../system/quietly.ts';
import type { Machine } from '../machine.ts';
import type { ProtocolCall } from '../protocols/call.ts';
import type { Play } from './assess.ts';

const FLUSH_HINT =
  'Both sides were waiting. Flush after each line, and read a line at a time, not to the end of the input.';

const OVERRUN: Finding = {
  verdict: 'TLE',
  message: 'Printed more than the interactor could read in time. Wait for each reply.',
};

/** One run of a solution against an interactor, and the interactor's ruling. */
export async function playDialogue(
  { sandbox }: Machine,
  solution: Job,
  call: ProtocolCall,
): Promise<Play & { ruling: Finding }> {
  const talk = await converse(
    sandbox,
    { solution, interactor: call.interactorJob() },
    (run) => quietly(() => call.interactorRuling(run).verdict) !== 'AC',
  );
  const { solution: run, transcript } = talk;
  const ruling = talk.isOverrun ? OVERRUN : call.interactorRuling(talk.interactor);
  // Being stopped for an overrun is no news; any other failure of its own says more.
  const isSettled = talk.isOverrun
    ? run.stoppedFor === 'wall' && run.stdoutBytes <= solution.limits.outputBytes
    : talk.endedFirst === 'interactor' && ruling.verdict !== 'AC';
  const waitingHint = talk.isOverrun ? undefined : FLUSH_HINT;
  return { run, ruling, rule: async () => ruling, isSettled, transcript, waitingHint };
}
