// Lists a course's tests by running them with the teacher's own code. No student's code has a part in that.
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import type { ReadCourse } from '../../course/read-course.ts';
import { keyOfTest, type ListedTest, type Suite, type TeacherFile } from '../../course/suite.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { listed } from '../../model/text.ts';
import type { TestName } from '../../runtime/runners/messages.ts';
import { passedDecoys } from './doubts.ts';
import {
  ADD_A_SOLUTION,
  loadFault,
  requirePassed,
  requireTouching,
  requireTypesInstalled,
  requireUnhindered,
} from './faults.ts';
import type { TestEnding } from './play.ts';
import { withStarter } from './side-run.ts';
import { type CourseSetup, TeacherRun } from './trial.ts';

export const RUN_SKIPPED = phrase`To run those, give ${theOption('runSkipped')}, or set runSkipped: true in problem.yaml.`;

export interface TeacherCode {
  name: string;
  files: SourceFile[];
}

export interface CourseSurvey
  extends Pick<Suite, 'tests' | 'leftOut' | 'isListedByRight' | 'trustsEquality' | 'overhead' | 'ownCopiesPass'> {
  /** The files in which the decoy does not work. */
  undecoyed: string[];
  /** By what they are called, the keys of the tests that the starter code and the teacher's own copies pass. */
  earners: Record<string, string[]>;
}

export interface Material extends Pick<ReadCourse, 'graph'> {
  reference?: TeacherCode;
  starter?: TeacherCode;
  ownCopies?: TeacherCode;
  isPublic(file: string): boolean;
  /** `verify` judges the reference itself, and reports each test. */
  excusesReference?: boolean;
}

