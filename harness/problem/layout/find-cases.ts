import { basename, join } from 'node:path';
import { MAX_CASES } from '../../model/limits.ts';
import type { ArgsAndFiles } from '../../model/test-case.ts';
import { byName } from '../../model/text.ts';
import { shownPath } from '../../system/files.ts';
import { readCaseArgs } from '../case-args.ts';
import { FILES_ENDING, listCaseFolder } from '../case-folder.ts';
import { CONFIG_NAME, SETTINGS_NAME } from '../workspace.ts';
import { type CasePath, readCasePath } from './case-words.ts';
import { type FolderContents, listFiles, tooMuchIn } from './list-files.ts';
import { type Parts, pairUp, partsOf } from './pair-up.ts';
import { keyOf } from './pairing.ts';

const YAML = /^(.*[^/])\.ya?ml(?:\.txt)?$/is;
/** In data that was copied from a Kattis package. Their `args` are not one case's. */
const GROUP_SETTINGS = ['test_group.yaml', 'testdata.yaml'];

/** Other test runners keep a case's command line or exit code in these. */
const COMMAND = /^(.*[^/])\.(args?|argv|cmd|flags|params|run|rc)$/is;

export interface CaseFiles extends Parts {
  /** Its NAME.yaml and NAME.files, and what they give. */
  extras: string[];
  invocation: ArgsAndFiles;
}

export type UnusedKind = 'part' | 'scratch' | 'extra';

export interface Search {
  /** Gets the name of each thing that only looks like a part of a case, and what it could have been. */
  onUnused?(what: string, kind: UnusedKind): void;
  /** Arguments or files make a case even with no input or answer, since the answer is about to be written. */
  isForAnswering?: boolean;
  /** In place of all that is under the folder. */
  listing?: FolderContents;
}

const emptyCase = (): CaseFiles => ({ inputs: [], answers: [], extras: [], invocation: {} });

const namesWithExtras = ({ files, fileFolders }: FolderContents): Set<string> =>
  new Set([
    ...fileFolders.map((path) => path.slice(0, -FILES_ENDING.length)),
    ...files.flatMap((path) => YAML.exec(path)?.[1] ?? []),
  ]);

function addExtras(root: string, found: Map<string, CaseFiles>, listing: FolderContents, search: Search): void {
  const { onUnused, isForAnswering } = search;
  const add = (name: string, path: string, given: ArgsAndFiles): void => {
    const files = found.get(name) ?? emptyCase();
    found.set(name, { ...files, extras: [...files.extras, path], invocation: { ...files.invocation, ...given } });
  };
  for (const folder of listing.fileFolders) {
    const [name, path] = [folder.slice(0, -FILES_ENDING.length), join(root, folder)];
    if (found.has(name) || isForAnswering) add(name, path, { solutionFiles: listCaseFolder(path, root) });
    else onUnused?.(shownPath(path), 'extra');
  }
  for (const file of listing.files) {
    const [name, path] = [YAML.exec(file)?.[1], join(root, file)];
    if (file.toLowerCase().endsWith(FILES_ENDING) || found.has(COMMAND.exec(file)?.[1] ?? ''))
      onUnused?.(shownPath(path), 'extra');
    if (name === undefined) continue;
    const mayBeOurs = !GROUP_SETTINGS.includes(basename(path)) && (found.has(name) || isForAnswering);
    const { args, unknownKeys = [] } = (mayBeOurs && readCaseArgs(path, found.has(name))) || {};
    if (args) add(name, path, { solutionArgs: args });
    else if (![CONFIG_NAME, SETTINGS_NAME].includes(basename(path))) onUnused?.(shownPath(path), 'extra');
    for (const key of unknownKeys) onUnused?.(`"${key}" in ${shownPath(path)}`, 'extra');
  }
}

/** Each file that is left over, with the file that it could have stood in for. */
function describeUnused(root: string, unused: CasePath[], found: Map<string, CaseFiles>): string[] {
  const used = unused.length > 0 ? [...found.values()].flatMap(partsOf) : [];
  const placeOf = (file: CasePath): string => `${file.side}:${keyOf(file)}`;
  const rivals = new Map(used.flatMap((path) => readCasePath(path) ?? []).map((file) => [placeOf(file), file.path]));
  return unused.map((file) => {
    const rival = file.isReadable && rivals.get(placeOf(file));
    return shownPath(join(root, file.path)) + (rival ? ` (${basename(rival)} is taken for the ${file.side})` : '');
  });
}

/** The files of every case under a folder, by name, whether or not they pair up. */
export function findCaseFiles(root: string, search: Search = {}): Map<string, CaseFiles> {
  const listing = search.listing ?? listFiles(root);
  const candidates = listing.files.filter((path) => !YAML.test(path));
  const { found: parts, scratch, unused } = pairUp(candidates, namesWithExtras(listing));
  if (parts.size > MAX_CASES) throw tooMuchIn(root, `over ${MAX_CASES} cases`);
  const found = new Map(Array.from(parts, ([name, each]) => [name, { ...emptyCase(), ...each }]));
  if (search.onUnused) for (const what of describeUnused(root, unused, found)) search.onUnused(what, 'part');
  for (const path of scratch) search.onUnused?.(shownPath(join(root, path)), 'scratch');
  addExtras(root, found, listing, search);
  const places = new Map(listing.files.map((path, at) => [path, at]));
  // The 2.out that generate writes for input2.txt does not move it.
  const leading = (files: CaseFiles): string[] =>
    files.isLoose && files.inputs.length > 0 ? files.inputs : partsOf(files);
  const placeOf = (files: CaseFiles): number =>
    Math.min(listing.files.length, ...leading(files).map((path) => places.get(path) ?? 0));
  const placed = (paths: string[]): string[] => paths.map((path) => join(root, path));
  return new Map(
    [...found]
      .sort(([leftName, left], [rightName, right]) => placeOf(left) - placeOf(right) || byName(leftName, rightName))
      .map(([name, files]) => [name, { ...files, inputs: placed(files.inputs), answers: placed(files.answers) }]),
  );
}
