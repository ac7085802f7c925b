// Judges a student's tests: they must pass on the right version, and each faulty version that they catch is a case passed.
import { type Source, type SourceFile, textOf } from '../../compile/source.ts';
import type { Suite, Versions } from '../../course/suite.ts';
import { InputError, JudgeError } from '../../model/errors.ts';
import { ALL_SKIPPED, NO_TESTS } from '../../model/own-tests.ts';
import type { CaseResult, Finding } from '../../model/result.ts';
import { listed } from '../../model/text.ts';
import { sourceDigest } from '../digest.ts';
import type { Judgement, OnCase, Task } from '../judge.ts';
import type { Machine } from '../machine.ts';
import { hindranceIn } from '../suite/obstacles.ts';
import { disguised, randomFor } from './disguise.ts';
import { tellMisses } from './tell-misses.ts';
import { type BenchRun, type Miss, TestBench, withOwnTests } from './test-bench.ts';

/** All but the first are shuffled among the faulty ones, so that neither the order nor the time tells which is which. */
const LEAST_RIGHT_RUNS = 3;
/** With few faulty versions, more right ones give a test that depends on chance as many chances to show it. */
const LEAST_VERSIONS = 8;
/** Once a test has been seen to depend on chance. */
const RIGHT_RUNS_IN_DOUBT = 6;
const MOST_RUNS_ON_FAULTY = 4;
/** A test could spell the solution out in its time or its memory. */
const NO_USAGE = { cpuMs: 0, wallMs: 0, memoryKiB: 0 };

const FAILS = 'These tests fail on a right solution. Until all pass there, the tests earn nothing.';
const UNSTEADY =
  'These tests pass on one copy of a right solution and fail on another. They depend on chance, or on how the solution is written and not on what it does. Until all pass there, the tests earn nothing.';

/** `unsteady` is a failure that did not come again. */
type Attempt = 'caught' | 'missed' | 'unsteady';

interface Findings {
  right: Finding;
  /** By the index of the case. Empty unless the tests pass on the right version. */
  attempts: Map<number, Attempt>;
  remarks: string[];
}

const refused = (finding: Omit<Finding, 'verdict'>): Findings => ({
  right: { verdict: 'WA', ...finding },
  attempts: new Map(),
  remarks: [],
});

const isUnstarted = ({ file, failure }: Miss): boolean => file === '' && !failure;

/** Where the machine or the course may be at fault. Nothing that the tests emit is quoted. */
function requireUnhindered({ equipment }: TestBench, { session, misses }: BenchRun, files: SourceFile[]): void {
  const refuse = (message: string, fix: string): never => {
    throw new InputError('unsupported', message, fix);
  };
  if (session.isEndless) refuse('The tests together take too long.', 'Raise the time limit, or mark them yourself.');
  for (const miss of misses) {
    const { failure } = miss;
    if (isUnstarted(miss))
      refuse(
        `${equipment.label} ended before it came to a test.`,
        'See that your test script would find a new test file.',
      );
    if (!failure) continue;
    const lack = equipment.lackIn?.(failure.message);
    if (lack && files.some((each) => textOf(each).includes(lack.name)))
      refuse(`The tests need the package ${lack.name}, which the course does not have.`, lack.fix);
    const hindrance = hindranceIn(
      { verdict: 'RE', message: failure.message, ...NO_USAGE },
      { session, failure },
      equipment,
    );
    if (hindrance) refuse('A test needs what it cannot have here.', hindrance.fix);
  }
}

class Examination {
  readonly #bench: TestBench;
  readonly #versions: Versions;
  readonly #source: Source;
  /** No student can know it, since it depends on the versions. */
  readonly #seed: string[];

  constructor(bench: TestBench, versions: Versions, source: Source, suite: Suite) {
    this.#bench = bench;
    this.#versions = versions;
    this.#source = source;
    this.#seed = [suite.digest, sourceDigest(source)];
  }