async function all<T>(promises: (Promise<T> | undefined)[]): Promise<(T | undefined)[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Two sizes, since how many tests a file makes must not depend on them. */
async function listWithStandIns(
  bench: CourseSetup,
  { graph, starter, ownCopies }: Material,
  files: (file: string) => boolean,
): Promise<TeacherRun | undefined> {
  const rest = (starter ?? ownCopies)?.files ?? [];
  const listBoth = (isTyped: boolean): Promise<(TeacherRun | undefined)[]> =>
    all([1, 2].map((size) => TeacherRun.withStandIns(bench, graph, { size, isTyped }, rest)?.list()));
  const typed = await listBoth(true);
  if (typed[0]) requireTypesInstalled(bench, typed[0]);
  // A runner that checks types may object to those of the stand-ins.
  const [small, large] = typed.some((trial) => trial?.play.lost.size) ? await listBoth(false) : typed;
  const countIn = (trial: TeacherRun | undefined, file: string): number | undefined =>
    trial?.tests.filter((test) => test.file === file).length;
  const uneven = [...new Set(large?.tests.map(({ file }) => file))].find(
    (file) => files(file) && countIn(small, file) !== countIn(large, file),
  );
  if (uneven)
    throw new InputError(
      'bad-problem',
      `How many tests ${uneven} has depends on the solution.`,
      `Write them out, or ${ADD_A_SOLUTION}.`,
    );
  return small;
}

/** For each test file, the first of the trials in which it loaded. */
function listersAmong(bench: CourseSetup, trials: TeacherRun[]): Map<string, TeacherRun> {
  const fix = `Fix it. If it needs a real solution as it loads, ${ADD_A_SOLUTION}.`;
  const files = new Set(trials.flatMap(({ tests, play }) => [...tests.map(({ file }) => file), ...play.lost.keys()]));
  const listers = new Map<string, TeacherRun>();
  for (const file of [...files].filter(Boolean).sort()) {
    const lister = trials.find((trial) => !trial.lossOf(file));
    const last = trials.at(-1) as TeacherRun;
    if (!lister) throw loadFault(bench, last, file, last.lossOf(file) as TestEnding, fix);
    listers.set(file, lister);
  }
  const last = trials.at(-1) as TeacherRun;
  if (trials.every(({ play }) => play.lost.has('')))
    throw loadFault(bench, last, 'The course', last.play.lost.get('') as TestEnding, fix);
  return listers;
}

async function requirePublicWhole(bench: CourseSetup, lister: TeacherRun, isRight: boolean): Promise<void> {
  const advice =
    'Their process has none of the hidden tests, nor what only those use. List what they need under public in problem.yaml.';
  const trial = await (isRight ? lister.inPublic().run() : lister.inPublic().list());
  if (isRight) return requirePassed(bench, trial, ` It passes the public tests only beside the hidden ones. ${advice}`);
  for (const [file, fate] of trial.play.lost)
    if (!lister.play.lost.has(file)) throw loadFault(bench, trial, file || 'The public tests', fate, advice);
}

export async function survey(bench: CourseSetup, material: Material): Promise<CourseSurvey> {
  const { course, equipment } = bench;
  const tryOut = (code: TeacherCode | undefined): Promise<TeacherRun> | undefined =>
    code && new TeacherRun(bench, code.name, withStarter(code.files, course.starter)).run();
  const [reference, starter, own] = await all([material.reference, material.starter, material.ownCopies].map(tryOut));
  const tried = [reference, starter, own].filter((trial) => trial !== undefined);
  const isSound = reference && reference.play.lost.size + reference.failures.length === 0;
  const right = isSound ? reference : own?.isPerfect ? own : undefined;
  for (const trial of tried) requireUnhindered(bench, trial, right);
  // A run with stand-ins would lack such a file, and so its tests would vanish.
  for (const [file, { failure }] of tried.flatMap(({ play }) => [...play.lost]))
    if (failure?.kind === 'problem' && Object.hasOwn(course.ownCopies, file))
      throw new InputError('bad-problem', `The tests in ${file} cannot be graded.`, failure.message);
  if (reference && !material.excusesReference) requirePassed(bench, reference);

  const trials = right ? [right] : [...tried];
  const isUnloaded = (file: string): boolean => tried.every((trial) => trial.lossOf(file));
  if (!right && (tried.length === 0 || tried.some(({ play }) => [...play.lost.keys()].some(isUnloaded))))
    trials.push(
      (await listWithStandIns(bench, material, isUnloaded)) ??
        tried.at(-1) ??
        (await new TeacherRun(bench, 'no solution', []).run()),
    );
  const [tests, leftOut]: [Suite['tests'], string[]] = [{}, []];
  const listers = listersAmong(bench, trials);
  for (const [file, lister] of listers) {
    const counts = (test: TestName): boolean => !lister.isLeftOut(test) && (lister !== right || right.hasPassed(test));
    const own = lister.tests.filter((test) => test.file === file);
    leftOut.push(...own.filter((test) => !counts(test)).map(keyOfTest));
    const listedOf = (test: TestName): ListedTest => ({
      titles: test.titles,
      nth: test.nth,
      rightMs: right && Math.round(right.play.fateOf(test)?.result?.cpuMs ?? 0),
    });
    if (own.some(counts)) tests[file] = own.filter(counts).map(listedOf);
  }
  const files = Object.keys(tests);
  if (files.length === 0) {
    const paths = listed(course.files.filter(({ isTest }) => isTest).map(({ path }) => path)) || 'the course';
    const fix = `Run it in the course's folder to see why. If students' work is needed to make them, ${ADD_A_SOLUTION}.`;
    throw new InputError(
      'bad-problem',
      `${equipment.label} finds no test to run in ${paths}.`,
      leftOut.length > 0 ? phrase`All are skipped. ${RUN_SKIPPED}` : fix,
    );
  }
  const [shown, hidden] = [files.find(material.isPublic), files.filter((file) => !material.isPublic(file))];
  const isIdle = ({ uses = [] }: TeacherFile): boolean => uses.length === 0;
  const testFiles = course.files.filter(({ isTest }) => isTest);
  // A command's cases are in no file. With no test files it may be a linter, which passes where there is nothing.
  const unfiled = hidden.filter((file) => !course.files.some(({ key }) => key === file));
  const idle = [
    ...course.files.filter((file) => hidden.includes(file.key) && isIdle(file)),
    ...(testFiles.length > 0 && testFiles.every(isIdle) ? unfiled.map((file) => sourceFile(file, '')) : []),
  ];
  await all([
    shown !== undefined && hidden.length > 0
      ? requirePublicWhole(bench, listers.get(shown) as TeacherRun, right !== undefined)
      : undefined,
    requireTouching(bench, idle, (key) => !unfiled.includes(key) && material.graph.isSealed(key)),
  ]);

  const sessions = [...new Set([...tried, ...trials])].flatMap(({ play }) => play.sessions);
  const passedBy = (trial: TeacherRun): TestName[] => trial.tests.filter((test) => trial.hasPassed(test));
  return {
    tests,
    leftOut,
    isListedByRight: right !== undefined,
    trustsEquality: tried.every(({ play }) => play.sessions.every(({ suspects }) => suspects.size === 0)),
    overhead: {
      loadMs: Math.max(...sessions.map(({ longestLoadMs }) => longestLoadMs)),
      memoryKiB: Math.min(...sessions.map(({ run }) => run.memoryKiB)),
    },
    ownCopiesPass: own && (own.isPerfect ? 'all' : passedBy(own).length > 0 ? 'some' : 'none'),
    undecoyed: sessions.flatMap((session) => passedDecoys(session, course.decoyMark)),
    earners: Object.fromEntries(
      [starter, own].flatMap((trial) => (trial ? [[trial.name, passedBy(trial).map(keyOfTest)]] : [])),
    ),
  };
}
