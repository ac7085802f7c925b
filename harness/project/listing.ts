// A folder's files, before any is read.
import { join, parse, relative, sep } from 'node:path';
import { whyUnopened } from '../compile/languages/file-facts.ts';
import type { SetAside } from '../model/result.ts';
import { pathsUnder, readBytes, shownPath, statOf, visibleEntries } from '../system/files.ts';
import { type ListedFile, MAX_DATA_MIB, MAX_FILES } from './project.ts';

export interface FolderListing {
  files: string[];
  skipped: SetAside[];
  /** It stopped at the limit on files. */
  isCutShort: boolean;
}

/** A file's key while a project is being read: its whole path, since an import may lead anywhere. */
export const keyOf = (file: string): string => relative(parse(file).root, file).replaceAll(sep, '/');

export function listedAt(file: string): ListedFile {
  const size = statOf(file)?.size ?? 0;
  return { key: keyOf(file), path: shownPath(file), size, read: async () => readBytes(file, MAX_DATA_MIB) };
}

function listWithoutClutter(root: string): FolderListing {
  const [files, folders, skipped] = [[] as string[], [root], [] as SetAside[]];
  for (const folder of folders) {
    const entries = visibleEntries(folder);
    const names = entries.map(({ name }) => name);
    for (const entry of entries) {
      const [path, reason] = [join(folder, entry.name), entry.isDirectory() && whyUnopened(entry.name, names)];
      if (files.length + folders.length > MAX_FILES) return { files, skipped, isCutShort: true };
      if (reason) skipped.push({ path: `${shownPath(path)}/`, reason });
      else if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) files.push(path);
    }
  }
  return { files, skipped, isCutShort: false };
}

/** Only a folder that is taken whole has its links followed. */
export function listUnder(root: string | undefined, isWhole = false): FolderListing {
  if (root && !isWhole) return listWithoutClutter(root);
  return { files: root ? pathsUnder(root).map((each) => join(root, each)) : [], skipped: [], isCutShort: false };
}
