import { isUtf8 } from 'node:buffer';
import { constants, type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { quietly } from '../../system/quietly.ts';
import { type FolderItem, type Item, isClutter } from './item.ts';

/** Node takes a number for any flag, though its types do not say so. */
const WITHOUT_FOLLOWING = { flag: (constants.O_RDONLY | constants.O_NOFOLLOW) as unknown as string };

/** The system's message ends with a path on the teacher's machine, which the student should not see. */
function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(messageOf(error).replace(/, \w+ '.*/s, ''));
  }
}

/** Paths are bytes, since a name need not be UTF-8. */
function itemOf(folder: Buffer, entry: Dirent<Buffer>, name: string): Item {
  const path = Buffer.concat([folder, Buffer.from(sep), entry.name]);
  if (entry.isDirectory()) return diskFolder(path, name);
  if (!entry.isFile()) return { kind: 'special', name };
  // Where this fails, reading will too, and then only its owner is affected.
  const size = quietly(() => lstatSync(path).size) ?? 0;
  return { kind: 'file', name, size, read: async () => reading(() => readFileSync(path, WITHOUT_FOLLOWING)) };
}

export function diskFolder(path: string | Buffer, name = basename(path.toString())): FolderItem {
  const list = (): Item[] =>
    reading(() => readdirSync(path, { withFileTypes: true, encoding: 'buffer' }))
      .map((entry) => itemOf(Buffer.from(path), entry, shownName(entry.name)))
      .filter((item) => !isClutter(item.name));
  return { kind: 'folder', name, list };
}

/** Every byte is a letter in Latin-1, so two names that differ still do. */
function shownName(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}
