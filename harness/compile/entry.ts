import { realpathSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InputError } from '../model/errors.ts';
import { shownPath, visibleEntries } from '../system/files.ts';
import { importsOf, isScript, readScript } from './source.ts';

const MAX_ENTRIES = 2000;
const NEVER_AN_ENTRY = /\.(d|test|spec|config)\.[^.]+$/i;

export function hasEntryName(file: string): boolean {
  return /^(main|index|solution)$/i.test(parse(file).name);
}

function scriptsUnder(root: string): string[] {
  const scripts: string[] = [];
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of visibleEntries(folder)) {
      if (++seen > MAX_ENTRIES) {
        throw new InputError(`${shownPath(root)} holds over ${MAX_ENTRIES} files.`, 'Name the entry file instead.');
      }
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() && isScript(path) && !NEVER_AN_ENTRY.test(path)) scripts.push(path);
    }
  }
  return scripts;
}

/** The files that could start the program in this folder: none, one, or several if it is ambiguous. */
export function entryCandidates(folder: string): string[] {
  const scripts = scriptsUnder(realpathSync(folder));
  const typedNames = new Set(scripts.filter((file) => /ts$/i.test(file)).map((file) => parse(file).name));
  const written = scripts.filter((file) => /ts$/i.test(file) || !typedNames.has(parse(file).name));
  if (written.length <= 1) return written;
  const imported = new Set(written.flatMap((file) => importsOf(file, readScript(file)).filter((to) => to !== file)));
  const narrow = (files: string[], keep: (file: string) => boolean): string[] =>
    files.some(keep) ? files.filter(keep) : files;
  return narrow(
    narrow(written, (file) => !imported.has(file)),
    hasEntryName,
  );
}
