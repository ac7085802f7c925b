// What the teacher is told of a course before anyone is graded.

import { isSource } from '../../course/ownership.ts';
import { keyOfTest, moduleId, type Suite } from '../../course/suite.ts';
import { testFilesOf } from '../../model/kind.ts';
import type { Problem } from '../../model/problem.ts';
import type { CaseResult } from '../../model/result.ts';
import { standingOf } from '../../model/score.ts';
import { listed, plural } from '../../model/text.ts';
import { TEST_FILE } from '../../problem/test-files.ts';
import type { TestName } from '../../runtime/runners/messages.ts';
import { type CourseSurvey, RUN_SKIPPED } from './survey.ts';

const MOST_NAMED = 8;

function ownership({ files, modules, ownCopies, submitted, tests, runner }: Suite): string {
  const copies = Object.keys(ownCopies);
  const theirs = submitted ?? [...copies, ...modules.filter((id) => !copies.some((key) => moduleId(key) === id))];
  const own = files
    .filter(({ key, isTest, isSupplied }) => !Object.hasOwn(tests, key) && !isTest && !isSupplied)
    .map(({ key }) => key);
  const besides = own.length > 0 ? `, ${listed(own, MOST_NAMED)}` : '';
  const count = files.filter(({ key, isTest }) =>
    typeof runner === 'string' ? Object.hasOwn(tests, key) : isTest,
  ).length;
  return `From each student: ${listed(theirs, MOST_NAMED) || 'all that they hand in'}. From you: ${plural(count, 'test file')}${besides}.`;
}

function earnings(problem: Problem, { tests }: Suite, name: string, passed: string[]): string {
  const keys = new Set(passed);
  const results = problem.cases.map(({ name: each, test }): CaseResult => {
    const { file = '', index = 0 } = test ?? {};
    const verdict = keys.has(keyOfTest({ ...tests[file]?.[index], file } as TestName)) ? 'AC' : 'WA';
    return { name: each, verdict, cpuMs: 0, wallMs: 0, memoryKiB: 0 };
  });
  const { score, maxScore } = standingOf(problem, problem.cases, results);
  const count = results.filter(({ verdict }) => verdict === 'AC').length;
  return `Untouched, ${name} earns ${score} of ${maxScore} points, passing ${count} of ${plural(results.length, 'test')}.`;
}

export function courseNotices(problem: Problem, suite: Suite, earners: CourseSurvey['earners']): string[] {
  if (problem.isPublicOnly) return [];
  const { copies = [] } = testFilesOf(problem.kind) ?? {};
  const loaded = new Set([...Object.keys(suite.tests), ...suite.leftOut.map((key) => JSON.parse(key)[0])]);
  const passedOver = suite.files
    .filter(({ key }) => TEST_FILE.test(key) && isSource(key) && !loaded.has(key))
    .map(({ key }) => key);
  return [
    ownership(suite),
    ...Object.entries(earners).map(([name, passed]) => earnings(problem, suite, name, passed)),
    ...(suite.leftOut.length > 0
      ? [`Left out: ${plural(suite.leftOut.length, 'skipped test')}.${suite.runsSkipped ? '' : ` ${RUN_SKIPPED}`}`]
      : []),
    // A command does not say which files it has run.
    ...(passedOver.length > 0 && typeof suite.runner === 'string'
      ? [`${suite.label} runs no test of ${listed(passedOver)}.`]
      : []),
    ...(copies.length > 0 ? [`Left out as copies of tests: ${listed(copies)}.`] : []),
  ];
}
