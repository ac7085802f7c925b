import pMap from 'p-map';
import type { Suite } from '../../compile/suite/suite.ts';
import { groupBy } from '../../model/collections.ts';
import type { CaseResult } from '../../model/result.ts';
import type { Machine } from '../machine.ts';
import { FileRun } from '../suite/file-run.ts';
import { packagesOfTests } from '../suite/host.ts';
import type { Grader } from './grader.ts';

/** The teacher's test files import the solution. Each test is a case, and a file takes one process while all goes well. */
export function openSuiteGrader(machine: Machine): Grader {
  const grade: Grader['grade'] = async (program, cases, rules, { stopAfter, onCase } = {}) => {
    const [suite, { limits }] = [rules.suite as Suite, rules];
    const packages = await packagesOfTests(machine, rules, suite);
    const tests = cases.map(({ name, load }, at) => ({
      name,
      at,
      ...(load().test as { file: string; index: number }),
    }));
    const results: (CaseResult | undefined)[] = [];
    let end = cases.length;
    const gradeFile = async ([key, wanted]: [string, typeof tests]): Promise<void> => {
      const byIndex = new Map(wanted.map((test) => [test.index, test]));
      const isWanted = (): boolean => wanted.some(({ at }) => at < end && !results[at]);
      if (!isWanted()) return;
      await new FileRun(machine, { suite, key, program, limits, packages }).grade(
        [...byIndex.keys()],
        (index, outcome) => {
          const { name, at } = byIndex.get(index) as (typeof tests)[number];
          const result = { name, ...outcome };
          results[at] = result;
          if (stopAfter?.includes(outcome.verdict)) end = Math.min(end, at + 1);
          onCase?.(result);
          return end === cases.length || isWanted();
        },
      );
    };
    // A failure is thrown only once the other files have ended, since they still need the program.
    const failures: unknown[] = [];
    const files = groupBy(tests, ({ file }) => file);
    await pMap(files, (file) => gradeFile(file).catch((error: unknown) => failures.push(error)), {
      concurrency: machine.jobs,
    });
    if (failures.length > 0 && !machine.signal.aborted) throw failures[0];
    return results.slice(0, end).filter((result) => result !== undefined);
  };
  return { grade, stop: async () => {} };
}
