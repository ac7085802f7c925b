// What became of a test, as a verdict with its evidence.
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { nodeRuntime } from '../../compile/languages/node/runtime.ts';
import { type SourceFile, textOf } from '../../compile/source.ts';
import type { Limits } from '../../model/limits.ts';
import type { Finding, Outcome, SourceLocation } from '../../model/result.ts';
import { clip, excerpt } from '../../model/text.ts';
import type { TestFailure } from '../../runtime/runners/messages.ts';
import { TREE_QUOTAS } from '../../sandbox/sandbox.ts';
import { cpuFinding, limitVerdict } from '../limit-verdict.ts';
import type { TestEnding } from './play.ts';
import type { Session } from './session.ts';

const DETAIL_LINES = 30;
const MOST_PRINTED = 2000;
const VERDICTS = { assertion: 'WA', error: 'RE', timeout: 'TLE', problem: 'JE' } as const;

export interface Sides {
  teachers: SourceFile[];
  submitted: SourceFile[];
  limits: Limits;
}

/** Without colours, and without the folder that it ran in. */
export function plainText(text: string, { root }: Session): string {
  return stripVTControlCharacters(text)
    .replaceAll(`file://${root}/`, '')
    .replaceAll(root + sep, '')
    .replaceAll(dirname(root), '..');
}

/** A crash is best shown where the submission made it, and a failed assertion where the test did. */
function locate(
  { kind, frames = [] }: TestFailure,
  { root }: Session,
  { teachers, submitted }: Sides,
): SourceLocation | undefined {
  const within = (files: SourceFile[]): SourceLocation[] =>
    frames.flatMap(({ path, line }) => {
      const wanted = isAbsolute(path) ? relative(root, path).replaceAll(sep, '/') : undefined;
      const file = files.find(({ key }) => (wanted === undefined ? `/${key}`.endsWith(`/${path}`) : key === wanted));
      const code = file && textOf(file).split('\n')[line - 1];
      return file && code !== undefined ? { file: file.path, line, code: clip(code.trim(), 160) } : [];
    });
  return (kind === 'error' ? within(submitted)[0] : undefined) ?? within(teachers)[0];
}

function failureFinding(failure: TestFailure, session: Session, sides: Sides): Finding {
  const [first = 'It failed.', ...rest] = plainText(failure.message, session).trim().split('\n');
  const details = rest.join('\n').replace(/^\n+/, '');
  return {
    verdict: VERDICTS[failure.kind],
    message: clip(first.includes('Maximum call stack size') ? `Stack overflow (${first})` : first, 400),
    details: details.trim() ? excerpt(Buffer.from(details), DETAIL_LINES) : undefined,
    location: locate(failure, session, sides),
  };
}

function endingFinding(session: Session, limits: Limits): Finding {
  const { run, used, stoppedFor, isDone } = session;
  const quotas = {
    threads: { verdict: 'RE', message: `Refused: more than ${TREE_QUOTAS.threads} threads, or too many processes.` },
    scratch: {
      verdict: 'OLE',
      message: `Refused: more than ${TREE_QUOTAS.scratchMiB} MiB or ${TREE_QUOTAS.scratchEntries} files in its folder.`,
    },
  } as const;
  if (run.stoppedFor === 'threads' || run.stoppedFor === 'scratch') return quotas[run.stoppedFor];
  if (stoppedFor === 'cpu') return cpuFinding(Number.POSITIVE_INFINITY, limits) as Finding;
  // The limit on memory leaves out the runner's own, so only the sandbox knows whether it was met.
  const memoryKiB = run.stoppedFor === 'memory' ? Number.POSITIVE_INFINITY : 0;
  const ending = { ...run, ...used, memoryKiB, waitedMs: 0, stoppedFor, signal: isDone ? null : run.signal };
  const how = run.signal ? `was killed by ${run.signal}` : `ended with exit code ${run.exitCode}`;
  return (
    limitVerdict({ ...ending, cpuMs: Math.min(used.cpuMs, limits.timeMs) }, limits, nodeRuntime()) ?? {
      verdict: 'RE',
      message: isDone
        ? 'The process ended in the middle of the test.'
        : `The process ${how} before the tests were over.`,
    }
  );
}

/** With no fate, the runner never came to it. */
export function outcomeOf(fate: TestEnding | undefined, sides: Sides): Outcome {
  if (!fate)
    return { verdict: 'RE', cpuMs: 0, wallMs: 0, memoryKiB: 0, message: 'The runner did not come to this test.' };
  const { session, result, isFatal } = fate;
  const { cpuMs = 0, wallMs = 0 } = result ?? (isFatal ? session.used : {});
  const usage = { cpuMs: Math.round(cpuMs), wallMs: Math.round(wallMs), memoryKiB: Math.round(session.run.memoryKiB) };
  const failure = result?.failure ?? fate.failure;
  const finding =
    (result && cpuFinding(cpuMs, sides.limits)) ??
    (result?.status === 'passed'
      ? { verdict: 'AC' as const }
      : result?.status === 'skipped'
        ? { verdict: 'WA' as const, message: 'The test skipped itself.' }
        : isFatal
          ? endingFinding(session, sides.limits)
          : failureFinding(failure ?? { kind: 'error', message: 'It failed.' }, session, sides));
  if (finding.verdict === 'AC') return { ...finding, ...usage };
  const printed = plainText((isFatal ? session.run.stderr : result?.printed) ?? '', session).slice(-MOST_PRINTED);
  return { ...finding, ...usage, ...(printed.trim() && { printed }) };
}
