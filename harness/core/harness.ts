import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Bundle } from '../compile/language.ts';
import { PackageStore } from '../compile/languages/node/packages/store.ts';
import { codeOf, type Source, type SourceFile, textOf } from '../compile/source.ts';
import { type Coursework, courseworkTitle, overridesFor } from '../grade/coursework.ts';
import type { GradedClass, GradeOptions } from '../grade/grade.ts';
import { requireHardenable } from '../harden/require.ts';
import { type BundleOptions, bundleSolution } from '../judge/bundle.ts';
import { calibrate } from '../judge/calibrate.ts';
import { readProgram } from '../judge/choose.ts';
import { FairQueue } from '../judge/fair-queue.ts';
import { LocalJudge } from '../judge/local-judge.ts';
import { Machine, type Resources, requireConfinement } from '../judge/machine.ts';
import { compileProblemProgram } from '../judge/problem-program.ts';
import { type Prepared, prepare } from '../judge/rules.ts';
import { type RunOptions, runSolutions } from '../judge/run.ts';
import { listTests } from '../judge/suite/list-tests.ts';
import { type TryOptions, tryOnce } from '../judge/try-once.ts';
import { InputError } from '../model/errors.ts';
import type { GenerateEvent } from '../model/events.ts';
import type { GradeReport } from '../model/grade.ts';
import type { HardenOptions, HardenReport } from '../model/harden.ts';
import type { LanguageChanges } from '../model/language.ts';
import type { HarnessOptions, LooseFiles, Overrides, StressOptions } from '../model/options.ts';
import { type Problem, type ProblemDefinition, secretsOf } from '../model/problem.ts';
import { type GenerateReport, type Generation, REPORT_VERSION, type Report } from '../model/report.ts';
import { withRequest } from '../model/request.ts';
import type { Diagnostic, Outcome } from '../model/result.ts';
import type { StressReport } from '../model/stress.ts';
import { problemForClass, problemForSolutions } from '../problem/apart.ts';
import { definitionBeside } from '../problem/beside.ts';
import { inputWithin } from '../problem/cases.ts';
import { loadDefinition, looseDefinition, requireWritable, withCases, withOverrides } from '../problem/load-problem.ts';
import { requireDecidersUsed, requireProgramsUsed } from '../problem/programs.ts';
import { packagesFor, readLanguageChanges } from '../problem/settings.ts';
import { requireInputs } from '../problem/test-files.ts';
import { allProblemIds, findWorkspace } from '../problem/workspace.ts';
import type { PageContext } from '../report/formats.ts';
import { openSandbox } from '../sandbox/open-sandbox.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { ShrinkingOptions } from '../stress/shrink-case.ts';
import { isFolder } from '../system/files.ts';
import type { VerifyOptions } from '../verify/verify.ts';
import { overlookedPrograms, withLooseFiles } from './loose-files.ts';
import { checkOptions } from './options.ts';

export interface Call extends Overrides {
  signal?: AbortSignal;
  /** The problem's example solutions are about to be timed. */
  onMeasure?(problem: ProblemDefinition): void;
  onPrepared?(problem: Prepared<ProblemDefinition>): void;
}

/** A report, and what a page needs besides. */
export interface Reported<R> {
  report: R;
  context: PageContext;
}

type Reference = ProblemDefinition | string;

function textsOf(files: SourceFile[]): ReturnType<PageContext['sourcesOf']> {
  return files.map((file) => ({ path: file.path, text: textOf(file) }));
}

function inputsIn(problems: Problem[]): PageContext['inputOf'] {
  return (problem, caseName, mostBytes) => {
    const testCase = problems.find(({ id }) => id === problem)?.cases.find(({ name }) => name === caseName);
    return testCase && inputWithin(testCase, mostBytes);
  };
}

