// Files that belong together arrive whole or not at all. All are written under hidden names first, and only then renamed.

import { lstatSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { cannotWrite, draftName, isFolder, meantPath, realPathOf, writeDraft } from './files.ts';
import { finishWrites, Journal, type Step } from './journal.ts';

export interface FileChange {
  file: string;
  /** Without it, the file or folder is removed. */
  content?: string | Uint8Array;
  mode?: number;
}

/** The first step of a path that is not yet a folder. A new folder arrives by one rename, with all that is in it. */
function firstNewPart(path: string): string {
  const parent = dirname(path);
  return parent === path || isFolder(parent) ? path : firstNewPart(parent);
}

/** For before a command asks whether `home` exists, or what it holds. Gives the folder that has its journals. */
export function settle(home: string): string {
  const folder = realPathOf(isFolder(home) ? home : dirname(firstNewPart(meantPath(home))));
  finishWrites(folder);
  return folder;
}

/**
 * `home` is the folder that the set is in. An error while writing leaves all as it was. After a kill, the next command
 * to read or write that folder drops the drafts or, if all had been written, makes the remaining renames.
 */
export function writeTogether(home: string, changes: FileChange[]): void {
  if (changes.length === 0) return;
  const folder = settle(home);
  const placeOf = (file: string): string => join(realPathOf(dirname(file)), relative(dirname(file), file));
  const removed = new Set(changes.flatMap(({ file, content }) => (content === undefined ? placeOf(file) : [])));
  const placed = new Map<string, string>();
  let [journal, current]: [Journal | undefined, string] = [undefined, changes[0]?.file ?? home];
  try {
    const writes = changes.flatMap(({ file, content, mode }) => {
      if (content === undefined) return [];
      current = file;
      const real = realPathOf(file);
      const target = firstNewPart(real);
      const isInTheWay = target === real ? isFolder(target) : lstatSync(target, { throwIfNoEntry: false });
      if (isInTheWay && !removed.has(target)) throw new Error(`${target.split(sep).at(-1)} is in the way`);
      const draft = placed.get(target) ?? join(dirname(target), draftName());
      placed.set(target, draft);
      return { file, real, content, mode, draft: join(draft, relative(target, real)) };
    });
    const steps: Step[] = [
      ...Array.from(placed, ([target, draft]) => ({ target, draft })),
      ...[...removed].flatMap((target) => (placed.has(target) ? [] : { target })),
    ];
    current = writes[0]?.file ?? current;
    journal = Journal.begin(folder, steps);
    for (const { file, real, content, mode, draft } of writes) {
      current = file;
      writeDraft(draft, real, content, mode);
    }
    journal.commit();
  } catch (error) {
    journal?.drop();
    throw cannotWrite(current, error);
  }
  journal.finish();
}
