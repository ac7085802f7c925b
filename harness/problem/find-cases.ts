import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError } from '../model/errors.ts';
import { MAX_CASES } from '../model/limits.ts';
import type { Invocation } from '../model/problem.ts';
import { isFile, isFolder, pathsUnder, shownPath, visibleEntries } from '../system/files.ts';
import { readCaseArgs } from './case-args.ts';
import { FILES_ENDING, listCaseFolder } from './case-folder.ts';
import { CONFIG_NAME, SETTINGS_NAME } from './workspace.ts';

const MAX_DEPTH = 8;
const MAX_ENTRIES = 10 * MAX_CASES;
const CASE_PART = /^(.+?)\.(in|out|ans|files|ya?ml(?:\.txt)?)$/is;
/** In data that was copied from a Kattis package. Their `args` are not one case's. */
const GROUP_SETTINGS = ['test_group.yaml', 'testdata.yaml'];

export interface CaseFiles {
  inputs: string[];
  answers: string[];
  /** Its NAME.yaml and NAME.files, and what they give. */
  extras: string[];
  invocation: Invocation;
}

/** A group of cases may happen to be named NAME.files. It has answers in it, and no case NAME beside it. */
function isFolderOfCases(path: string): boolean {
  const stem = path.slice(0, -FILES_ENDING.length);
  if (['in', 'out', 'ans'].some((ending) => isFile(`${stem}.${ending}`))) return false;
  return pathsUnder(path).some((each) => /\.(out|ans)$/i.test(each));
}

export interface Search {
  /** Gets the name of each thing that only looks like a part of a case. */
  onUnused?(what: string): void;
  /** Arguments or files make a case even with no input or answer, since the answer is about to be written. */
  isForAnswering?: boolean;
}

/** The files of every case under a folder, by name, whether or not they pair up. */
export function findCaseFiles(root: string, { onUnused, isForAnswering }: Search = {}): Map<string, CaseFiles> {
  const found = new Map<string, CaseFiles>();
  let seen = 0;
  const tooMuch = (what: string): InputError =>
    new InputError(`${shownPath(root)} has ${what}.`, 'Give the folder that holds just the cases.');
  const caseNamed = (name: string): CaseFiles => {
    const files = found.get(name) ?? { inputs: [], answers: [], extras: [], invocation: {} };
    if (found.set(name, files).size > MAX_CASES) throw tooMuch(`over ${MAX_CASES} cases`);
    return files;
  };
  const addExtra = (name: string, path: string, given: Invocation): void => {
    const { extras, invocation } = caseNamed(name);
    extras.push(path);
    Object.assign(invocation, given);
  };
  const addArgs = (name: string, path: string): void => {
    const mayBeOurs = !GROUP_SETTINGS.includes(basename(path)) && (found.has(name) || isForAnswering);
    const { args, unknownKeys = [] } = (mayBeOurs && readCaseArgs(path, found.has(name))) || {};
    if (args) addExtra(name, path, { solutionArgs: args });
    else if (![CONFIG_NAME, SETTINGS_NAME].includes(basename(path))) onUnused?.(shownPath(path));
    for (const key of unknownKeys) onUnused?.(`"${key}" in ${shownPath(path)}`);
  };
  const walk = (prefix: string, ancestors: string[]): void => {
    const folder = join(root, prefix);
    const real = realpathSync(folder);
    if (ancestors.includes(real)) return;
    if (ancestors.length > MAX_DEPTH) throw tooMuch(`folders nested over ${MAX_DEPTH} deep`);
    // What these are depends on whether there is a case of their name.
    const [folders, yamlFiles]: [[string, string][], [string, string][]] = [[], []];
    for (const entry of visibleEntries(folder)) {
      if (++seen > MAX_ENTRIES) throw tooMuch(`over ${MAX_ENTRIES} files`);
      const path = join(folder, entry.name);
      const [, stem = '', extension = ''] = CASE_PART.exec(entry.name) ?? [];
      const [name, kind] = [posix.join(prefix, stem), extension.toLowerCase()];
      const isDirectory = entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path));
      if (kind === 'files' && isDirectory && !isFolderOfCases(path)) folders.push([name, path]);
      else if (isDirectory) walk(posix.join(prefix, entry.name), [...ancestors, real]);
      else if (kind === 'files') onUnused?.(shownPath(path));
      else if (kind.startsWith('y')) yamlFiles.push([name, path]);
      else if (kind) caseNamed(name)[kind === 'in' ? 'inputs' : 'answers'].push(path);
    }
    for (const [name, path] of folders)
      if (found.has(name) || isForAnswering) addExtra(name, path, { solutionFiles: listCaseFolder(path, root) });
      else onUnused?.(shownPath(path));
    for (const [name, path] of yamlFiles) addArgs(name, path);
  };
  if (isFolder(root)) walk('', []);
  // A C compiler's default output often lies beside the cases.
  const isBinary = ({ inputs, answers, extras }: CaseFiles): boolean =>
    inputs.length + extras.length === 0 && answers.every((file) => basename(file) === 'a.out');
  return new Map([...found].filter(([, files]) => !isBinary(files)));
}
