import { InputError } from '../../model/errors.ts';
import { listed } from '../../model/text.ts';
import type { Language } from '../language.ts';
import { isSourceOfGenerated, isToolFile, mayBeGenerated } from '../languages/file-facts.ts';
import type { Languages } from '../languages/table.ts';
import { MAX_FILE_MIB, type Source, type SourceFile, stemOf, textOf } from '../source.ts';
import { hasEntryName, isBuildOutput, isCaseFile, isTestByName } from './clutter.ts';
import { isEligible, type Project } from './project.ts';
import { Survey } from './survey.ts';

const TEST = 'a test';
const BUILT = 'build output';
const TOOLING = "a tool's file";
const IMPORTED = 'imported';
const OUTNAMED = 'another file is named as the entry';

const isEmpty = (file: SourceFile): boolean => !file.isTooLarge && textOf(file).trim() === '';

/** A program that lost to the entry, and could read an input. */
export interface Rival {
  file: SourceFile;
  /** It lost for looking like a test or like build output. */
  isUnlikely: boolean;
}

export class TooLarge extends InputError {}

/** Each try costs a compile. */
export const MOST_TRIED = 12;

/** Those that no other leads to; of a circle, the first. Two passes, since one that started a walk may be led to later. */
async function rootsAmong(survey: Survey, files: SourceFile[]): Promise<SourceFile[]> {
  const walk = async (order: SourceFile[]): Promise<SourceFile[]> => {
    const [seen, starts] = [new Map<SourceFile, boolean>(), [] as SourceFile[]];
    for (const file of order) {
      if (seen.has(file)) continue;
      starts.push(file);
      await survey.reach([file], seen);
    }
    return starts;
  };
  const rankOf = (file: SourceFile): number => (hasEntryName(file.key) ? 0 : 2) + Number(!survey.mayRead(file));
  return walk((await walk(files.toSorted((left, right) => rankOf(left) - rankOf(right)))).reverse());
}

/** The one way to find a project's entry, as far as reading can. The samples settle the rest. */
export class Shortlist {
  readonly project: Project;
  readonly survey: Survey;
  /** The likeliest entries. None if there is no code. */
  entries: SourceFile[];
  /** The entry is what it is by its name or by the project's own word. */
  isDeclared = false;
  readonly #reasons = new Map<SourceFile, string>();
  /** Dropped for having no main function. They may still be linked in. */
  #mainless = new Set<SourceFile>();

  private constructor(project: Project, survey: Survey) {
    this.project = project;
    this.survey = survey;
    this.entries = survey.files.filter((file) => isEligible(project, file) && survey.languages.isRunnable(file.key));
  }

  static async of(project: Project, languages: Languages, signal?: AbortSignal): Promise<Shortlist> {
    const list = new Shortlist(project, new Survey(project.files, languages, signal));
    await list.#narrow();
    return list;
  }

