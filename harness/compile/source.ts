import { lstatSync, realpathSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.ts';
import { decodeText, isInside, readBytes, shownPath } from '../system/files.ts';
import { companionsOf, namedFiles, startsProgram } from './companions.ts';
import { isScript, type Languages } from './languages.ts';

const MAX_FILE_MIB = 1;
const MAX_FILES = 200;

export interface SourceFile {
  /** Under the folder that all of the program's files share, with forward slashes. */
  key: string;
  /** As messages show it. */
  path: string;
  text: string;
  /** Not code: the program finds it in its working folder. */
  isData?: boolean;
}

/** All that a compiler gets to see of a program. The first file is its entry. */
export interface Source {
  name: string;
  files: [SourceFile, ...SourceFile[]];
  /** It is built and run by its own scripts. Each text is then its file's bytes, in Latin-1. */
  hasOwnScripts?: boolean;
}

function isReachedWithoutLinks(file: string): boolean {
  try {
    return lstatSync(file).isFile() && realpathSync(file) === file;
  } catch {
    return false;
  }
}

/** The files that this one may import. Any relative path in quotes counts: the compiler has the last word. */
export function importsOf(languages: Languages, file: string, text: string): string[] {
  if (!isScript(file)) return namedFiles(file, text).filter(languages.isSourceFile).filter(isReachedWithoutLinks);
  const specifiers = Array.from(text.matchAll(/["'`](\.\.?(?:\/[^"'`\n]{0,255})?)["'`]/g), (match) => match[1] ?? '');
  return [...new Set(specifiers)].flatMap((specifier) => {
    const target = resolve(dirname(file), specifier);
    const completed = ['.ts', '.js', '.json'].flatMap((end) => [target + end, join(target, `index${end}`)]);
    return [target, target.replace(/js$/, 'ts'), ...completed]
      .filter((path) => isScript(path) || extname(path) === '.json')
      .filter(isReachedWithoutLinks);
  });
}

export function readScript(file: string): string {
  return decodeText(readBytes(file, MAX_FILE_MIB));
}

/**
 * Follows imports from the entry to the files that `mayImport` allows, and never through a link. Outside
 * TypeScript and JavaScript, `takesCompanions` also adds the source files beside and below the entry.
 */
export function collectSource(
  languages: Languages,
  name: string,
  entry: string,
  mayImport: (file: string) => boolean,
  takesCompanions = true,
): Source {
  const texts = new Map([[realpathSync(entry), readScript(entry)]]);
  const language = languages.of(entry);
  const companions = language && takesCompanions ? companionsOf(realpathSync(entry), language).filter(mayImport) : [];
  for (const file of companions) {
    const text = readScript(file);
    // Another program's start would clash with this one's.
    if (language && !(languages.of(file) && startsProgram(language, text))) texts.set(file, text);
  }
  for (const [file, text] of texts) {
    for (const imported of importsOf(languages, file, text)) {
      if (!texts.has(imported) && mayImport(imported)) texts.set(imported, readScript(imported));
      if (texts.size > MAX_FILES) throw new InputError(`${name} has over ${MAX_FILES} files.`, 'Use fewer.');
    }
  }
  let root = dirname(realpathSync(entry));
  for (const file of texts.keys()) while (!isInside(root, file)) root = dirname(root);
  const files = Array.from(texts, ([file, text]) => ({
    key: relative(root, file)
      .replaceAll(sep, '/')
      .replace(/\.\w+$/, (extension) => (isScript(file) ? extension.toLowerCase() : extension)),
    path: shownPath(file),
    text,
  }));
  return { name, files: files as Source['files'] };
}
