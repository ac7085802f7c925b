// What the teacher's own runs show to be wrong with the problem. Each would give some student a wrong mark.
import { type Course, isScript, type TeacherFile } from '../../course/suite.ts';
import { InputError } from '../../model/errors.ts';
import type { Outcome } from '../../model/result.ts';
import { TEST_STEP } from '../../model/test-case.ts';
import { clip, listed, plural } from '../../model/text.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import type { TestName } from '../../runtime/runners/messages.ts';
import { hindranceIn, textOfFailure } from './obstacles.ts';
import type { TestEnding } from './play.ts';
import { type CourseSetup, TeacherRun } from './trial.ts';

export const ADD_A_SOLUTION = `put a right solution in solutions/accepted/, beside a ${CONFIG_NAME}`;
const NOT_A_STUDENTS = "This is the problem's fault, not a solution's.";

const nameOf = ({ file, titles }: TestName): string => [file, ...titles].join(TEST_STEP);

function evidenceOf({ message, details, printed, location }: Outcome): string {
  const lines = [message, details, printed?.slice(-800)]
    .filter(Boolean)
    .join('\n')
    .split('\n')
    .filter((line) => line.trim());
  return clip(lines.slice(0, 12).join('\n  '), 1200) + (location ? `\n  (${location.file}:${location.line})` : '');
}

/** `subject` is what did not load. */
export function loadFault(
  { equipment }: CourseSetup,
  trial: TeacherRun,
  subject: string,
  fate: TestEnding,
  fix: string,
): InputError {
  const outcome = trial.outcomeOf(fate);
  const lack = equipment.lackIn?.(`${textOfFailure(outcome)}\n${outcome.printed}`);
  if (lack)
    return new InputError(
      'missing-tool',
      `${subject} needs the package ${lack.name}, which is not installed.`,
      lack.fix,
    );
  const obstacle = hindranceIn(outcome, fate, equipment);
  return new InputError(
    'bad-problem',
    `${subject} fails as it loads under ${equipment.label}, with ${trial.name}: ${evidenceOf(outcome)}`,
    `${obstacle?.fix ?? fix} ${NOT_A_STUDENTS}`,
  );
}

/** Without the types of their runner or of a package, the tests would not compile with any solution. */
export function requireTypesInstalled(bench: CourseSetup, trial: TeacherRun): void {
  for (const [file, fate] of trial.play.lost) {
    const lack = bench.equipment.lackIn?.(fate.failure?.message ?? '');
    if (lack?.name.startsWith('@types/'))
      throw new InputError('missing-tool', `${file} needs the package ${lack.name}, which is not installed.`, lack.fix);
  }
}

/** A test that confinement breaks, or that nothing could pass. */
export function requireUnhindered(
  { course, equipment }: CourseSetup,
  trial: TeacherRun,
  right: TeacherRun | undefined,
): void {
  for (const { test, fate, outcome } of trial.failures.filter((each) => !right?.hasPassed(each.test))) {
    const obstacle = hindranceIn(outcome, fate, equipment);
    if (obstacle)
      throw new InputError('unsafe', `"${nameOf(test)}" cannot run confined. ${obstacle.message}`, obstacle.fix);
    if (fate.result?.failure?.kind === 'problem' && typeof course.runner === 'string')
      throw new InputError(
        'bad-problem',
        `"${nameOf(test)}" has no snapshot to compare with.`,
        'Run the tests on your solution, and keep the snapshots that they write.',
      );
  }
}

/** `files` are those in which the runner found tests. One that came from each student could pass anything. */
export function requireTeachersTests({ ownCopies, submitted }: Course, files: string[]): void {
  const theirs = files.filter((key) => Object.hasOwn(ownCopies, key));
  if (theirs.length === 0 || submitted) return;
  throw new InputError(
    'bad-problem',
    `The runner finds tests in ${listed(theirs)}, which would come from each student.`,
    `If that is yours, add "provided: [${theirs.join(', ')}]" to ${CONFIG_NAME}. If it is theirs, list all that they write under submitted.`,
  );
}

export function requirePassed(bench: CourseSetup, right: TeacherRun, advice = ''): void {
  const fix = `Fix the tests or the solution.${advice}`;
  for (const [file, fate] of right.play.lost) throw loadFault(bench, right, file || 'The course', fate, fix);
  const [first, ...more] = right.failures;
  if (!first) return;
  const others = more.length > 0 ? ` and ${plural(more.length, 'other test')}` : '';
  throw new InputError(
    'bad-problem',
    `${right.name} fails "${nameOf(first.test)}"${others}: ${evidenceOf(first.outcome)}`,
    `${fix} ${NOT_A_STUDENTS}`,
  );
}

/**
 * `idle` are test files that import nothing of a submission's, and `isSealed` says which have no other way to it either.
 * A runner's settings may still load it for them, so they are run with none.
 */
export async function requireTouching(
  bench: CourseSetup,
  idle: TeacherFile[],
  isSealed: (key: string) => boolean,
): Promise<void> {
  if (idle.length === 0) return;
  const others = bench.course.files.filter((file) => file.isTest && !idle.includes(file)).map(({ key }) => key);
  const trial = await new TeacherRun(bench, 'no solution', []).run(others);
  const untouching = idle.filter(({ key }) => {
    const tests = trial.tests.filter((test) => test.file === key && !trial.isLeftOut(test));
    const isSettled = (test: TestName): boolean =>
      trial.hasPassed(test) || (isSealed(key) && trial.play.fateOf(test)?.result?.failure?.kind === 'assertion');
    const mayBeLent =
      isScript(key) && trial.failures.some(({ outcome }) => textOfFailure(outcome).includes('is not defined'));
    return tests.length > 0 && tests.every(isSettled) && !mayBeLent;
  });
  if (untouching.length === 0) return;
  throw new InputError(
    'bad-problem',
    `${listed(untouching.map(({ path }) => path))} touches nothing that comes from a student, so everyone would get the same for it.`,
    `Have it import the students' code from a file of its own, and list that under submitted in ${CONFIG_NAME} if it is taken for yours. If it is meant to earn nothing, list it under public.`,
  );
}
