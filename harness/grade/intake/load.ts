import { posix } from 'node:path';
import type { Languages } from '../../compile/languages.ts';
import { MIB } from '../../model/limits.ts';
import { decodeText } from '../../system/files.ts';
import { type OwnFile, reading, Unreadable } from './gather.ts';
import { withoutExtension } from './item.ts';
import { MAX_SOURCE_FILE_MIB, MAX_SOURCE_MIB } from './limits.ts';

export interface LoadedFile extends OwnFile {
  /** Null if it is too large to be source. That only matters if the program turns out to need it. */
  bytes: Buffer | null;
  /** Some file of the program names it in quotes, as an import does. */
  isMentioned: boolean;
  /** Its path in the download, where that differs. */
  downloadedAs?: string;
}

/** Canvas calls the second upload of `board.ts` `board-1.ts`. */
export function withoutUploadSuffix(path: string): string {
  return path.replace(/(?<=.)-[1-9]\d?(?=\.\w+$)/, '');
}

function quotedNames(text: string): string[] {
  return Array.from(text.matchAll(/["'`/]([^"'`/\n]{1,255})(?=\/?["'`])/g), (match) => match[1] ?? '');
}

/**
 * Reads the scripts, and any other file that they name, such as a table that they import. Going by name keeps the
 * knowledge of languages in compile/, which decides what is really used.
 */
export async function loadSourceFiles(files: OwnFile[], { isSourceFile }: Languages): Promise<LoadedFile[]> {
  const loaded = new Map<OwnFile, Buffer | null>();
  const mentioned = new Set<string>();
  const mentions = (path: string): boolean => {
    const { name, dir } = posix.parse(path);
    return mentioned.has(name) || (name === 'index' && mentioned.has(posix.basename(dir)));
  };
  let total = 0;
  let wanted = files.filter(({ path }) => isSourceFile(path));
  while (wanted.length > 0) {
    for (const file of wanted) {
      const fits = file.item.size <= MAX_SOURCE_FILE_MIB * MIB;
      if (fits) total += file.item.size;
      if (total > MAX_SOURCE_MIB * MIB) throw new Unreadable(`The source files total over ${MAX_SOURCE_MIB} MiB.`);
      const bytes = fits ? await reading(file.path, file.item.read) : null;
      loaded.set(file, bytes);
      if (!bytes || files.length === 1) continue;
      for (const name of quotedNames(decodeText(bytes))) mentioned.add(name).add(withoutExtension(name));
    }
    wanted = files.filter((file) => !loaded.has(file) && [file.path, withoutUploadSuffix(file.path)].some(mentions));
  }
  return Array.from(loaded, ([file, bytes]) => ({ ...file, bytes, isMentioned: mentions(file.path) }));
}
