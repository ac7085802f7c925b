import { dirname, extname, join, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Language } from '../model/language.ts';
import { shownPath, visibleEntries } from '../system/files.ts';
import { isIn } from './languages.ts';

const MAX_ENTRIES = 2000;

/** Every regular file under a folder. No link is followed. */
export function filesUnder(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of visibleEntries(folder)) {
      if (files.length + folders.length > MAX_ENTRIES) {
        throw new InputError(
          `${shownPath(root)} holds over ${MAX_ENTRIES} files.`,
          'Put the solution in a folder of its own.',
        );
      }
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) files.push(join(folder, entry.name));
    }
  }
  return files;
}

export function startsProgram({ entryPattern }: Language, text: string): boolean {
  return entryPattern !== undefined && new RegExp(entryPattern).test(text);
}

const beside = (file: string, name: string): string => resolve(dirname(file), `./${name}`);

/** The files that this one names in Python's `import`. */
export function importedModules(file: string, text: string): string[] {
  const statements = text.matchAll(/^[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., \t]+))/gm);
  return Array.from(statements, ([, one, several]) => one ?? several ?? '')
    .flatMap((names) => names.split(','))
    .map((name) => beside(file, `${name.trim().split(/\s/)[0]?.replaceAll('.', '/')}.py`));
}

/** The files that this one names in an `#include` or in Python's `import`. */
export function namedFiles(file: string, text: string): string[] {
  const included = text.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n/][^"\n]*)"/gm);
  return [...Array.from(included, ([, name = '']) => beside(file, name)), ...importedModules(file, text)];
}

/** Where there are no imports to follow: the files of the entry's language beside and below it. */
export function companionsOf(entry: string, language: Language): string[] {
  return filesUnder(dirname(entry)).filter(
    (file) => isIn(language, file) || language.headers?.includes(extname(file).toLowerCase()),
  );
}
