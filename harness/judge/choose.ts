import pMap from 'p-map';
import { calledEntries } from '../compile/calling/entries.ts';
import { withIncluded } from '../compile/included.ts';
import { hasEntryName, isTestByName } from '../compile/project/clutter.ts';
import { readSolution } from '../compile/project/from-disk.ts';
import type { Project } from '../compile/project/project.ts';
import { ambiguity, MOST_TRIED, Shortlist } from '../compile/project/shortlist.ts';
import { codeOf, extensionOf, type Source, type SourceFile } from '../compile/source.ts';
import { languagesWith, placeSubmission } from '../course/submission.ts';
import { InputError } from '../model/errors.ts';
import { groupOf, SAMPLE_GROUP } from '../model/group.ts';
import { hasCases, type ProblemDefinition } from '../model/problem.ts';
import { byName, listed } from '../model/text.ts';
import { withCasesIfAny } from '../problem/load-problem.ts';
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

/** They are public, so letting them decide gives nothing away. */
function samplesOf(given: Prepared<ProblemDefinition>): Pick<ProblemTask, 'problem' | 'cases'> | undefined {
  const problem = withCasesIfAny(given);
  if (!hasCases(problem)) return undefined;
  const cases = problem.cases.filter(({ name }) => groupOf(name) === SAMPLE_GROUP);
  return cases.length > 0 ? { problem, cases } : undefined;
}

type Trial = 'passes all' | 'passes some' | 'passes none' | 'unjudged' | 'too large';

interface Round {
  passing: SourceFile[];
  unjudged: SourceFile[];
}

