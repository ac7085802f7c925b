import { dirname, join, parse, relative, sep } from 'node:path';
import type { Languages } from '../compile/languages/table.ts';
import { extensionOf, MAX_FILE_MIB, sourceFile } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { joined, phrase, theOption, thePath } from '../model/phrase.ts';
import { isFile, meantPath, namesIn, readUtf8 } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';

const BUILT_IN = ['templates', 'contest', 'main.ts'];

/** What each problem's solution starts as. It is read anew for each, so that an edit needs no restart. */
export class Template {
  readonly path: string;
  readonly isBuiltIn: boolean;
  readonly #languages: Languages;

  /** By default, the file named template in `folder` or the nearest above it. */
  constructor(given: string | undefined, folder: string, languages: Languages) {
    const found = given ?? Template.#find(meantPath(folder), languages);
    this.path = found ?? packageFile(...BUILT_IN);
    this.isBuiltIn = found === undefined;
    this.#languages = languages;
    if (!isFile(this.path))
      throw new InputError(
        'not-found',
        `${this.path} is not a file.`,
        phrase`Give ${theOption('template')} a source file.`,
      );
    readUtf8(this.path, MAX_FILE_MIB);
  }

  static #find(folder: string, languages: Languages): string | undefined {
    const files = namesIn(folder)
      .filter((name) => parse(name).name.toLowerCase() === 'template' && languages.isRunnable(name))
      .map((name) => join(folder, name));
    if (files.length > 1)
      throw new InputError(
        'ambiguous',
        phrase`${joined(files.map(thePath), ' and ')} both exist.`,
        phrase`Choose one with ${theOption('template')}.`,
      );
    return files[0] ?? (dirname(folder) === folder ? undefined : Template.#find(dirname(folder), languages));
  }

  get solutionName(): string {
    return (this.#languages.of(this.path)?.entryStem ?? 'main') + extensionOf(this.path);
  }

  /** Its relative imports still lead to the same files from there. */
  async textIn(folder: string): Promise<string> {
    const text = readUtf8(this.path, MAX_FILE_MIB).toString();
    const outline = await this.#languages.of(this.path)?.outline(sourceFile(this.solutionName, text), []);
    const home = dirname(meantPath(this.path));
    const moved = new Map<string, string>();
    for (const { name } of outline?.imports ?? []) {
      if (!/^\.\.?\//.test(name) && !isFile(join(home, name))) continue;
      const path = relative(folder, join(home, name)).replaceAll(sep, '/');
      for (const quote of ["'", '"']) moved.set(quote + name + quote, quote + path + quote);
    }
    return text.replace(/"[^"'\n]*"|'[^"'\n]*'/g, (quoted) => moved.get(quoted) ?? quoted);
  }
}
