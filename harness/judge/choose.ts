// Which program a project holds: what is declared, then the preferences, then the samples, and otherwise ask.
import pMap from 'p-map';
import { withIncluded } from '../compile/included.ts';
import { codeOf, extensionOf, type Source, type SourceFile } from '../compile/source.ts';
import { placeOwnTests } from '../course/own-tests.ts';
import { languagesWith, placeSubmission } from '../course/submission.ts';
import { filterAsync, memo } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { byName, listed } from '../model/text.ts';
import { readSolution } from '../project/from-disk.ts';
import type { Project } from '../project/project.ts';
import {
  doubtAbout,
  looksLikeProgram,
  otherProgramsIn,
  type Shortlist,
  shortlistOf,
  UNMARKED,
} from '../project/shortlist.ts';
import { sourceOf, TooLarge, unclearEntryError } from '../project/source-of.ts';
import { digestOf } from '../system/files.ts';
import { withDataChosen } from './choose-data.ts';
import type { Judge, Task } from './judge.ts';
import type { Prepared } from './rules.ts';
import { Samples } from './samples.ts';

/** The program, or the paths of the files that could each start it. */
export type Choice =
  { source: Source; candidates?: undefined } | { source?: undefined; candidates: string[]; notes: string[] };

export interface ChoiceOptions extends Pick<Task, 'typecheck' | 'secrets'> {
  problem: Prepared<ProblemDefinition>;
  /** The entry that the teacher asked for, which this project does not have. */
  missingEntry?: string;
}

/** Each try costs a compile. */
const MOST_TRIED = 12;

interface Trial {
  /** Those that pass every sample. */
  passing: SourceFile[];
  /** Why some could not be tried, so that they might have passed. */
  obstacle?: string;
}

const pathsOf = (files: SourceFile[]): string => listed(files.map(({ path }) => path));

function ask(entries: SourceFile[], ...notes: string[]): Choice {
  return { candidates: entries.map(({ path }) => path).sort(byName), notes };
}

class Chooser {
  readonly #list: Shortlist;
  readonly #samples: Samples;
  readonly #options: ChoiceOptions;
  readonly #sources = new Map<SourceFile, Promise<Source>>();
  readonly #counts = new Map<SourceFile, Promise<number | undefined>>();

  constructor(list: Shortlist, samples: Samples, options: ChoiceOptions) {
    this.#list = list;
    this.#samples = samples;
    this.#options = options;
  }

