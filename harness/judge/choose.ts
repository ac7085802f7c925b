import pMap from 'p-map';
import { withIncluded } from '../compile/included.ts';
import { Languages } from '../compile/languages/table.ts';
import { readSolution } from '../compile/project/from-disk.ts';
import type { Project } from '../compile/project/project.ts';
import { ambiguity, MOST_TRIED, Shortlist } from '../compile/project/shortlist.ts';
import { codeOf, extensionOf, type Source, type SourceFile } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { groupOf, hasCases, type ProblemDefinition, SAMPLE_GROUP } from '../model/problem.ts';
import { byName, listed } from '../model/text.ts';
import { withCases } from '../problem/load-problem.ts';
import { digestOf } from '../system/files.ts';
import type { Judge, Task } from './judge.ts';
import { judgeSolutions, type ProblemTask } from './judge-solutions.ts';
import type { Prepared } from './rules.ts';

/** The program, or the paths of the files that could each start it. */
export type Choice =
  { source: Source; candidates?: undefined } | { source?: undefined; candidates: string[]; notes: string[] };

export interface Choosing extends Pick<Task, 'typecheck' | 'secrets'> {
  problem: Prepared<ProblemDefinition>;
  /** The entry that the teacher asked for, which this project lacks. */
  lacks?: string;
}

