import { compare } from '../check/compare.ts';
import { describeDifference } from '../check/difference.ts';
import { outputHints } from '../check/output-hints.ts';
import type { Program } from '../compile/program.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import type { Outcome } from '../model/result.ts';
import { clip, excerpt } from '../model/text.ts';
import type { Execution } from '../sandbox/execute.ts';
import { crashHints, describeCrash } from './crash.ts';
import { limitVerdict } from './limit-verdict.ts';
import { refusalsOf, withRefusals } from './refusals.ts';

export type Rules = Pick<ProblemDefinition, 'limits' | 'comparison' | 'oneQueryPerLine'>;

export interface CaseData {
  input: Buffer;
  answer: Buffer;
}

type Finding = Omit<Outcome, 'cpuMs' | 'wallMs' | 'memoryKiB'>;

const STDERR_LINES = 6;

function crashFinding(program: Program, run: Execution): Finding | undefined {
  if (run.exitCode === 0) return undefined;
  const { message, location } = describeCrash(program, run);
  return { verdict: 'RE', message, location, hints: crashHints(program, message) };
}

function answerFinding({ stdout }: Execution, { input, answer }: CaseData, rules: Rules): Finding | undefined {
  const rejection = compare(answer, stdout, rules.comparison);
  if (!rejection) return undefined;
  const outputs = { expected: answer, actual: stdout, queries: rules.oneQueryPerLine ? input : undefined };
  const difference = describeDifference(outputs, rejection, rules.comparison);
  const message = rejection.verdict === 'PE' ? 'Only the spacing is wrong.' : undefined;
  return { verdict: rejection.verdict, message, difference, hints: outputHints(difference) };
}

/** What the program itself wrote last, without Node's account of a crash, which points into the compiled file. */
function ownStderr(stderr: string): string | undefined {
  const crashAt = stderr.search(/^(.*program\.[cm]js:\d+|node:.*:\d+|<--- Last few GCs --->)$/m);
  const lines = (crashAt < 0 ? stderr : stderr.slice(0, crashAt)).trimEnd().split('\n').slice(-STDERR_LINES);
  return lines.map((line) => clip(line, 200)).join('\n') || undefined;
}

/** The verdict on one run, with the evidence if it is a failure. */
export function assess(program: Program, run: Execution, data: CaseData, rules: Rules): Outcome {
  const usage = { cpuMs: Math.round(run.cpuMs), wallMs: Math.round(run.wallMs), memoryKiB: Math.round(run.memoryKiB) };
  const finding =
    limitVerdict(run, rules.limits, data.answer.length) ??
    crashFinding(program, run) ??
    answerFinding(run, data, rules);
  if (!finding) return { verdict: 'AC', ...usage };
  const refused = refusalsOf(run);
  const told = refused.length > 0 ? { refused, message: withRefusals(finding.message, refused) } : {};
  return { ...finding, ...told, ...usage, input: excerpt(data.input), stderr: ownStderr(run.stderr) };
}