  async choose(): Promise<Choice> {
    const { missingEntry } = this.#options;
    const preferred = await this.#withoutCopies(this.#list.preferred);
    const others = await otherProgramsIn(this.#list);
    if (missingEntry) return this.#bySamples(preferred, others, `It has no ${missingEntry}.`);
    if (preferred.length > 1) return this.#bySamples(preferred, others);
    const [only] = preferred as [SourceFile];
    const doubt = await doubtAbout(this.#list, only, others);
    if (doubt && (await this.#countPassedBy(only)) !== this.#samples.count)
      return this.#bySamples(preferred, others, doubt);
    return this.#unlessOutdone(only, others);
  }

  /** The preferred file stands, unless it passes no sample and another program passes them all. */
  async #unlessOutdone(entry: SourceFile, others: SourceFile[]): Promise<Choice> {
    if (others.length > 0 && (await this.#countPassedBy(entry)) === 0) {
      const { passing, obstacle } = await this.#try(others);
      if (passing.length > 0)
        return ask([entry, ...passing], `${entry.path} passes no sample, and ${pathsOf(passing)} passes them all.`);
      if (obstacle) return ask([entry, ...others], obstacle);
    }
    const unmarked = others.filter((file) => this.#list.reasons.get(file) === UNMARKED);
    return this.#take(entry, unmarked.length > 0 ? [`${entry.path} was graded, not ${pathsOf(unmarked)}.`] : []);
  }

  /** The one that passes all the samples. Another program stands in only where no preferred file looks like one. */
  async #bySamples(preferred: SourceFile[], others: SourceFile[], ...doubts: string[]): Promise<Choice> {
    const all = [...preferred, ...others];
    if (this.#samples.count === 0) return ask(all, ...doubts);
    let trial = await this.#try(preferred);
    const programs = await filterAsync(preferred, (file) => looksLikeProgram(this.#list, file));
    if (trial.passing.length === 0 && !trial.obstacle && programs.length === 0) trial = await this.#try(others);
    // A script that only starts another is no second program.
    const winner = await this.#list.graph.outermost(trial.passing);
    const finding = `The samples do not decide: ${trial.passing.length || 'none'} of those tried pass them.`;
    if (!winner) return ask(all, ...doubts, trial.obstacle ?? finding);
    const among = all.length > 1 ? `, of ${pathsOf(all)}` : '';
    return this.#take(winner, [...doubts, `${winner.path} was chosen because it passes the samples${among}.`]);
  }

  async #try(entries: SourceFile[]): Promise<Trial> {
    if (entries.length > MOST_TRIED)
      return { passing: [], obstacle: `More than ${MOST_TRIED} programs are not tried on the samples.` };
    const tried = await this.#withoutCopies(entries);
    const counts = await pMap(tried, (entry) => this.#countPassedBy(entry).catch(unlessTooLarge), {
      concurrency: this.#samples.concurrency,
    });
    const unjudged = tried.filter((_, index) => counts[index] === undefined);
    return {
      passing: tried.filter((_, index) => counts[index] === this.#samples.count),
      obstacle:
        unjudged.length > 0
          ? `${pathsOf(unjudged)} could not be tried on the samples, for a judge error or a file that is too large.`
          : undefined,
    };
  }

  /** Copies of one program are one, and so are files that the problem's own driver starts alike. */
  async #withoutCopies(entries: SourceFile[]): Promise<SourceFile[]> {
    if (entries.length === 1 || entries.length > MOST_TRIED) return entries;
    const byContent = new Map<string, SourceFile>();
    for (const entry of entries.toSorted((left, right) => left.key.length - right.key.length)) {
      const digest = (await this.#digestOf(entry).catch(unlessTooLarge)) ?? entry.key;
      if (!byContent.has(digest)) byContent.set(digest, entry);
    }
    return [...byContent.values()];
  }

  async #digestOf(entry: SourceFile): Promise<string> {
    const source = withIncluded(await sourceOf(this.#list, entry), this.#options.problem);
    // Where no file can start, all are linked together, whichever comes first.
    const start = (await this.#list.signs.canStart(entry)) ? source.files[0].raw : '';
    const code = codeOf(source).map(({ raw }) => raw);
    return digestOf([start, extensionOf(entry.key), code.sort()]);
  }

  #countPassedBy(entry: SourceFile): Promise<number | undefined> {
    return memo(this.#counts, entry, async () => this.#samples.countPassedBy(await this.#sourceOf(entry)));
  }

  #sourceOf(entry: SourceFile): Promise<Source> {
    return memo(this.#sources, entry, async () => withDataChosen(await sourceOf(this.#list, entry), this.#samples));
  }

  async #take(entry: SourceFile, notes: string[]): Promise<Choice> {
    return { source: { ...(await this.#sourceOf(entry)), notes } };
  }
}

/** That is an error only in the program that is chosen. */
function unlessTooLarge(error: unknown): undefined {
  if (!(error instanceof TooLarge)) throw error;
}

/** Which of a project's files are the program. The project has to hold some code. */
export async function chooseProgram(judge: Judge, project: Project, options: ChoiceOptions): Promise<Choice> {
  const { suite, caller, languages: changes } = options.problem;
  const languages = languagesWith(changes, [suite]);
  if (suite?.versions) return placeOwnTests(suite, suite.versions, project);
  if (suite) return placeSubmission(suite, project, languages, judge.signal);
  const list = await shortlistOf(project, languages, { caller, signal: judge.signal });
  return new Chooser(list, new Samples(judge, options), options).choose();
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
      'ambiguous',
      `${project.name} holds no solution. ${choice.notes.join(' ')}`,
      'Name each file as it is imported, and give their folder.',
    );
  throw unclearEntryError(project.name, choice.candidates, choice.notes);
}