  /** `wanted` are the indices of cases, in which the faulty versions start at 1. */
  async findings(wanted: number[]): Promise<Findings> {
    const first = await this.#runRight(0);
    if (first.misses.length > 0) return this.#failed(FAILS, first);
    const { results, declared } = first.session;
    const found = new Set([...results.values(), ...declared.values()].map(({ test }) => test.file));
    const unfound = this.#source.files.filter(({ key, role }) => !role && !found.has(key)).map(({ path }) => path);
    const lack = `${this.#bench.equipment.label} finds no test in ${listed(unfound)}.`;
    if (found.size === 0)
      throw new InputError(
        'unsupported',
        lack,
        "Name and place the files as the course's own tests are, and grade again.",
      );
    const remarks = unfound.length > 0 ? [lack] : [];
    if (![...results.values()].some(({ status }) => status === 'passed'))
      return { ...refused({ message: ALL_SKIPPED }), remarks };

    const attempts = new Map<number, Attempt>();
    const rightRuns: BenchRun[] = [];
    const onRight = (count: number, from: number): (() => Promise<unknown>)[] =>
      Array.from({ length: count }, (_, at) => async () => rightRuns.push(await this.#runRight(from + at)));
    const onFaulty = wanted.map((index) => async () => attempts.set(index, await this.#attempt(index, first)));
    const rightCount = Math.max(LEAST_RIGHT_RUNS, LEAST_VERSIONS - this.#versions.faulty.length);
    await this.#runAll([...onRight(rightCount - 1, 1), ...onFaulty]);
    if ([...attempts.values()].includes('unsteady')) await this.#runAll(onRight(RIGHT_RUNS_IN_DOUBT, rightCount));
    const failing = rightRuns.find(({ misses }) => misses.length > 0);
    return failing ? this.#failed(UNSTEADY, failing) : { right: { verdict: 'AC' }, attempts, remarks };
  }

  /** A failure is thrown only once the other runs have ended. */
  async #runAll(runs: (() => Promise<unknown>)[]): Promise<void> {
    const going = randomFor(this.#seed)
      .shuffle(runs)
      .map((run) => run());
    await Promise.allSettled(going);
    await Promise.all(going);
  }

  #failed(message: string, run: BenchRun): Findings {
    requireUnhindered(this.#bench, run, this.#source.files);
    return refused({ message, ...tellMisses(run, this.#source.files) });
  }

  async #runRight(copy: number): Promise<BenchRun> {
    return this.#bench.run(await disguised(this.#versions.right, this.#versions, [this.#seed, 0, copy]));
  }

  /** It is caught once the same test has failed on two copies. */
  async #attempt(index: number, right: BenchRun): Promise<Attempt> {
    const version = this.#versions.faulty[index - 1] as SourceFile[];
    const failed = new Set<string>();
    for (let copy = 0; copy < MOST_RUNS_ON_FAULTY; copy++) {
      const files = await disguised(version, this.#versions, [this.#seed, index, copy]);
      const { misses } = await this.#bench.run(files, { stopsAtFailure: true });
      if (misses.length === 0) return copy === 0 ? 'missed' : 'unsteady';
      if (misses.some(isUnstarted))
        throw new JudgeError('judge-failed', 'The test runner ended before it came to a test.');
      // A title may hold a random value.
      const keys = misses.map(({ key, file }) => (right.session.results.has(key) ? key : file));
      if (keys.some((key) => failed.has(key))) return 'caught';
      for (const key of keys) failed.add(key);
    }
    // It never passed, though the tests may run in any order.
    return 'caught';
  }
}

function findingFor(index: number, { right, attempts }: Findings): Finding {
  if (index === 0) return right;
  const attempt = attempts.get(index);
  if (attempt === 'caught') return { verdict: 'AC' };
  if (attempt === 'missed') return { verdict: 'WA', message: 'The tests all pass on this faulty version.' };
  if (attempt) return { verdict: 'WA', message: 'The tests catch this faulty version only by chance.' };
  return { verdict: 'WA', message: 'Not tried, since the tests have to pass on a right solution first.' };
}

function remarksOn({ right, attempts, remarks }: Findings): string[] {
  const unsteady = [...attempts.values()].filter((attempt) => attempt === 'unsteady').length;
  return [
    ...remarks,
    ...(right.message === UNSTEADY ? ['Its tests pass on only some copies of the right solution.'] : []),
    ...(unsteady > 0
      ? [`Its tests catch ${unsteady} of the faulty versions only by chance, which does not count.`]
      : []),
  ];
}

export async function judgeOwnTests(
  machine: Machine,
  suite: Suite,
  source: Source,
  task: Task,
  onCase: OnCase,
): Promise<Judgement> {
  const { rules, secrets, stopAfter } = task;
  const indices = task.cases.map(({ test }) => test?.index ?? 0);
  const files = source.files.filter(({ role }) => role !== 'spare');
  let findings = refused({ message: NO_TESTS });
  if (files.length > 0) {
    const bench = await TestBench.of({ machine, suite, rules, secrets }, withOwnTests(suite, files), false);
    const examination = new Examination(bench, suite.versions as Versions, source, suite);
    findings = await examination.findings(indices.filter((index) => index > 0));
  }
  const remarks = remarksOn(findings);
  const origin = { ...machine.origin, runtime: suite.label, ...(remarks.length > 0 && { remarks }) };
  const all = task.cases.map(
    ({ name }, at): CaseResult => ({ name, ...findingFor(indices[at] as number, findings), ...NO_USAGE }),
  );
  const cases = all.slice(0, all.findIndex(({ verdict }) => stopAfter?.includes(verdict)) + 1 || undefined);
  for (const result of cases) onCase(result, { origin });
  return { cases, origin };
}
