import { posix } from 'node:path';
import type { LanguageChanges } from '../../model/language.ts';
import type { AllowedPackage } from '../../model/npm-package.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import type { Language } from '../language.ts';
import { OWN_SCRIPTS } from '../own-scripts.ts';
import { extensionOf, type Source, type SourceFile, textOf } from '../source.ts';
import { declaredLanguage } from '../toolchain/language.ts';
import { BUILT_IN_LANGUAGES } from './built-in.ts';
import { NODE } from './node/node.ts';

/** A problem, with the languages that it is judged in and the npm packages that its programs may import. */
export type ProblemWithLanguages = ProblemDefinition & {
  languages: LanguageChanges;
  allowedPackages?: AllowedPackage[];
};

/** Under such an id, tiltyard.yaml changes a language. Under any other it declares one. */
export function isBuiltInId(id: string): boolean {
  return BUILT_IN_LANGUAGES.some(({ configurable }) => configurable?.id === id);
}

/** The table of languages, with a workspace's additions and changes. */
export class Languages {
  readonly all: Language[];

  constructor(changes: LanguageChanges = {}) {
    const builtIn = BUILT_IN_LANGUAGES.map((language) => {
      const { configurable } = language;
      const changed = configurable && changes[configurable.id];
      return changed ? configurable.withChanges(changed) : language;
    });
    const declared = Object.keys(changes).filter((id) => !isBuiltInId(id));
    this.all = [...builtIn, ...declared.map((id) => declaredLanguage(id, changes[id]))];
  }

  /** Nothing for a file in which no program can start. */
  of = (file: string): Language | undefined => {
    const extension = extensionOf(file);
    return this.all.findLast(({ extensions }) => extensions.includes(extension));
  };

  /** Of its entry. */
  ofSource({ files, hasOwnScripts }: Source): Language {
    return (hasOwnScripts ? OWN_SCRIPTS : this.of(files[0].key)) ?? NODE;
  }

  isRunnable = (file: string): boolean => this.of(file) !== undefined;

  /** That, or a header. */
  isCode = (file: string): boolean =>
    this.isRunnable(file) || this.all.some(({ headers }) => headers.includes(extensionOf(file)));

  /** A header, or any other file of no language, may be read by each. */
  mayReadInput(file: SourceFile): boolean {
    const [language, text] = [this.of(file.key), textOf(file)];
    if (file.isTooLarge) return true;
    if (language) return language.readsInput?.test(text) ?? true;
    return this.all.some(({ readsInput }) => readsInput?.test(text));
  }

  isConfig = (file: string): boolean => this.all.some(({ configFiles }) => configFiles?.test(posix.basename(file)));
}
