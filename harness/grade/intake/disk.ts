import { closeSync, constants, type Dirent, lstatSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { type FolderItem, type Item, isClutter } from './item.ts';

/** The system's message ends with a path on the teacher's machine, which the student should not see. */
function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(messageOf(error).replace(/, \w+ '.*/s, ''));
  }
}

function readWithoutFollowing(path: string): Buffer {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function sizeOf(path: string): number {
  try {
    return lstatSync(path).size;
  } catch {
    // Reading it will fail too, and then only its owner is affected.
    return 0;
  }
}

function itemOf(folder: string, entry: Dirent): Item {
  const { name } = entry;
  const path = join(folder, name);
  if (entry.isDirectory()) return diskFolder(path);
  if (!entry.isFile()) return { kind: 'special', name };
  return { kind: 'file', name, size: sizeOf(path), read: async () => reading(() => readWithoutFollowing(path)) };
}

export function diskFolder(path: string): FolderItem {
  const list = (): Item[] =>
    reading(() => readdirSync(path, { withFileTypes: true }))
      .filter(({ name }) => !isClutter(name))
      .map((entry) => itemOf(path, entry));
  return { kind: 'folder', name: basename(path), list };
}