function contextOf(problems: ProblemDefinition[], sources: Source[]): PageContext {
  const byName = new Map(sources.map((source) => [source.name, codeOf(source)]));
  return { title: courseworkTitle({ problems }), sourcesOf: ({ solution }) => textsOf(byName.get(solution) ?? []) };
}

/**
 * Owns what calls share. A call whose signal aborts gives its results so far, where it has any. Each loads the modules
 * that only it needs, since a short `run` is mostly the command's start.
 */
export class Harness {
  readonly workspace: string;
  readonly sandbox: Sandbox;
  readonly #isUnconfined: boolean | undefined;
  readonly #resources: Resources;
  readonly #closing = new AbortController();
  readonly #calls = new Set<Promise<unknown>>();

  private constructor(sandbox: Sandbox, { workspace = '.', jobs, unconfined }: HarnessOptions) {
    this.workspace = resolve(workspace);
    this.sandbox = sandbox;
    this.#isUnconfined = unconfined;
    jobs ??= availableParallelism();
    const closing = this.#closing.signal;
    const packages = new PackageStore(sandbox, [this.workspace, resolve('.')], closing);
    this.#resources = { sandbox, jobs, slots: new FairQueue(jobs), programs: new Map(), packages, closing };
  }

  static async open(options: HarnessOptions): Promise<Harness> {
    checkOptions(options);
    if (!isFolder(options.workspace ?? '.'))
      throw new InputError(
        `The workspace ${options.workspace} is not a folder.`,
        'Give the folder that has problems/ or tiltyard.yaml.',
      );
    return new Harness(await openSandbox(options), options);
  }

  /** Aborts when the harness closes. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** What the harness's own workspace says. */
  get languages(): LanguageChanges {
    return readLanguageChanges(findWorkspace(this.workspace));
  }

