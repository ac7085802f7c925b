// Which of the teacher's files a process gets. A submission can read them all, and what it says to a public test is shown.
import { posix } from 'node:path';
import { foldersAbove, type SourceFile, textOf, wordsIn } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { isSettings } from '../problem/course-files.ts';
import type { ImportGraph } from './imports.ts';
import { isSource, isTeachersPlace } from './ownership.ts';

const foldersOf = (key: string): string[] => key.split('/').slice(0, -1);

/** Whether some code could be naming a file that it opens. It may take too many. */
export class Mentions {
  readonly #words: Set<string>;
  readonly #text: string;

  constructor(files: SourceFile[]) {
    this.#text = files.map(textOf).join('\n');
    this.#words = wordsIn(this.#text);
  }

  /** Not as the end of a longer name. */
  namesFile(key: string): boolean {
    const before = this.#text.split(posix.basename(key)).slice(0, -1);
    return before.some((text) => !/[\w.-]$/.test(text));
  }

  /** As a whole step of a path in a string, or as several. */
  spells(path: string): boolean {
    const ends = [...'"\'`/'];
    return ends.some((before) => ends.some((after) => this.#text.includes(before + path + after)));
  }

  /** By its whole path, as a folder of migrations is. A bare word would be no sign of that. */
  namesFolderOf(key: string): boolean {
    const folder = posix.dirname(key);
    const path = folder.includes('/') ? folder : `./${folder}`;
    return ["'", '"', "/'", '/"'].some((end) => this.#text.includes(path + end));
  }

  namesStem(key: string): boolean {
    return this.#hasWords(posix.parse(key).name);
  }

  /**
   * By parts from which its path may be put together. Beside the code that students write, that has to include its
   * extension: a backup or an editorial there may be the answer.
   */
  hintsAt(key: string, isBesideCode: boolean): boolean {
    const hasFolder = foldersOf(key).some((step) => step !== '..' && this.#hasWords(step));
    const hasExtension = /\.\w+$/.test(key) && this.#text.includes(posix.extname(key));
    return this.namesFile(key) || (hasFolder && !isBesideCode) || (hasExtension && (hasFolder || this.namesStem(key)));
  }

  #hasWords(name: string): boolean {
    return [...wordsIn(name)].every((word) => word === '' || this.#words.has(word));
  }
}

/** The test file that a snapshot belongs to. */
export function snapshotOwner(key: string): string | undefined {
  const owner = key.replace(/__snapshots__\/(.+)\.snap$/, '$1').replace(/\.snapshot$/, '');
  return owner === key ? undefined : owner;
}

export interface Holdings {
  graph: ImportGraph;
  /** The keys of the teacher's files, and those of them that are code or settings, as read. */
  teachers: string[];
  code: Map<string, SourceFile>;
  /** The teacher's own copies of what students write, and the starter code. */
  students: SourceFile[];
  isTest(key: string): boolean;
  isDeclaredPublic(key: string): boolean;
  isProvided(key: string): boolean;
  /** The runner needs it, or it uses what only a runner gives. */
  isForRunner(key: string): boolean;
}

export class Visibility {
  readonly #holdings: Holdings;
  /** The public tests and the settings, the hidden tests, and what each of those lead to. */
  readonly #open: Set<string>;
  readonly #hidden: Set<string>;
  readonly #byOpen: Mentions;
  readonly #byHidden: Mentions;
  readonly #byTests: Mentions;
  readonly #codeFolders: Set<string>;
  readonly #byName: Map<string, string[]>;
  /** The names of the folders that the public tests lie in or spell out. */
  readonly #openFolders: Set<string>;

  constructor(holdings: Holdings) {
    const { graph, teachers, code, students, isTest, isDeclaredPublic, isForRunner } = holdings;
    const codeAt = (keys: Iterable<string>): SourceFile[] => [...keys].flatMap((key) => code.get(key) ?? []);
    this.#holdings = holdings;
    this.#hidden = graph.reach(teachers.filter((key) => isTest(key) && !isDeclaredPublic(key)));
    const byAnyHidden = new Mentions(codeAt(this.#hidden));
    // A runner may load such a file for all tests, though none imports it.
    const setsUp = (key: string): boolean =>
      code.has(key) &&
      !isTest(key) &&
      !graph.isImported(key) &&
      (isForRunner(key) || (isTeachersPlace(key) && !byAnyHidden.namesStem(key)));
    this.#open = graph.reach(teachers.filter((key) => isDeclaredPublic(key) || isSettings(key) || setsUp(key)));
    this.#byOpen = new Mentions([...codeAt(this.#open), ...students]);
    this.#byHidden = new Mentions(codeAt([...this.#hidden].filter((key) => !this.#open.has(key))));
    this.#byTests = new Mentions(codeAt(teachers.filter(isTeachersPlace).filter((key) => !isSettings(key))));
    this.#codeFolders = new Set(students.map(({ key }) => posix.dirname(key)));
    this.#byName = groupBy(teachers, (key) => posix.basename(key));
    const spelt = [...new Set(teachers.flatMap(foldersOf))].filter((step) => this.#byOpen.spells(step));
    this.#openFolders = new Set([...spelt, ...teachers.filter(isDeclaredPublic).flatMap(foldersOf)]);
  }

  isPublic(key: string): boolean {
    const { isTest, isDeclaredPublic, isProvided } = this.#holdings;
    const test = snapshotOwner(key) ?? (isTest(key) ? key : undefined);
    if (test) return isDeclaredPublic(test);
    if (this.#open.has(key) || this.#hidden.has(key)) return this.#open.has(key);
    // A library of the teacher's, which only a submission imports.
    if (isSource(key) && !isTeachersPlace(key)) return isProvided(key) || this.#isCodeNamedBy(this.#byOpen, key);
    // What the hidden tests may be reading stays with them, unless the others name it.
    if (this.#byOpen.namesFile(key) && this.#isMeantByOpen(key)) return true;
    return !this.#isHintedBy(this.#byHidden, key) && (isProvided(key) || this.#isHintedBy(this.#byOpen, key));
  }

  /** Whether any run gets it. */
  isNeeded(key: string): boolean {
    // Jars are used where they lie.
    if (key.endsWith('.jar') && !this.isNamedByTests(key)) return false;
    if (isTeachersPlace(key) || this.#holdings.isProvided(key) || this.#hidden.has(key) || this.isPublic(key))
      return true;
    return isSource(key) ? this.#isCodeNamedBy(this.#byHidden, key) : this.#isHintedBy(this.#byHidden, key);
  }

  /** A runner may insist that they exist, though the public tests' process has none of their files. */
  foldersInSettings(): string[] {
    const { teachers, code } = this.#holdings;
    const settings = new Mentions(teachers.filter(isSettings).flatMap((key) => code.get(key) ?? []));
    const folders = new Set([...this.#hidden].flatMap((key) => foldersAbove(key).filter((each) => /^\w/.test(each))));
    return [...folders].filter((folder) => settings.namesStem(folder));
  }

  isNamedByTests(key: string): boolean {
    return this.#holdings.graph.isImported(key) || this.#byTests.namesFile(key);
  }

  /** Of several files with one name, the public tests mean those in the folders that they spell out or lie in. */
  #isMeantByOpen(key: string): boolean {
    const rankOf = (each: string): number =>
      foldersOf(each).reduce((sum, step) => sum + (this.#openFolders.has(step) ? 1 : -1), 0);
    const namesakes = this.#byName.get(posix.basename(key)) ?? [key];
    return namesakes.every((each) => rankOf(each) <= rankOf(key)) || this.#byOpen.spells(key);
  }

  #isCodeNamedBy(mentions: Mentions, key: string): boolean {
    return mentions.namesStem(key) || (mentions.namesFolderOf(key) && !this.#codeFolders.has(posix.dirname(key)));
  }

  #isHintedBy(mentions: Mentions, key: string): boolean {
    return mentions.hintsAt(key, this.#codeFolders.has(posix.dirname(key)));
  }
}
