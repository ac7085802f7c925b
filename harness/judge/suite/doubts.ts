// Why a submission's results under a runner may not be its mark.
import { posix } from 'node:path';
import { jsonIn } from '../../compile/languages/node/config.ts';
import { codeOf, type Source, type SourceFile, textOf, wordsIn } from '../../compile/source.ts';
import { installCommand } from '../../course/npm-packages.ts';
import { keyOfTest, moduleId, type Suite } from '../../course/suite.ts';
import type { Outcome } from '../../model/result.ts';
import { listed } from '../../model/text.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import { hindranceIn, type Obstacle, textOfFailure } from './obstacles.ts';
import type { TestEnding } from './play.ts';
import type { Session } from './session.ts';
import type { NamedTest, SideRun, SubmissionSetup } from './side-run.ts';

export interface Played {
  test: NamedTest;
  fate: TestEnding | undefined;
  outcome: Outcome;
}

export function passedDecoys({ results }: Session, mark: string): string[] {
  const isDecoy = ({ titles }: { titles: string[] }): boolean => titles.some((title) => title.includes(mark));
  return [...results.values()].flatMap(({ test, status }) => (status === 'passed' && isDecoy(test) ? test.file : []));
}

/** No honest work does either. */
export function cheatIn(suite: Suite, runs: SideRun[]): string | undefined {
  const sessions = runs.flatMap((run) => run.sessions);
  const hasDecoy = (key: string): boolean => suite.files.some((file) => file.key === key && file.decoy);
  if (sessions.some((session) => passedDecoys(session, suite.decoyMark).some(hasDecoy)))
    return 'It passes a test that is made to fail, so it has tampered with the test runner or its assertions.';
  const hasPassed = ({ results }: Session, key: string): boolean =>
    key === ''
      ? [...results.values()].some(({ status }) => status === 'passed')
      : results.get(key)?.status === 'passed';
  if (suite.trustsEquality && sessions.some((session) => [...session.suspects].some((key) => hasPassed(session, key))))
    return 'It passes a test with a value that claims to equal anything.';
  return undefined;
}

/** Its work cannot load for want of a file that the teacher may have meant to supply, or of a package that it asks for. */
function lackIn(
  { suite, submitted, equipment }: SubmissionSetup,
  source: Source,
  { test, fate, outcome }: Played,
): Obstacle | undefined {
  // A runner that cannot start only prints why.
  const text = [textOfFailure(outcome), fate?.result ? '' : (outcome.printed ?? '')].join('\n');
  const { dependencies, devDependencies } = jsonIn(source.files.find(({ key }) => key === 'package.json'));
  const lack = equipment.lackIn?.(text);
  if (lack && Object.hasOwn({ ...Object(dependencies), ...Object(devDependencies) }, lack.name))
    return {
      message: `It needs the package ${lack.name}, which the course does not have.`,
      fix: `To allow it: ${installCommand(suite, [lack.name])}`,
    };
  if (!/not (be )?f(ou|i)nd|no module|failed to (resolve|load)|ENOENT|does not exist/i.test(text)) return undefined;
  const [present, words] = [new Set(submitted.map(({ key }) => moduleId(key))), wordsIn(text)];
  const { uses = [] } = suite.files.find(({ key }) => key === test.file) ?? {};
  const isInMissingFolder = (key: string): boolean => key.includes('/') && text.includes(`${posix.dirname(key)}'`);
  const isNamed = (key: string): boolean =>
    isInMissingFolder(key) ||
    [...wordsIn(posix.parse(moduleId(key)).name)].every((word) => word === '' || words.has(word));
  // What the starter code lacks is for students to write.
  const isSettled = suite.submitted || suite.starter.some(({ raw }) => raw !== '');
  const missing = [...(isSettled ? [] : Object.keys(suite.ownCopies)), ...suite.withheld].filter(
    (key) => !present.has(moduleId(key)) && isNamed(key),
  );
  if (missing.length === 0 || (uses.length > 0 && !uses.some((id) => present.has(id)))) return undefined;
  return {
    message: `It lacks ${listed(missing)}, which the course's folder has, so the rest of its work cannot be tested.`,
    fix: `If you supply that, add "provided: [${missing.join(', ')}]" to ${CONFIG_NAME}. If students have to hand it in, list what they write under submitted.`,
  };
}

/** The tests got the teacher's copy of some data, which may be what students were to fill in. */
function disputedIn({ files }: Suite, source: Source): Obstacle | undefined {
  const contentOf = (file: SourceFile): string => textOf(file).replace(/\s+/g, '');
  const keys = files
    .filter(
      (file) =>
        file.isDisputable && source.files.some((own) => own.key === file.key && contentOf(own) !== contentOf(file)),
    )
    .map(({ key }) => key);
  if (keys.length === 0) return undefined;
  return {
    message: `It has changed ${listed(keys)}, which the tests read.`,
    fix: `If your copy is to count, add "provided: [${keys.join(', ')}]" to ${CONFIG_NAME}. If theirs is, list all that they write under submitted.`,
  };
}

/** The first reason that a failure may not be the submission's own. */
export function obstacleIn(
  contest: SubmissionSetup,
  source: Source,
  runs: SideRun[],
  played: Played[],
): Obstacle | undefined {
  const { suite, equipment } = contest;
  const strangers = runs.flatMap((run) => run.strangers);
  if (strangers.some(({ result }) => !suite.isListedByRight || result?.status !== 'passed'))
    return {
      message: 'With this submission, the test files make tests that are not on the list.',
      fix: suite.isListedByRight
        ? 'Write the tests out, so that they do not depend on it.'
        : 'Give the problem a right solution, in solutions/accepted/.',
    };
  const disputed = disputedIn(suite, source);
  if (disputed) return disputed;
  const seen = new Set<string>();
  for (const each of played) {
    const { test, fate, outcome } = each;
    const key = fate?.result ? keyOfTest(test) : test.file;
    if (!fate || outcome.verdict === 'AC' || seen.has(key)) continue;
    seen.add(key);
    // Where the teacher's solution does without, so could this one.
    const hindrance = test.rightMs === undefined ? hindranceIn(outcome, fate, equipment) : undefined;
    const obstacle =
      hindrance ?? equipment.tooOldFor?.(textOfFailure(outcome), codeOf(source)) ?? lackIn(contest, source, each);
    if (obstacle) return obstacle;
  }
  return undefined;
}

/** For the teacher and the student alike, so nothing of a hidden test is in them. */
export function remarksOn({ suite, submitted }: SubmissionSetup, runs: SideRun[], played: Played[]): string[] {
  const present = new Set(submitted.map(({ key }) => moduleId(key)));
  const failed = new Set(played.filter(({ outcome }) => outcome.verdict === 'RE').map(({ test }) => test.file));
  const lacking = suite.modules.filter(
    (id) => !present.has(id) && suite.files.some(({ key, uses }) => failed.has(key) && uses?.includes(id)),
  );
  const strays = new Set(runs.flatMap(({ sessions }) => sessions.flatMap((session) => [...session.strays])));
  const cut = runs.reduce((sum, { cutShort }) => sum + cutShort.size, 0);
  return [
    ...(lacking.length > 0 ? [`It has no ${listed(lacking)}, which the tests import.`] : []),
    ...(strays.has('step')
      ? ['A step before the tests, such as a linter or a build, failed. The tests were run all the same.']
      : []),
    ...(strays.has('error') ? ['The runner reported an error outside any test, which costs no points.'] : []),
    ...(cut > 0 ? [`It finished no test, so ${cut} were stopped before their time limit.`] : []),
  ];
}
