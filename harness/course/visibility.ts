// Which of the teacher's files a process gets. A submission can read them all, and what it says to a public test is shown.
import { posix } from 'node:path';
import { type SourceFile, textOf, wordsIn } from '../compile/source.ts';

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

  /** By a folder or a stem, from which a path may be put together. */
  hintsAt(key: string): boolean {
    const steps = key.replace(/\.\w+$/, '').split('/');
    return steps.some(
      (step) => step !== '..' && [...wordsIn(step)].every((word) => word === '' || this.#words.has(word)),
    );
  }
}

/** The test file that a snapshot belongs to. */
export function snapshotOwner(key: string): string | undefined {
  const owner = key.replace(/__snapshots__\/(.+)\.snap$/, '$1').replace(/\.snapshot$/, '');
  return owner === key ? undefined : owner;
}

export interface Sides {
  /** The public tests, what they import, the settings, and the code that students are given or write. */
  open: Mentions;
  /** The hidden tests, and what only they import. */
  hidden: Mentions;
}

/** For a file that no test imports. What the hidden tests may be reading stays with them, unless the others name it. */
export function isOpenData(key: string, { open, hidden }: Sides, isProvided: boolean): boolean {
  if (open.namesFile(key)) return true;
  return !hidden.namesFile(key) && !hidden.hintsAt(key) && (isProvided || open.hintsAt(key));
}
