import pMap from 'p-map';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import type { ProblemHost } from '../generate/problem-host.ts';
import type { Prepared } from '../judge/rules.ts';
import type { ProblemCheck } from '../model/report.ts';
import { plural } from '../model/text.ts';

export type Inspected = Omit<ProblemCheck, 'problem' | 'name'>;

export interface Inspection {
  problem: Prepared;
  compiled: CompiledProblem;
  host: ProblemHost;
}

/** Nothing where the check is not worth a mention. */
export type Check = (inspection: Inspection) => Promise<Inspected | undefined>;

export const skipped = (summary: string): Inspected => ({ summary, faults: [], skipped: true });

export async function checkEach<T>(
  { compiled }: Inspection,
  noun: string,
  items: T[],
  findFault: (item: T) => Promise<string | undefined>,
): Promise<Inspected> {
  const faults = await pMap(items, findFault, { concurrency: compiled.machine.jobs });
  return { summary: plural(items.length, noun), faults: faults.filter((fault) => fault !== undefined) };
}