  /** Lends the machine for one call. */
  async call<T>(options: Call, work: (judge: LocalJudge) => Promise<T>): Promise<T> {
    this.closing.throwIfAborted();
    checkOptions(options);
    // A call that fails must not leave its other programs running.
    const ended = new AbortController();
    const signal = AbortSignal.any([this.closing, ended.signal, ...(options.signal ? [options.signal] : [])]);
    const running = LocalJudge.use(new Machine(this.#resources, signal), (judge) =>
      work(judge).finally(() => ended.abort()),
    );
    this.#calls.add(running);
    return running.finally(() => this.#calls.delete(running));
  }

  /** Reads all that judging needs of the problem, but for its cases. */
  async prepare(reference: Reference, overrides: Overrides = {}): Promise<Prepared<ProblemDefinition>> {
    const problem = withOverrides(this.#load(reference), overrides);
    checkOptions({ ...problem.limits, comparison: problem.comparison });
    const { names, homes } = packagesFor(problem, this.workspace);
    const allowedPackages = this.#resources.packages.allow(names, homes, secretsOf(problem));
    return prepare({ ...problem, allowedPackages }, this.workspace);
  }

  /** The problem with its cases, which for one of test files takes a process to learn. */
  async withCases(judge: LocalJudge, reference: Reference, overrides: Overrides = {}): Promise<Prepared> {
    return listTests(judge, withCases(await this.prepare(reference, overrides)));
  }

  run(
    reference: Reference,
    paths: string[],
    options: Call & RunOptions & ShrinkingOptions & Pick<LooseFiles, 'checker'> & { include?: string[] },
  ): Promise<Reported<Report>> {
    return this.call(options, async (judge) => {
      const definition = withLooseFiles(problemForSolutions(reference, paths, this.workspace), {
        checker: options.checker,
      });
      const given = await this.withCases(judge, withRequest(definition, { wantedCases: options.cases ?? [] }), options);
      const shrinking = options.shrink ? await import('../stress/shrink-case.ts') : undefined;
      shrinking?.requireShrinkable(given);
      const problem = await this.#calibrated(judge, given, options);
      const sources: Source[] = [];
      for (const path of paths) sources.push(await readProgram(judge, path, problem, options.include));
      const report = await runSolutions(judge, problem, sources, options);
      // A problem that keeps solutions would keep its checker too, and one among the cases has had its note.
      const elsewhere = paths.filter((path) => !problem.solutionsFolder && resolve(path, '..') !== problem.folder);
      const verdicts = report.results.map(({ verdict }) => verdict);
      const overlooked =
        problem.kind.type === 'tests' ? [] : overlookedPrograms(problem, elsewhere, verdicts, ['checker']);
      if (overlooked.length > 0) report.notices = [...(report.notices ?? []), ...overlooked];
      for (const notice of overlooked) options.onNotice?.(notice);
      await shrinking?.shrinkFailures(judge, problem, sources, report, options);
      return { report, context: contextOf([problem], sources) };
    });
  }

  /** With no problem, the loose files are all that there is. With `savesLoose`, a problem lends only its rules. */
  stress(
    reference: Reference | null | undefined,
    path: string,
    options: Call & StressOptions & LooseFiles & { include?: string[]; save?: boolean; savesLoose?: boolean },
  ): Promise<StressReport> {
    return this.call(options, async (judge) => {
      const given = reference
        ? problemForSolutions(reference, [path], this.workspace)
        : looseDefinition(this.workspace);
      const definition = withLooseFiles(given, options);
      requireInputs(definition);
      const problem = await this.prepare(definition, options);
      const source = await readProgram(judge, path, problem, options.include);
      const store = options.savesLoose ? looseDefinition(this.workspace) : problem;
      if (options.save) requireWritable(store);
      const { stressSolution } = await import('../stress/stress.ts');
      const report = await stressSolution(judge, await this.#calibrated(judge, problem, options), source, options);
      const paths = [reference ? undefined : path, options.against, options.generator];
      const notices = overlookedPrograms(problem, paths, report.counterexample ? [report.counterexample.verdict] : []);
      if (notices.length > 0) report.notices = [...(report.notices ?? []), ...notices];
      if (options.save) await (await import('../stress/save.ts')).saveFind(judge, problem, report, store);
      return report;
    });
  }

  try(path: string, options: Call & TryOptions & { include?: string[] }): Promise<Outcome | Diagnostic[]> {
    return this.#onOwnSolution(path, options, tryOnce);
  }

  bundle(path: string, options: Call & BundleOptions & { include?: string[] }): Promise<Bundle | Diagnostic[]> {
    return this.#onOwnSolution(path, options, bundleSolution);
  }

  harden(reference: Reference, options: Call & HardenOptions & LooseFiles): Promise<HardenReport> {
    return this.call(options, async (judge) => {
      const problem = withCases(await this.prepare(withLooseFiles(this.#load(reference), options), options));
      requireHardenable(problem, options);
      const { hardenProblem } = await import('../harden/harden.ts');
      const report = await hardenProblem(judge, await this.#calibrated(judge, problem, options), options);
      const verdicts = report.escapes.map(({ counterexample }) => counterexample.verdict);
      report.notices.push(...overlookedPrograms(problem, [options.against, options.generator], verdicts));
      return report;
    });
  }

  grade(
    work: Coursework<Reference>,
    path: string,
    options: Call & GradeOptions,
  ): Promise<Reported<GradeReport> & Pick<GradedClass, 'upload'>> {
    return this.call(options, async (judge) => {
      const { gradeClass, requireGradable } = await import('../grade/grade.ts');
      const { huntEffortOf } = await import('../grade/hunt.ts');
      const { aliasesIn } = await import('../grade/roster/aliases.ts');
      if (!options.judge || huntEffortOf(options)) requireConfinement(this, this.#isUnconfined);
      const [given, starter] = [[] as Prepared[], options.starter ?? work.assignment?.starter];
      for (const problem of work.problems.map((each) => problemForClass(each, path, this.workspace)))
        given.push(
          await this.withCases(judge, withRequest(problem, { starter }), overridesFor(problem, work, options)),
        );
      requireGradable(given, options);
      for (const each of given) requireDecidersUsed(each, true);
      const problems: Prepared[] = [];
      for (const each of given) problems.push(await this.#calibrated(judge, each, options, true));
      const coursework = { ...work, problems };
      const { report, upload, listingOf } = await gradeClass(judge, coursework, path, options);
      const sourcesOf: PageContext['sourcesOf'] = (result) => textsOf(listingOf(result));
      const title = courseworkTitle(coursework);
      return {
        report,
        upload,
        context: { title, sourcesOf, inputOf: inputsIn(problems), aliasesOf: aliasesIn(options.roster) },
      };
    });
  }

  /** With no problems, all of the workspace's. */
  verify(references: Reference[], options: Call & VerifyOptions): Promise<Reported<Report>> {
    return this.call(options, async (judge) => {
      const problems: Prepared[] = [];
      for (const each of await this.#prepareAll(references, options))
        problems.push(await listTests(judge, withCases(each), { excusesReference: true }));
      const { verifyProblems } = await import('../verify/verify.ts');
      const { report, sources } = await verifyProblems(
        judge,
        problems,
        (each) => this.#calibrated(judge, each, options),
        options,
      );
      return { report, context: contextOf(problems, sources) };
    });
  }

  /** With no problems, all of the workspace's. */
  generate(
    references: Reference[],
    options: Call & { check?: boolean; onEvent?(event: GenerateEvent): void },
  ): Promise<GenerateReport> {
    return this.call(options, async (judge) => {
      const { generateCases } = await import('../generate/generate.ts');
      const problems: Generation[] = [];
      for (const problem of await this.#prepareAll(references, options)) {
        options.onPrepared?.(problem);
        const generation = await generateCases(judge, problem, options.check ?? false);
        problems.push(generation);
        options.onEvent?.({ type: 'generated', generation });
      }
      return { version: REPORT_VERSION, command: 'generate', problems };
    });
  }

  /** Aborts every call, now and to come. */
  stop(): void {
    this.#closing.abort();
  }

  /** The same, and then removes what was compiled. */
  async close(): Promise<void> {
    this.stop();
    await Promise.allSettled(this.#calls);
    await Promise.allSettled(
      Array.from(this.#resources.programs.values(), async (program) => (await program).dispose()),
    );
    this.#resources.packages.dispose();
    await this.sandbox.close?.();
  }

  #onOwnSolution<Options extends Call & { include?: string[] }, T>(
    path: string,
    options: Options,
    work: (judge: LocalJudge, problem: Prepared<ProblemDefinition>, source: Source, options: Options) => Promise<T>,
  ): Promise<T> {
    return this.call(options, async (judge) => {
      const problem = await this.prepare(definitionBeside(path), options);
      return work(judge, problem, await readProgram(judge, path, problem, options.include), options);
    });
  }

  #load(reference: Reference): ProblemDefinition {
    return typeof reference === 'string' ? loadDefinition(reference, this.workspace) : reference;
  }

  #prepareAll(references: Reference[], overrides: Overrides): Promise<Prepared<ProblemDefinition>[]> {
    const all = references.length > 0 ? references : allProblemIds(this.workspace);
    const definitions = all.map((each) => this.#load(each));
    for (const each of definitions) requireProgramsUsed(each);
    return Promise.all(definitions.map((each) => this.prepare(each, overrides)));
  }

  async #calibrated<P extends Prepared<ProblemDefinition>>(
    judge: LocalJudge,
    given: P,
    call: Call,
    isForMarks = false,
  ): Promise<P> {
    // A broken driver is the problem's fault, and stops the call before any solution is blamed.
    if (given.caller && 'driver' in given.caller)
      await compileProblemProgram(judge.machine, given.caller.driver, given);
    const problem = await calibrate(judge, given, () => call.onMeasure?.(given), isForMarks);
    call.onPrepared?.(problem);
    return problem;
  }
}