  /** Programs that lost only for their names. That counts for little where several files have a usual one. */
  async outnamed(): Promise<SourceFile[]> {
    const files: SourceFile[] = [];
    for (const [file, reason] of this.#reasons) if (reason === OUTNAMED && (await this.mayRead(file))) files.push(file);
    return files;
  }

  /** It tests a program and is none itself. */
  async isOnlyATest(file: SourceFile): Promise<boolean> {
    if (this.project.named || !isTestByName(this.#within(file))) return false;
    const { hasMain, isTest } = await this.survey.outlineOf(file);
    const cannotStart = this.survey.languages.of(file.key)?.needsMain && !hasMain;
    return cannotStart || (isTest && !(await this.mayRead(file)));
  }

  async rivals(): Promise<Rival[]> {
    const rivals: Rival[] = [];
    for (const [file, reason] of this.project.named ? [] : this.#reasons) {
      if (reason === TOOLING || this.#mainless.has(file)) continue;
      if (reason === IMPORTED && !this.survey.mayRead(file)) continue;
      if (reason === BUILT && mayBeGenerated(file.key)) continue;
      if (await this.mayRead(file)) rivals.push({ file, isUnlikely: reason === TEST || reason === BUILT });
      if (rivals.length === MOST_TRIED) break;
    }
    return rivals;
  }

  async mayRead(entry: SourceFile): Promise<boolean> {
    for (const file of (await this.survey.reach([entry])).keys()) if (this.survey.mayRead(file)) return true;
    // A file that is linked in may do the reading.
    const language = this.survey.languages.of(entry.key);
    return [...this.#mainless].some(
      (file) => this.survey.languages.of(file.key) === language && this.survey.mayRead(file),
    );
  }

  /** The one that imports all the others, if there is one. */
  async outermost(entries: SourceFile[]): Promise<SourceFile | undefined> {
    for (const entry of entries) {
      const parts = await this.survey.reach([entry]);
      if (entries.every((other) => parts.has(other))) return entry;
    }
    return undefined;
  }

  /** The program that starts in this file, with each other file's role in it. */
  async sourceOf(entry: SourceFile): Promise<Source> {
    const { survey, project } = this;
    const language = survey.languages.of(entry.key) as Language;
    const reached = await survey.reach([entry]);
    const helpers = new Set<SourceFile>();
    // A language that we know fetches one of these later, if the program turns out to need it.
    const heldBack = language.isUnparsed ? [] : [BUILT, TOOLING];
    for (const file of language.linksFiles ? survey.files.slice() : []) {
      const isUnit =
        survey.languages.of(file.key) === language &&
        !reached.has(file) &&
        !project.reserved?.includes(file.key) &&
        !heldBack.includes(this.#reasons.get(file) ?? '');
      const { hasMain, isTest } = isUnit ? await survey.outlineOf(file) : { hasMain: true, isTest: false };
      if (!hasMain && !isTest) helpers.add(file);
    }
    for (const helper of helpers)
      await survey.reach(
        (await survey.edgesOf(helper)).map(({ to }) => to),
        reached,
        language,
      );
    const used = new Set([...reached.keys(), ...helpers].map(({ path }) => path));
    const tooLarge = [...reached.keys()].find(({ isTooLarge }) => isTooLarge);
    if (tooLarge) throw new TooLarge(`${tooLarge.path} is larger than ${MAX_FILE_MIB} MiB.`, 'Make it smaller.');

    const skipped = [...project.skipped];
    const others = survey.files.flatMap((file): SourceFile[] => {
      if (reached.has(file)) return [];
      if (helpers.has(file)) return [{ ...file, role: 'helper' }];
      const { key, path, raw, isTooLarge } = file;
      if (isCaseFile(key) && !survey.languages.isCode(key)) return [];
      if (!survey.languages.isCode(key) && !survey.languages.isConfig(key)) return [{ ...file, role: 'data' }];
      const isWorthAWord =
        !project.isQuiet &&
        (project.eligible?.includes(key) ?? true) &&
        survey.languages.isRunnable(key) &&
        !used.has(path) &&
        (isTooLarge || raw.trim() !== '');
      const known = this.#reasons.get(file);
      const reason = isWorthAWord ? (!known || known === IMPORTED ? 'not used by the program' : known) : undefined;
      if (isTooLarge && reason) skipped.push({ path, reason: `over ${MAX_FILE_MIB} MiB` });
      return isTooLarge ? [] : [{ ...file, role: 'spare', reason }];
    });
    const imported = [...reached]
      .slice(1)
      .map(([file, isCertain]) => ({ ...file, role: language.roleOfImport(isCertain) }));
    return { name: project.name, files: [entry, ...imported, ...others], skipped };
  }

  /** The names of the folders above the project say nothing about a file. */
  #within({ key }: SourceFile): string {
    return key.slice(this.project.home?.length);
  }

  /** Gives what it dropped. A step that would leave nothing is skipped. */
  async #drop(reason: string, isUnlikely: (file: SourceFile) => boolean | Promise<boolean>): Promise<Set<SourceFile>> {
    const dropped = new Set<SourceFile>();
    for (const file of this.entries.length > 1 ? this.entries : []) if (await isUnlikely(file)) dropped.add(file);
    if (dropped.size === this.entries.length) dropped.clear();
    for (const file of dropped) this.#reasons.set(file, reason);
    this.entries = this.entries.filter((file) => !dropped.has(file));
    return dropped;
  }

  async #narrow(): Promise<void> {
    const { survey, project } = this;
    const { languages } = survey;
    const isNamed = ({ key }: SourceFile): boolean => project.named?.includes(key) ?? false;
    const isNamedAsTest = (file: SourceFile): boolean => isTestByName(this.#within(file));
    const typed = new Set(
      this.entries
        .filter((file) => isSourceOfGenerated(file.key) && !isToolFile(file.key) && !isEmpty(file))
        .map(({ key }) => stemOf(key)),
    );
    await this.#drop(BUILT, (file) => !isNamed(file) && mayBeGenerated(file.key) && typed.has(stemOf(file.key)));
    await this.#drop(TOOLING, (file) => !isNamed(file) && isToolFile(file.key));
    // Builds make JavaScript. Other source in such a folder was written there, if nothing else could read an input.
    const isBuilt = (file: SourceFile): boolean => isBuildOutput(this.#within(file));
    const hasProgram =
      this.entries.some(isBuilt) && this.entries.some((file) => !isBuilt(file) && survey.mayRead(file));
    const wasWritten = (file: SourceFile): boolean => !hasProgram && !mayBeGenerated(file.key) && survey.mayRead(file);
    await this.#drop(BUILT, (file) => !isNamed(file) && isBuilt(file) && !wasWritten(file));
    await this.#drop('not the entry that was asked for', (file) => !isNamed(file));
    this.#mainless = await this.#drop(
      'has no main function',
      async (file) => !!languages.of(file.key)?.needsMain && !(await survey.outlineOf(file)).hasMain,
    );
    for (const file of this.#mainless) if (isNamedAsTest(file)) this.#reasons.set(file, TEST);
    const declared = languages.all.flatMap((language) => language.declaredEntries?.(survey.files) ?? []);
    const start = declared
      .map((key) => this.entries.find((file) => file.key === key && !isNamedAsTest(file)))
      .find(Boolean);
    await this.#drop(TEST, isNamedAsTest);
    await this.#drop(
      TEST,
      async (file) => (await survey.outlineOf(file)).isTest && !hasEntryName(file.key) && file !== start,
    );
    await this.#drop('empty', isEmpty);
    const roots = this.entries.length > 1 ? await rootsAmong(survey, this.entries) : [];
    // A module that guards its own reading of the input is a program too.
    const startsAlone = async (file: SourceFile): Promise<boolean> =>
      (await survey.outlineOf(file)).hasMain && survey.mayRead(file);
    await this.#drop(IMPORTED, async (file) => !roots.includes(file) && !(await startsAlone(file)));
    if (project.named) return;
    // package.json is for npm, and may start a server or a demo. So it does not beat a program with a usual name.
    const isUsual = async (file: SourceFile): Promise<boolean> => hasEntryName(file.key) && (await this.mayRead(file));
    if (start && this.entries.includes(start))
      await this.#drop('package.json names another entry', async (file) => file !== start && !(await isUsual(file)));
    await this.#drop(OUTNAMED, (file) => file !== start && !hasEntryName(file.key));
    this.isDeclared = this.entries.every((file) => file === start || hasEntryName(file.key));
  }
}

export function ambiguity(name: string, paths: string[]): InputError {
  return new InputError(
    `${name} has several possible entry files: ${listed(paths, 10)}.`,
    'Name the one to run, or call it main.',
  );
}

/** For a problem's own program, which has no samples to go by. */
export async function onlySource(project: Project, languages: Languages): Promise<Source> {
  const list = await Shortlist.of(project, languages);
  const entry = list.entries.length === 1 ? list.entries[0] : await list.outermost(list.entries);
  if (entry) return list.sourceOf(entry);
  throw ambiguity(
    project.name,
    list.entries.map(({ path }) => path),
  );
}
