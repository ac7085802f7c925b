// Never run: it has to compile against the package's declarations.
import {
  type Escape,
  fillRoster,
  type GenerateEvent,
  type GenerateOptions,
  type GenerateReport,
  type GradeOptions,
  generate,
  type HardenEvent,
  type HardenOptions,
  type HardenReport,
  type Harness,
  type HarnessOptions,
  harden,
  loadProblem,
  type Mutation,
  openHarness,
  type Region,
  type Report,
  renderFeedback,
  renderFeedbackZip,
  renderReport,
  type SimilarPair,
  type Slowest,
  type StudentMark,
  type VerifyEvent,
  type VerifyOptions,
  verify,
} from 'tiltyard';

const settings: HarnessOptions = { workspace: '.', jobs: 2, sandbox: 'native', unconfined: false };
const harness: Harness = await openHarness(settings);
const problem = loadProblem('sum', { packages: ['lodash'], runSkipped: true });
await harness.judge(problem, 'mine.ts', { checker: 'check.cpp', timeMs: 1000, comparison: { mode: 'tokens' } });

const loose = { against: 'brute.ts', generator: 'gen.ts', validator: 'val.ts', slowest: true, mostMemory: false };
export const slowest: Slowest | null | undefined = (await harness.stress(null, 'mine.ts', loose)).slowest;

const grading: GradeOptions = {
  ...{ adjustments: 'adjustments.csv', starter: 'starter', encoding: 'windows-1252', gitTimes: true },
  ...{ hunt: true, huntRuns: 10, save: false, group: 'extra', reportFolder: 'reports' },
  layout: 'wrapped',
};
const graded = await harness.grade('assignment.yaml', 'class', grading);
export const marks: StudentMark[] | undefined = graded.students;
export const pairs: SimilarPair[] | undefined = graded.similar;
export const pages: string[] = [renderReport(graded, 'csv'), renderFeedback(graded, 's101', { reveal: 'all' })];
export const bytes: Uint8Array[] = [fillRoster(graded), await renderFeedbackZip(graded)];

const hardening: HardenOptions = { seed: 1, runs: 10, save: true, group: 'extra', onEvent: (_: HardenEvent) => {} };
const hardened: HardenReport = await harden('sum', hardening);
export const escapes: Escape[] = hardened.escapes;

const verifying: VerifyOptions = { cache: true, failFast: true, onEvent: (_: VerifyEvent) => {} };
export const verified: Report = await verify(['sum', problem], verifying);

const generating: GenerateOptions = { check: true, onEvent: (_: GenerateEvent) => {} };
export const generated: GenerateReport = await generate(undefined, generating);

export type Parts = [Mutation, Region];
await harness.close();
