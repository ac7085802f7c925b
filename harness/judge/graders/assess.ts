import type { Program } from '../../compile/program.ts';
import type { Finding, Outcome } from '../../model/result.ts';
import { clip, excerpt } from '../../model/text.ts';
import type { CaseData } from '../../problem/cases.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { crashHints, describeCrash } from '../crash.ts';
import { limitVerdict } from '../limit-verdict.ts';
import type { Rules } from '../rules.ts';
import { refusalsOf, withRefusals } from './refusals.ts';

/** A solution's run, and what is to be said of its output. */
export interface Play {
  run: Execution;
  rule(): Promise<Finding>;
  /** The ruling came first, and stands however the solution ended. */
  isSettled?: boolean;
  transcript?: Finding['transcript'];
  /** For a run that was stopped while it waited. */
  waitingHint?: string;
}

const STDERR_LINES = 6;

function crashFinding(program: Program, run: Execution): Finding | undefined {
  if (run.exitCode === 0) return undefined;
  const { message, location } = describeCrash(program, run);
  return { verdict: 'RE', message, location, hints: crashHints(program, message) };
}

/** What the program itself wrote last, without its runtime's account of a crash, which points into a private copy. */
function ownStderr(stderr: string): string | undefined {
  const crashAt = stderr.search(
    /^(.*program\.[cm]js:\d+|node:.*:\d+|<--- Last few GCs --->|Traceback \(most.*|Exception in thread .*)$/m,
  );
  const lines = (crashAt < 0 ? stderr : stderr.slice(0, crashAt)).trimEnd().split('\n').slice(-STDERR_LINES);
  return lines.map((line) => clip(line, 200)).join('\n') || undefined;
}

/** The verdict on one run, with the evidence if it is a failure. */
export async function assess(program: Program, play: Play, data: CaseData, rules: Rules): Promise<Outcome> {
  const { limits } = rules;
  const { run, transcript, waitingHint } = play;
  const usage = { cpuMs: Math.round(run.cpuMs), wallMs: Math.round(run.wallMs), memoryKiB: Math.round(run.memoryKiB) };
  const answerBytes = rules.hasExactOutputLimit ? undefined : data.answer.length;
  const context = { answerBytes, outOfMemory: program.language?.outOfMemory };
  const ownFault = play.isSettled ? undefined : (limitVerdict(run, limits, context) ?? crashFinding(program, run));
  const finding = ownFault ?? (await play.rule());
  if (finding.verdict === 'AC') return { ...finding, ...usage, transcript };
  const refused = refusalsOf(run).filter(
    (act) => act !== program.language?.routineRefusal || (finding.verdict === 'RE' && /Socket/.test(run.stderr)),
  );
  const told = refused.length > 0 ? { refused, message: withRefusals(finding.message, refused) } : {};
  const advice = waitingHint && finding.verdict === 'TLE' && run.stoppedFor === 'wall' ? { hints: [waitingHint] } : {};
  return {
    ...finding,
    ...told,
    ...advice,
    ...usage,
    transcript,
    input: excerpt(data.input),
    stderr: ownStderr(run.stderr),
  };
}
