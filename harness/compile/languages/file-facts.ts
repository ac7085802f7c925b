// What a file is by the conventions of any built-in language. A language from tiltyard.yaml has none.
import type { Conventions, Language } from '../language.ts';
import { extensionOf, type SourceFile } from '../source.ts';
import { Languages } from './table.ts';

const BUILT_IN = new Languages();
/** What Visual Studio Code's Code Runner leaves behind, in any language. */
const EDITOR_SCRATCH = /(^|\/)tempCodeRunnerFile\.\w+$/i;

function inAnyLanguage(holds: (conventions: Conventions) => boolean | undefined): boolean {
  return BUILT_IN.all.some(({ conventions }) => conventions && holds(conventions));
}

/** Why a folder with these neighbours is not even listed. Such a folder may hold thousands of files. */
export function whyUnopened(name: string, neighbours: string[]): string | undefined {
  // Its parts go, not the environment's folder, since that may be the project's own.
  const isPartOfEnvironment = inAnyLanguage(
    ({ environment }) => environment?.parts.test(name) && environment.marks.some((mark) => neighbours.includes(mark)),
  );
  if (isPartOfEnvironment || inAnyLanguage(({ packageFolders }) => packageFolders?.test(name)))
    return 'installed packages';
  return inAnyLanguage(({ buildFolders }) => buildFolders?.test(name)) ? 'build output' : undefined;
}

export function isToolFile(key: string): boolean {
  return EDITOR_SCRATCH.test(key) || inAnyLanguage(({ toolFiles }) => toolFiles?.test(key));
}

export function isByProduct(key: string): boolean {
  return inAnyLanguage(({ byProducts }) => byProducts?.includes(extensionOf(key)));
}

export function mayBeGenerated(key: string): boolean {
  return inAnyLanguage(({ generated }) => generated?.files.test(key));
}

export function isSourceOfGenerated(key: string): boolean {
  return inAnyLanguage(({ generated }) => generated?.from.test(key));
}

export function isAmbient(key: string): boolean {
  return inAnyLanguage(({ ambientFiles }) => ambientFiles?.test(key));
}

export function mayIncludeFiles({ raw }: SourceFile): boolean {
  return inAnyLanguage(({ includeDirective }) => includeDirective !== undefined && raw.includes(includeDirective));
}

export const unsupportedDialectOf: NonNullable<Language['unsupportedDialectOf']> = (file) =>
  BUILT_IN.of(file.key)?.unsupportedDialectOf?.(file);
