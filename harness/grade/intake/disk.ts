import { isUtf8 } from 'node:buffer';
import { constants, type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { decodeName } from '../../system/encoding.ts';
import { quietly } from '../../system/quietly.ts';
import { type FolderItem, type Item, isListed, type ListingRules } from '../../system/zip/item.ts';

/** Node takes a number for any flag, though its types do not say so. */
const WITHOUT_FOLLOWING = { flag: (constants.O_RDONLY | constants.O_NOFOLLOW) as unknown as string };

/** The system's message ends with a path on the teacher's machine, which the student should not see. */
function withoutPathInError<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(messageOf(error).replace(/, \w+ '.*/s, ''));
  }
}

/** Paths are bytes, since a name need not be UTF-8. */
function itemOf(folder: Buffer, entry: Dirent<Buffer>, listing: ListingRules): Item {
  const name = shownName(entry.name, listing);
  const path = Buffer.concat([folder, Buffer.from(sep), entry.name]);
  if (entry.isDirectory()) return diskFolder(path, listing, name);
  if (!entry.isFile()) return { kind: 'special', name };
  // Where this fails, reading will too, and then only its owner is affected.
  const size = quietly(() => lstatSync(path).size) ?? 0;
  return {
    kind: 'file',
    name,
    size,
    read: async () => withoutPathInError(() => readFileSync(path, WITHOUT_FOLLOWING)),
  };
}

export function diskFolder(path: string | Buffer, listing: ListingRules, name = basename(path.toString())): FolderItem {
  const list = (): Item[] =>
    withoutPathInError(() => readdirSync(path, { withFileTypes: true, encoding: 'buffer' }))
      .map((entry) => ({ ...itemOf(Buffer.from(path), entry, listing), bytes: entry.name.toString('latin1') }))
      .filter((item) => isListed(item.name, listing));
  return { kind: 'folder', name, list };
}

/** Every byte is a letter in Latin-1, so any name can be shown. */
function shownName(bytes: Buffer, { encoding }: ListingRules): string {
  return isUtf8(bytes) ? bytes.toString() : (decodeName(bytes, encoding) ?? bytes.toString('latin1'));
}
