import { readFileSync, rmSync } from 'node:fs';
import type { Machine } from '../judge/machine.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { requireOwnFormat, requireWritable } from '../problem/workspace.ts';
import { sha256, shownPath, writeWhole } from '../system/files.ts';
import { type Change, planCases } from './plan.ts';
import { ProblemHost } from './problem-host.ts';
import { Toolkit } from './toolkit.ts';

export interface Generation {
  problem: string;
  generated: number;
  handWritten: number;
  /** What differed. `keptAs` is where an edited file's content was saved. */
  changes: { file: string; state: Change['state']; keptAs?: string }[];
}

function apply({ file, state, content }: Change): string | undefined {
  const edits = state === 'edited' ? readFileSync(file) : undefined;
  const keptAs = edits && `${file}.${sha256(edits).slice(0, 8)}.edited`;
  if (edits && keptAs) writeWhole(keptAs, edits);
  if (content === undefined) rmSync(file);
  else writeWhole(file, content);
  return keptAs && shownPath(keptAs);
}

/** Brings a problem's stored cases up to date or, with `check`, only says how they differ. */
export function generateCases(machine: Machine, problem: ProblemDefinition, check: boolean): Promise<Generation> {
  requireOwnFormat(problem);
  return Toolkit.use(machine, problem, async (toolkit) => {
    if (!problem.programs.interactor) toolkit.need('reference');
    const { generated, handWritten, changes } = await ProblemHost.use(toolkit, (host) => planCases(toolkit, host));
    if (!check && changes.length > 0) requireWritable(problem);
    return {
      problem: problem.id,
      generated: generated.length,
      handWritten: handWritten.length,
      changes: changes.map((change) => ({
        file: shownPath(change.file),
        state: change.state,
        keptAs: check ? undefined : apply(change),
      })),
    };
  });
}
