// Judges a submission by a course's own tests, under the course's own runner.
import type { Source } from '../../compile/source.ts';
import { keyOfTest, type Suite } from '../../course/suite.ts';
import type { CaseResult } from '../../model/result.ts';
import type { Judgement, OnCase, Task } from '../judge.ts';
import type { Machine } from '../machine.ts';
import { syntaxErrors, typeErrors } from './compile-errors.ts';
import { cheatIn, obstacleIn, type Played, remarksOn } from './doubts.ts';
import type { Equipment } from './equipment.ts';
import { outcomeOf } from './outcome.ts';
import { type NamedTest, SideRun, type SubmissionSetup, withStarter } from './side-run.ts';

/** A failure is thrown only once the other side has ended. */
async function playSides(
  contest: SubmissionSetup,
  wanted: NamedTest[],
): Promise<{ runs: SideRun[]; played: Played[] }> {
  const sides = [true, false]
    .map((isPublic) => ({
      isPublic,
      tests: wanted.filter(({ file }) => contest.suite.publicFiles.includes(file) === isPublic),
    }))
    .filter(({ tests }) => tests.length > 0);
  const going = sides.map(({ isPublic, tests }) => SideRun.of(contest, isPublic, tests));
  await Promise.allSettled(going);
  const runs = await Promise.all(going);
  const played = wanted.map((test): Played => {
    const run = runs.find(({ fates }) => fates.has(keyOfTest(test))) as SideRun;
    const fate = run.fates.get(keyOfTest(test));
    const outcome = outcomeOf(fate, { ...contest, teachers: run.teachers });
    if (!run.cutShort.has(keyOfTest(test))) return { test, fate, outcome };
    return {
      test,
      fate,
      outcome: { ...outcome, message: 'Stopped early: other tests had used all their time, and none had finished.' },
    };
  });
  return { runs, played };
}

export async function judgeByTests(
  machine: Machine,
  suite: Suite,
  equipment: Equipment,
  source: Source,
  task: Task,
  onCase: OnCase,
): Promise<Judgement> {
  const { limits } = task.rules;
  const origin = { ...machine.origin, runtime: equipment.label };
  const mistyped = task.typecheck ? await typeErrors(machine, suite, source, task) : [];
  if (mistyped.length > 0) return { cases: [], origin, failure: { verdict: 'CE', diagnostics: mistyped } };
  const submitted = withStarter(
    source.files.filter(({ role }) => role !== 'spare'),
    suite.starter,
  );
  const contest = { machine, suite, equipment, submitted, limits };
  const wanted = task.cases.map(({ test }) => {
    const { file, index } = test as NonNullable<typeof test>;
    return { ...suite.tests[file]?.[index], file } as NamedTest;
  });
  const { runs, played } = await playSides(contest, wanted);

  const cheat = cheatIn(suite, runs);
  if (cheat)
    return { cases: [], origin, failure: { verdict: 'JE', diagnostics: [{ message: cheat }], isSuspect: true } };
  const obstacle = obstacleIn(contest, source, runs, played);
  if (obstacle)
    return {
      cases: [],
      origin,
      failure: { verdict: 'JE', diagnostics: [{ message: `${obstacle.message} ${obstacle.fix}` }] },
    };
  const uncompiled = played.find(({ fate }) => fate?.failure?.isCompileError)?.outcome;
  if (uncompiled) {
    const { message = '', location } = uncompiled;
    return { cases: [], origin, failure: { verdict: 'CE', diagnostics: [{ message, location }] } };
  }
  if (played.length > 0 && played.every(({ fate }) => fate && !fate.result)) {
    const complaints = new Set(played.map(({ fate }) => JSON.stringify(fate?.failure ?? fate?.session.run.stderr)));
    const diagnostics = await syntaxErrors(machine, source, task, [...complaints].join());
    if (diagnostics.length > 0) return { cases: [], origin, failure: { verdict: 'CE', diagnostics } };
  }
  const remarks = remarksOn(contest, runs, played);
  const provenance = { origin: { ...origin, ...(remarks.length > 0 && { remarks }) } };
  const all = played.map(({ outcome }, at): CaseResult => ({ name: task.cases[at]?.name as string, ...outcome }));
  const cases = all.slice(0, all.findIndex(({ verdict }) => task.stopAfter?.includes(verdict)) + 1 || undefined);
  for (const result of cases) onCase(result, provenance);
  return { cases, ...provenance };
}
