import { posix } from 'node:path';
import type { BUILT_IN_LANGUAGES, LanguageChanges } from '../../model/language.ts';
import type { AllowedPackage } from '../../model/npm-package.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import type { Language } from '../language.ts';
import { OWN_SCRIPTS } from '../own-scripts.ts';
import { extensionOf, type Source, type SourceFile, textOf } from '../source.ts';
import { toolchainLanguage } from '../toolchain/language.ts';
import type { Recipe } from '../toolchain/program.ts';
import { C } from './c.ts';
import { CPP } from './cpp.ts';
import { declaredRecipe } from './declared.ts';
import { JAVA } from './java.ts';
import { NODE } from './node/node.ts';
import { PYTHON } from './python.ts';

/** A problem, with the languages that it is judged in and the npm packages that its programs may import. */
export type Setting = ProblemDefinition & { languages: LanguageChanges; allowedPackages?: AllowedPackage[] };

const BUILT_IN: Record<(typeof BUILT_IN_LANGUAGES)[number], Recipe> = { c: C, cpp: CPP, python3: PYTHON, java: JAVA };

/** The table of languages, with a workspace's additions and changes. */
export class Languages {
  readonly all: Language[];

  constructor(changes: LanguageChanges = {}) {
    const recipes: Record<string, Recipe> = { ...BUILT_IN };
    for (const id of Object.keys(changes)) recipes[id] ??= declaredRecipe(id);
    this.all = [NODE, ...Object.entries(recipes).map(([id, recipe]) => toolchainLanguage(id, recipe, changes[id]))];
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