const pathsOf = (files: SourceFile[]): string => listed(files.map(({ path }) => path));
const unjudgedNote = (files: SourceFile[]): string =>
  `A judge error kept ${pathsOf(files)} from being tried on the samples.`;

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
    const { lacks, problem } = this.#options;
    // Where the solution is called, it says nothing that a file reads no input.
    const called = problem.caller ? await calledEntries(this.#list, problem.caller, this.#judge.signal) : [];
    const entries = await this.#distinct(called.length > 0 ? called : this.#list.entries);
    const [first] = entries as [SourceFile];
    if (entries.length === 1 && !lacks) return called.length > 0 ? this.#chosen(first) : this.#unlessInDoubt(first);
    const notes = lacks ? [`It has no ${lacks}.`] : [];
    const all = entries.length > 1 && called.length === 0 ? [...entries, ...(await this.#list.outnamed())] : entries;
    if (entries.length > MOST_TRIED)
      return this.#undecided(all, [...notes, `More than ${MOST_TRIED} programs are not tried on the samples.`]);
    if (!this.#samples) {
      // A script that only tries out another has no input of its own to read.
      const outer = lacks || problem.caller ? undefined : await this.#list.outermost(entries);
      if (!outer || !this.#list.survey.mayRead(outer)) return this.#undecided(all, notes);
      const parts = entries.filter((entry) => entry !== outer);
      return this.#chosen(outer, `${outer.path} was chosen because it imports ${pathsOf(parts)}.`);
    }
    const round = await this.#tryAll(entries);
    const isOpen = round.passing.length + round.unjudged.length === 0 && all.length > entries.length;
    return isOpen ? this.#amongOutnamed(entries, all, notes) : this.#bySamples(entries, round, notes);
  }

  /** None of the likeliest entries passes, so those that lost only for their names get their turn. */
  async #amongOutnamed(entries: SourceFile[], all: SourceFile[], notes: string[]): Promise<Choice> {
    const others = all.slice(entries.length);
    if (others.length > MOST_TRIED)
      return this.#undecided(all, [...notes, `None of ${pathsOf(entries)} passes the samples.`]);
    return this.#bySamples(all, await this.#tryAll(others), notes);
  }

  async #bySamples(tried: SourceFile[], { passing, unjudged }: Round, notes: string[]): Promise<Choice> {
    // A script that only starts another is no second program.
    const winner = await this.#list.outermost(passing);
    const among = tried.length > 1 ? `, of ${pathsOf(tried)}` : '';
    if (winner)
      return this.#chosen(winner, ...notes, `${winner.path} was chosen because it passes the samples${among}.`);
    const finding = `The samples do not decide: ${passing.length || 'none'} of the possible programs pass them.`;
    return this.#undecided(tried, [...notes, unjudged.length > 0 ? unjudgedNote(unjudged) : finding]);
  }

  /** The likeliest entry may be an editor's "Hello world", or another exercise. Its zero would not be earned. */
  async #unlessInDoubt(entry: SourceFile): Promise<Choice> {
    const list = this.#list;
    const all = await list.rivals();
    if (all.length === 0)
      return (await list.isOnlyATest(entry))
        ? this.#undecided(
            [entry],
            [`${entry.path} is a test. The program is missing, or in a language that is not run here.`],
          )
        : this.#chosen(entry);
    const isInert = !(await list.mayRead(entry));
    const parts = await list.survey.reach([entry]);
    const rivals = all
      .filter(({ isUnlikely }) => !isUnlikely || !list.isDeclared || (isInert && this.#samples))
      .map(({ file }) => file);
    if (rivals.length === 0) return this.#chosen(entry);
    const strangers = all.filter(({ file, isUnlikely }) => !isUnlikely && !parts.has(file)).map(({ file }) => file);
    const asItIs = (): Promise<Choice> =>
      this.#chosen(entry, ...(strangers.length > 0 ? [`${entry.path} was graded, not ${pathsOf(strangers)}.`] : []));
    const inert = `${entry.path} does not read the input.`;
    if (!this.#samples) {
      if (isInert) return this.#undecided([entry, ...rivals], [inert]);
      const users = await this.#possibleUsersOf(entry, rivals);
      if (users.length === 0) return asItIs();
      return this.#undecided([entry, ...users], [`${entry.path} may be only a helper of ${pathsOf(users)}.`]);
    }

    const trial = await this.#trial(entry);
    if (trial === 'unjudged' && isInert) return this.#undecided([entry, ...rivals], [unjudgedNote([entry])]);
    if (trial !== 'passes none') return asItIs();
    const { passing, unjudged } = await this.#tryAll(await this.#distinct(rivals));
    if (passing.length === 0) {
      if (unjudged.length > 0) return this.#undecided([entry, ...unjudged], [unjudgedNote(unjudged)]);
      // The real program may have a bug, and still be worth some points.
      return isInert && strangers.length > 0 ? this.#undecided([entry, ...strangers], [inert]) : asItIs();
    }
    const winner = await this.#list.outermost(passing);
    const finding = `${entry.path} passes no sample, and ${pathsOf(passing)} passes them all`;
    const isMeant =
      winner &&
      (isInert ||
        (hasEntryName(winner.key) && !hasEntryName(entry.key) && strangers.includes(winner)) ||
        (await list.survey.reach([winner])).has(entry) ||
        (parts.has(winner) && !list.isDeclared));
    return isMeant
      ? this.#chosen(winner, `${finding}, so that was graded.`)
      : this.#undecided([entry, ...passing], [`${finding}.`]);
  }

  /** A solution may import a test framework too. Then what it imports is a helper, unless that guards its own start. */
  async #possibleUsersOf(entry: SourceFile, rivals: SourceFile[]): Promise<SourceFile[]> {
    const { survey, isDeclared } = this.#list;
    if (isDeclared || (await survey.outlineOf(entry)).hasMain) return [];
    const users = [];
    for (const rival of rivals)
      if (!isTestByName(rival.key) && (await survey.reach([rival])).has(entry)) users.push(rival);
    return users;
  }

  get #samples(): ReturnType<typeof samplesOf> {
    return samplesOf(this.#options.problem);
  }

  async #trial(entry: SourceFile): Promise<Trial> {
    const { typecheck, secrets } = this.#options;
    const samples = this.#samples;
    if (!samples || entry.isTooLarge) return 'too large';
    const [result] = await judgeSolutions(this.#judge, [await this.#list.sourceOf(entry)], {
      ...samples,
      typecheck,
      secrets,
    });
    this.#judge.signal.throwIfAborted();
    if (!result || result.verdict === 'JE' || result.cases.some(({ verdict }) => verdict === 'JE')) return 'unjudged';
    const passed = result.cases.filter(({ verdict }) => verdict === 'AC').length;
    return passed === samples.cases.length ? 'passes all' : passed === 0 ? 'passes none' : 'passes some';
  }

  async #tryAll(entries: SourceFile[]): Promise<Round> {
    const trials = await pMap(entries, (entry) => this.#trial(entry), { concurrency: this.#judge.concurrencyFor(1) });
    const those = (trial: Trial): SourceFile[] => entries.filter((_, index) => trials[index] === trial);
    return { passing: those('passes all'), unjudged: those('unjudged') };
  }

  /** Copies of one program are one, and so are files that the problem's own driver starts alike. */
  async #distinct(entries: SourceFile[]): Promise<SourceFile[]> {
    if (entries.length === 1 || entries.length > MOST_TRIED || entries.some(({ isTooLarge }) => isTooLarge))
      return entries;
    const { survey } = this.#list;
    const byContent = new Map<string, SourceFile>();
    for (const entry of entries.toSorted((left, right) => left.key.length - right.key.length)) {
      const source = withIncluded(await this.#list.sourceOf(entry), this.#options.problem);
      // Where no file shows a main function, all are linked together, whichever comes first.
      const isOnlyAPart = survey.languages.of(entry.key)?.needsMain && !(await survey.outlineOf(entry)).hasMain;
      const digest = digestOf([
        isOnlyAPart ? '' : source.files[0].raw,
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
  const { suite, languages: changes } = options.problem;
  const languages = languagesWith(changes, [suite]);
  if (suite) return placeSubmission(suite, project, languages, judge.signal);
  return new Chooser(judge, await Shortlist.of(project, languages, judge.signal), options).choose();
}

/** The same for a solution on disk, where the user is at hand to settle a doubt. */
export async function readProgram(
  judge: Judge,
  path: string,
  problem: Prepared<ProblemDefinition>,
  include?: string[],
): Promise<Source> {
  const languages = languagesWith(problem.languages, [problem.suite]);
  const project = await readSolution(path, problem, { languages, include, signal: judge.signal });
  const choice = await chooseProgram(judge, project, { problem });
  if (choice.source) return choice.source;
  if (choice.candidates.length === 0)
    throw new InputError(
      `${project.name} holds no solution. ${choice.notes.join(' ')}`,
      'Name each file as it is imported, and give their folder.',
    );
  const { message, fix } = ambiguity(project.name, choice.candidates);
  throw new InputError([message, ...choice.notes].join(' '), fix);
}
