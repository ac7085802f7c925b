// The record of a set of files on its way into place, by which a later command finishes or drops a killed one's work.

import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { JudgeError, messageOf } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { allNamesIn, draftName, isInside, realPathOf } from './files.ts';
import { quietly } from './quietly.ts';

/** Puts the file or folder `draft` in the place of `target`. With no draft, it removes the target. */
export interface Step {
  target: string;
  draft?: string;
}

/** It is the ending of the journal's name, so that a rename changes it, at once and with no need for space. */
type State = 'drafting' | 'ready' | 'dropped';

const NAME = /^(\.tiltyard-(\d+)-\w+)\.(drafting|ready|dropped)$/;

const entryAt = (path: string): Stats | undefined => quietly(() => lstatSync(path));

/** Can be repeated, also by two processes at once. */
function take({ target, draft }: Step): void {
  const present = entryAt(target);
  if (!draft && present) rmSync(target, { recursive: true, force: true });
  const made = draft && entryAt(draft);
  if (!draft || !made) return;
  if (made.isDirectory() && present?.isDirectory()) {
    // Another command has made the folder since.
    for (const name of readdirSync(draft)) take({ target: join(target, name), draft: join(draft, name) });
    return void rmSync(draft, { recursive: true, force: true });
  }
  if (present && made.isDirectory() !== present.isDirectory()) rmSync(target, { recursive: true });
  try {
    renameSync(draft, target);
  } catch (error) {
    if (entryAt(draft)) throw error;
  }
}

export class Journal {
  readonly #stem: string;
  readonly #steps: Step[];
  #state: State;

  constructor(stem: string, steps: Step[], state: State) {
    this.#stem = stem;
    this.#steps = steps;
    this.#state = state;
  }

  /** Before any draft exists, so that none is ever forgotten. */
  static begin(folder: string, steps: Step[]): Journal {
    const journal = new Journal(join(folder, draftName()), steps, 'drafting');
    const paths = steps.map(({ target, draft }) => (draft ? [target, draft] : [target]));
    try {
      writeFileSync(journal.#file, JSON.stringify(paths.map((each) => each.map((path) => relative(folder, path)))));
    } catch (error) {
      journal.drop();
      throw error;
    }
    return journal;
  }

  /** The moment at which the set counts as written. */
  commit(): void {
    this.#become('ready');
  }

  finish(mayTouch: (path: string) => boolean = () => true): void {
    for (const step of this.#steps) {
      try {
        if (!mayTouch(step.target) || !mayTouch(step.draft ?? step.target)) throw new Error('it lies elsewhere');
        take(step);
      } catch (error) {
        throw new JudgeError(
          'storage-failed',
          phrase`Cannot put ${thePath(step.target)} in place: ${messageOf(error)}. The files that go with it are only partly there. Remove the cause and run again, or delete ${thePath(this.#file)} and write them anew.`,
        );
      }
    }
    rmSync(this.#file, { force: true });
  }

  drop(mayTouch: (path: string) => boolean = () => true): void {
    quietly(() => {
      // A writer that is alive after all, on another machine, can then no longer commit.
      this.#become('dropped');
      for (const { draft } of this.#steps)
        if (draft && mayTouch(draft)) rmSync(draft, { recursive: true, force: true });
      rmSync(this.#file);
    });
  }

  get #file(): string {
    return `${this.#stem}.${this.#state}`;
  }

  #become(state: State): void {
    renameSync(this.#file, `${this.#stem}.${state}`);
    this.#state = state;
  }
}

function isRunning(pid: number): boolean {
  try {
    // Writing is synchronous, so a journal with this process's id is that of an earlier one.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === 'EPERM';
  }
}

function stepsIn(file: string): Step[] {
  const paths: [string, string?][] = JSON.parse(readFileSync(file, 'utf8'));
  const folder = dirname(file);
  return paths.map(([target, draft]) => ({ target: resolve(folder, target), draft: draft && resolve(folder, draft) }));
}

/** Called before a folder that `writeTogether` writes in is read. Afterwards each set there is whole or absent. */
export function finishWrites(folder: string): void {
  for (const name of allNamesIn(folder)) {
    const [, stem, pid, state] = NAME.exec(name) ?? [];
    const entry = stem && entryAt(join(folder, name));
    if (!stem || !entry) continue;
    // A journal can arrive in a download, or be another account's. It has no say beyond its owner's folder.
    const [home, isOwn] = [realPathOf(folder), entry.uid === (process.getuid?.() ?? entry.uid)];
    const mayTouch = (path: string): boolean =>
      isOwn && isInside(home, realPathOf(dirname(path))) && !NAME.test(basename(path));
    const steps = (entry.isFile() && quietly(() => stepsIn(join(home, name)))) || [];
    const journal = new Journal(join(home, stem), steps, state as State);
    if (state === 'ready') journal.finish(mayTouch);
    else if (isOwn && !isRunning(Number(pid))) journal.drop(mayTouch);
  }
}
