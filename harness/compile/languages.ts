import { extname } from 'node:path';
import { LANGUAGES, type Language, type LanguageChanges } from '../model/language.ts';
import type { ProblemDefinition } from '../model/problem.ts';

/** A problem, with the languages that it is judged in. */
export type Setting = ProblemDefinition & { languages: LanguageChanges };

export const SCRIPT_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];

export function isScript(file: string): boolean {
  return SCRIPT_EXTENSIONS.includes(extname(file).toLowerCase());
}

/** The table of languages, with a workspace's additions and changes. */
export class Languages {
  readonly byId: Record<string, Language> = { ...LANGUAGES };

  constructor(changes: LanguageChanges = {}) {
    for (const [id, change] of Object.entries(changes))
      this.byId[id] = { name: id, ...LANGUAGES[id], ...change } as Language;
  }

  /** Nothing for TypeScript and JavaScript, or for a file that is no source. */
  of(file: string): Language | undefined {
    return Object.values(this.byId).findLast((language) => isIn(language, file));
  }

  idOf(file: string): string {
    const id = Object.keys(this.byId).find((each) => this.byId[each] === this.of(file));
    return id ?? (/ts$/i.test(file) ? 'typescript' : 'javascript');
  }

  isRunnable = (file: string): boolean => isScript(file) || this.of(file) !== undefined;

  /** That, or a header. */
  isSourceFile = (file: string): boolean =>
    this.isRunnable(file) ||
    Object.values(this.byId).some(({ headers }) => headers?.includes(extname(file).toLowerCase()));
}

export function isIn({ extensions }: Language, file: string): boolean {
  // By convention, and only here, the letter case matters.
  return extensions.includes(extname(file) === '.C' ? '.cpp' : extname(file).toLowerCase());
}
