import { readFileSync, rmSync } from 'node:fs';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import type { Generation } from '../model/report.ts';
import { formatOf, requireWritable } from '../problem/load-problem.ts';
import { asTestProblem } from '../problem/test-files.ts';
import { sha256, shownPath, writeWhole } from '../system/files.ts';
import { CompiledProblem } from './compiled-problem.ts';
import { type Change, generatorObstacle, planCases } from './plan.ts';
import { ProblemHost } from './problem-host.ts';

const isRemoval = ({ content }: Change): boolean => content === undefined;

function apply({ file, state, content }: Change): string | undefined {
  const edits = state === 'edited' ? readFileSync(file) : undefined;
  const keptAs = edits && `${file}.${sha256(edits).slice(0, 8)}.edited`;
  if (edits && keptAs) writeWhole(keptAs, edits);
  if (content === undefined) rmSync(file);
  else writeWhole(file, content);
  return keptAs && shownPath(keptAs);
}

/** Brings a problem's stored cases up to date or, with `check`, only says how they differ. */
export async function generateCases(
  judge: LocalJudge,
  problem: Prepared<ProblemDefinition>,
  check: boolean,
): Promise<Generation> {
  formatOf(problem).requireWritable?.(problem);
  if (!check && problem.packedIn) requireWritable(problem);
  if (problem.testFiles ?? asTestProblem(problem))
    return { problem: problem.id, generated: 0, handWritten: 0, changes: [] };
  const compiled = await CompiledProblem.open(judge, problem, ['generator', 'reference']);
  if (compiled.grader.check || compiled.grader.answerBy) compiled.need('reference');
  const plan = await ProblemHost.use(compiled, (host) => planCases(compiled, host));
  const { generated, handWritten, changes } = plan;
  if (!check && changes.length > 0) requireWritable(problem);
  judge.signal.throwIfAborted();
  // Files go last, so that a write that fails has cost no case.
  const inOrder = check ? [] : changes.toSorted((left, right) => Number(isRemoval(left)) - Number(isRemoval(right)));
  const kept = new Map(inOrder.map((change) => [change, apply(change)]));
  const notices = [...(problem.notices ?? []), ...plan.notices, ...[generatorObstacle(compiled) ?? []].flat()];
  return {
    problem: problem.id,
    generated: generated.length,
    handWritten: handWritten.length,
    changes: changes.map((change) => ({ file: shownPath(change.file), state: change.state, keptAs: kept.get(change) })),
    ...(notices.length > 0 && { notices }),
  };
}