/** They are public, so letting them decide gives nothing away. A problem that is only stressed may have no cases. */
function samplesOf(given: Prepared<ProblemDefinition>): Pick<ProblemTask, 'problem' | 'cases'> | undefined {
  try {
    const problem = hasCases(given) ? given : withCases(given);
    const cases = problem.cases.filter(({ name }) => groupOf(name) === SAMPLE_GROUP);
    return cases.length > 0 ? { problem, cases } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

class Chooser {
  readonly #judge: Judge;
  readonly #list: Shortlist;
  readonly #options: Choosing;

  constructor(judge: Judge, list: Shortlist, options: Choosing) {
    this.#judge = judge;
    this.#list = list;
    this.#options = options;
  }

  async choose(): Promise<Choice> {
    const entries = await this.#distinct(this.#list.entries);
    const [first] = entries as [SourceFile];
    const { lacks } = this.#options;
    if (entries.length === 1 && !lacks) return this.#unlessInDoubt(first);
    const notes = lacks ? [`It has no ${lacks}.`] : [];
    if (entries.length > MOST_TRIED || !samplesOf(this.#options.problem)) return this.#undecided(entries, notes);
    const passing = await this.#passingAmong(entries);
    // A script that only starts another is no second program.
    const winner = await this.#outermost(passing);
    if (winner)
      return this.#chosen(
        winner,
        ...notes,
        `${winner.path} was chosen because it passes the samples${entries.length > 1 ? `, of ${listed(entries.map(({ path }) => path))}` : ''}.`,
      );
    return this.#undecided(entries, [
      ...notes,
      `The samples do not decide: ${passing.length || 'none'} of the possible programs pass them.`,
    ]);
  }

  /** The likeliest entry may be an editor's "Hello world", or another exercise. Its zero would not be earned. */
  async #unlessInDoubt(entry: SourceFile): Promise<Choice> {
    const list = this.#list;
    const all = await list.rivals();
    if (all.length === 0) return this.#chosen(entry);
    const isInert = !(await list.mayRead(entry));
    const parts = await list.survey.reach([entry]);
    const hasSamples = samplesOf(this.#options.problem) !== undefined;
    const rivals = all
      .filter(({ isTest }) => !isTest || !list.isDeclared || (isInert && hasSamples))
      .map(({ file }) => file);
    const strangers = all.filter(({ file, isTest }) => !isTest && !parts.has(file)).map(({ file }) => file.path);
    const notes = strangers.length > 0 ? [`${entry.path} was graded, not ${listed(strangers)}.`] : [];
    if (rivals.length === 0) return this.#chosen(entry);
    if (!hasSamples)
      return isInert
        ? this.#undecided([entry, ...rivals], [`${entry.path} does not read the input.`])
        : this.#chosen(entry, ...notes);
    const passing =
      (await this.#trial(entry)) === 'fails' ? await this.#passingAmong(await this.#distinct(rivals)) : [];
    if (passing.length === 0) return this.#chosen(entry, ...notes);
    const winner = await this.#outermost(passing);
    const finding = `${entry.path} passes no sample, and ${listed(passing.map(({ path }) => path))} passes them all`;
    const isSameProgram =
      winner && ((await list.survey.reach([winner])).has(entry) || (parts.has(winner) && !list.isDeclared));
    return winner && (isInert || isSameProgram)
      ? this.#chosen(winner, `${finding}, so that was graded.`)
      : this.#undecided([entry, ...passing], [`${finding}.`]);
  }

  async #trial(entry: SourceFile): Promise<'passes' | 'fails' | 'neither'> {
    const { typecheck, secrets, problem } = this.#options;
    const samples = samplesOf(problem);
    if (!samples || entry.isTooLarge) return 'neither';
    const [result] = await judgeSolutions(this.#judge, [await this.#list.sourceOf(entry)], {
      ...samples,
      typecheck,
      secrets,
    });
    this.#judge.signal.throwIfAborted();
    if (!result || result.verdict === 'JE') return 'neither';
    const passed = result.cases.filter(({ verdict }) => verdict === 'AC').length;
    return passed === samples.cases.length ? 'passes' : passed === 0 ? 'fails' : 'neither';
  }

  async #passingAmong(entries: SourceFile[]): Promise<SourceFile[]> {
    const trials = await pMap(entries, (entry) => this.#trial(entry), { concurrency: this.#judge.concurrencyFor(1) });
    return entries.filter((_, index) => trials[index] === 'passes');
  }

  /** The one that imports all the others, if there is one. */
  async #outermost(entries: SourceFile[]): Promise<SourceFile | undefined> {
    for (const entry of entries) {
      const parts = await this.#list.survey.reach([entry]);
      if (entries.every((other) => parts.has(other))) return entry;
    }
    return undefined;
  }

  /** Copies of one program are one, and so are files that the problem's own driver starts alike. */
  async #distinct(entries: SourceFile[]): Promise<SourceFile[]> {
    if (entries.length === 1 || entries.length > MOST_TRIED || entries.some(({ isTooLarge }) => isTooLarge))
      return entries;
    const byContent = new Map<string, SourceFile>();
    for (const entry of entries.toSorted((left, right) => left.key.length - right.key.length)) {
      const source = withIncluded(await this.#list.sourceOf(entry), this.#options.problem);
      const digest = digestOf([
        source.files[0].raw,
        extensionOf(entry.key),
        codeOf(source)
          .map(({ raw }) => raw)
          .sort(),
      ]);
      if (!byContent.has(digest)) byContent.set(digest, entry);
    }
    return [...byContent.values()];
  }

  async #chosen(entry: SourceFile, ...notes: string[]): Promise<Choice> {
    return { source: { ...(await this.#list.sourceOf(entry)), notes } };
  }

  #undecided(entries: SourceFile[], notes: string[]): Choice {
    return { candidates: entries.map(({ path }) => path).sort(byName), notes };
  }
}

/** Which of a project's files are the program. The project has to hold some code. */
export async function chooseProgram(judge: Judge, project: Project, options: Choosing): Promise<Choice> {
  const list = await Shortlist.of(project, new Languages(options.problem.languages), judge.signal);
  return new Chooser(judge, list, options).choose();
}

/** The same for a solution on disk, where the user is at hand to settle a doubt. */
export async function readProgram(
  judge: Judge,
  path: string,
  problem: Prepared<ProblemDefinition>,
  include?: string[],
): Promise<Source> {
  const project = await readSolution(path, problem, include, judge.signal);
  const choice = await chooseProgram(judge, project, { problem });
  if (choice.source) return choice.source;
  const { message, fix } = ambiguity(project.name, choice.candidates);
  throw new InputError([message, ...choice.notes].join(' '), fix);
}
