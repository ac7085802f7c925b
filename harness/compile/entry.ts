import { realpathSync } from 'node:fs';
import { parse } from 'node:path';
import { filesUnder, startsProgram } from './companions.ts';
import { isScript, type Languages } from './languages.ts';
import { importsOf, readScript } from './source.ts';

const NEVER_AN_ENTRY = /\.(d|test|spec|config)\.[^.]+$|__init__\.py$/i;

export function hasEntryName(file: string): boolean {
  return /^(main|index|solution|__main__)$/i.test(parse(file).name);
}

function mayStartProgram(languages: Languages, file: string): boolean {
  const language = languages.of(file);
  return !language?.entryPattern || startsProgram(language, readScript(file));
}

/** The files that could start the program in this folder: none, one, or several if it is ambiguous. */
export function entryCandidates(languages: Languages, folder: string): string[] {
  const sources = filesUnder(realpathSync(folder)).filter(
    (file) => languages.isRunnable(file) && !NEVER_AN_ENTRY.test(file),
  );
  const typedNames = new Set(sources.filter((file) => /ts$/i.test(file)).map((file) => parse(file).name));
  const isCompiledCopy = (file: string): boolean =>
    isScript(file) && /js$/i.test(file) && typedNames.has(parse(file).name);
  const written = sources.filter((file) => !isCompiledCopy(file));
  if (written.length <= 1) return written;
  const imported = new Set(
    written.flatMap((file) => importsOf(languages, file, readScript(file)).filter((to) => to !== file)),
  );
  const preferences = [
    (file: string) => mayStartProgram(languages, file),
    (file: string) => !imported.has(file),
    hasEntryName,
  ];
  return preferences.reduce((files, prefer) => (files.some(prefer) ? files.filter(prefer) : files), written);
}
