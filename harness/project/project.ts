import { extname, posix } from 'node:path';
import { isByProduct, mayIncludeFiles } from '../compile/languages/file-facts.ts';
import type { Languages } from '../compile/languages/table.ts';
import { MAX_FILE_MIB, type SourceFile, sourceFile, stemOf, textOf, wordsIn } from '../compile/source.ts';
import { yieldToEventLoop } from '../compile/syntax.ts';
import { InputError } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import type { SetAside } from '../model/result.ts';

/** What someone handed in: files among which there may be one program, several or none. */
export interface Project {
  name: string;
  files: SourceFile[];
  /** How the keys of its own files start, where it also imports from outside its folder. */
  home?: string;
  /** What was left unread. */
  skipped: SetAside[];
  /** The keys of the only files that may start the program, where the rest came for some other purpose. */
  eligible?: string[];
  /** The keys of another program's files, which are linked in only if this one turns out to need them. */
  reserved?: string[];
  /** The keys of the files that the user named as the entry. */
  named?: string[];
  /** The user gave one file. Its neighbours are nobody's submission, so those that it does not use are not worth a word. */
  isGivenByEntry?: boolean;
}

/** A file that has not been read yet. */
export interface ListedFile {
  key: string;
  path: string;
  size: number;
  read(): Promise<Buffer>;
}

export const MAX_FILES = 2000;
export const MAX_SOURCE_MIB = 16;
export const MAX_DATA_MIB = 16;
export const MAX_DATA_FILES = 200;

/** Archives, documents and pictures, which a program may well mention and will not read. */
const NEVER_DATA =
  /\.(zip|rar|7z|gz|pdf|docx?|odt|pptx?|md|png|jpe?g|gif|mp4|mov|sln|iml|\w+proj)$|(^|\/)(a\.out|package-lock\.json|yarn\.lock)$/i;

/**
 * Reads the code, and each other file whose name or extension is a word of what has been read. That takes too many,
 * never too few, and spares reading a student's report. `isWanted` says which files to read whatever the words.
 */
export async function loadFiles(
  listed: ListedFile[],
  languages: Languages,
  isWanted = ({ key }: ListedFile): boolean => languages.isCode(key) || languages.isConfig(key),
  signal?: AbortSignal,
): Promise<Pick<Project, 'files' | 'skipped'>> {
  const [files, skipped, words]: [SourceFile[], SetAside[], Set<string>] = [[], [], new Set()];
  const isSaid = (name: string): boolean =>
    name !== '' && [...wordsIn(name.toLowerCase())].every((word) => word === '' || words.has(word));
  const isMentioned = ({ key }: ListedFile): boolean =>
    !NEVER_DATA.test(key) &&
    !isByProduct(key) &&
    [stemOf(key), posix.basename(posix.dirname(key)).replace('.', ''), languages.isCode(key) ? '' : extname(key)].some(
      isSaid,
    );
  const unread = new Set(listed);
  const used = { code: 0, data: 0, dataFiles: 0 };
  for (let batch = listed.filter(isWanted); batch.length > 0; batch = [...unread].filter(isMentioned)) {
    for (const each of batch) {
      const { key, path, size } = each;
      const isCode = languages.isCode(key) || languages.isConfig(key);
      unread.delete(each);
      await yieldToEventLoop(signal);
      if (isCode && size > MAX_FILE_MIB * MIB) files.push({ key, path, raw: '', isTooLarge: true });
      else if (!isCode && (used.data + size > MAX_DATA_MIB * MIB || ++used.dataFiles > MAX_DATA_FILES)) {
        skipped.push({ path, reason: `over the limit of ${MAX_DATA_FILES} files or ${MAX_DATA_MIB} MiB of data` });
      } else {
        used[isCode ? 'code' : 'data'] += size;
        if (used.code > MAX_SOURCE_MIB * MIB)
          throw new InputError(
            'too-large',
            `The source files total over ${MAX_SOURCE_MIB} MiB.`,
            'Put the solution in a folder of its own.',
          );
        const file = sourceFile(key, await each.read(), path);
        files.push(file);
        // A file that is included may name more. Plain data and settings do not.
        const mayNameMore = languages.isCode(key) || (!isCode && size <= MIB && mayIncludeFiles(file));
        if (mayNameMore && unread.size > 0)
          for (const word of wordsIn(textOf(file).normalize().toLowerCase())) words.add(word);
      }
    }
  }
  return { files, skipped };
}

export function isEligible({ home = '', eligible }: Project, { key }: SourceFile): boolean {
  return key.startsWith(home) && (eligible?.includes(key) ?? true);
}

/** The names of the folders above the project say nothing about a file. */
export function keyInHome({ home = '' }: Project, { key }: SourceFile): string {
  return key.slice(home.length);
}
