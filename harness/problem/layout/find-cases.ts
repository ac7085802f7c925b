import { basename, join } from 'node:path';
import { uniqueIds } from '../../model/collections.ts';
import { MAX_CASES } from '../../model/limits.ts';
import type { Invocation } from '../../model/problem.ts';
import { byName } from '../../model/text.ts';
import { shownPath } from '../../system/files.ts';
import { readCaseArgs } from '../case-args.ts';
import { FILES_ENDING, listCaseFolder } from '../case-folder.ts';
import { CONFIG_NAME, SETTINGS_NAME } from '../workspace.ts';
import { type CasePath, readCasePath } from './case-words.ts';
import { type Listing, listFiles, tooMuchIn } from './list-files.ts';
import { keyOf, matchFiles, patternOf } from './pairing.ts';

const EXACT_PART = /^(.*[^/])\.(in|out|ans)$/is;
const YAML = /^(.*[^/])\.ya?ml(?:\.txt)?$/is;
/** In data that was copied from a Kattis package. Their `args` are not one case's. */
const GROUP_SETTINGS = ['test_group.yaml', 'testdata.yaml'];

export interface CaseFiles {
  inputs: string[];
  answers: string[];
  /** Its NAME.yaml and NAME.files, and what they give. */
  extras: string[];
  invocation: Invocation;
  /** It is not written as NAME.in with NAME.out or NAME.ans, and so could also be a test's fixture. */
  isLoose?: boolean;
}

export interface Search {
  /** Gets the name of each thing that only looks like a part of a case, and what it could have been. */
  onUnused?(what: string, kind: 'part' | 'extra'): void;
  /** Arguments or files make a case even with no input or answer, since the answer is about to be written. */
  isForAnswering?: boolean;
  /** In place of all that is under the folder. */
  listing?: Listing;
}

const emptyCase = (): CaseFiles => ({ inputs: [], answers: [], extras: [], invocation: {} });

/** NAME.in, NAME.out and NAME.ans belong together whatever else lies there. These paths are still relative. */
function exactCases(files: string[]): Map<string, CaseFiles> {
  const found = new Map<string, CaseFiles>();
  for (const path of files) {
    const [, name, ending = ''] = EXACT_PART.exec(path) ?? [];
    if (name === undefined) continue;
    if (!found.has(name)) found.set(name, emptyCase());
    found.get(name)?.[ending.toLowerCase() === 'in' ? 'inputs' : 'answers'].push(path);
  }
  return found;
}

/** Every input and answer by its case's name, and the files that only look like one. */
function pairUp({ files, fileFolders }: Listing): { found: Map<string, CaseFiles>; unused: CasePath[] } {
  const withExtras = new Set([
    ...fileFolders.map((path) => path.slice(0, -FILES_ENDING.length)),
    ...files.flatMap((path) => YAML.exec(path)?.[1] ?? []),
  ]);
  const exact = [...exactCases(files)];
  const whole = exact.filter(
    ([name, { inputs, answers }]) => answers.length > 0 && (inputs.length > 0 || withExtras.has(name)),
  );
  const taken = new Set(whole.flatMap(([, { inputs, answers }]) => [...inputs, ...answers]));
  // A C compiler's default output often lies beside the cases.
  const rest = files.flatMap((path) =>
    taken.has(path) || basename(path) === 'a.out' || YAML.test(path) ? [] : (readCasePath(path) ?? []),
  );
  const matches = matchFiles(rest);
  const pairs = matches.filter(({ inputs, answers }) => inputs.length > 0 && answers.length > 0);
  const claim = (parts: CasePath[]): string[] => parts.map(({ path }) => taken.add(path) && path);
  const loose = pairs.map(({ name, inputs, answers }) => ({ name, inputs: claim(inputs), answers: claim(answers) }));
  const halves = exact.filter(([, { inputs, answers }]) =>
    [...inputs, ...answers].every((path) => !taken.has(path) && basename(path) !== 'a.out'),
  );
  for (const [, { inputs, answers }] of halves) for (const path of [...inputs, ...answers]) taken.add(path);
  // Half a case is one only in the folder's own layout. Otherwise it is somebody's scratch file.
  const patterns = new Set(
    whole.length > 0 ? [] : pairs.flatMap(({ inputs, answers }) => [...inputs, ...answers].map(patternOf)),
  );
  const isHalf = (file: CasePath): boolean => !taken.has(file.path) && patterns.has(patternOf(file));
  for (const { name, inputs, answers } of matches)
    if ([...inputs, ...answers].some(isHalf))
      loose.push({ name, inputs: claim(inputs.filter(isHalf)), answers: claim(answers.filter(isHalf)) });
  const found = new Map([...whole, ...halves]);
  const unique = uniqueIds([...found.keys()]);
  for (const { name, ...parts } of loose) found.set(unique(name), { ...emptyCase(), ...parts, isLoose: true });
  return { found, unused: rest.filter(({ path }) => !taken.has(path)) };
}

function addExtras(root: string, found: Map<string, CaseFiles>, listing: Listing, search: Search): void {
  const { onUnused, isForAnswering } = search;
  const add = (name: string, path: string, given: Invocation): void => {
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
    if (file.toLowerCase().endsWith(FILES_ENDING)) onUnused?.(shownPath(path), 'extra');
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
  const used = unused.length > 0 ? [...found.values()].flatMap(({ inputs, answers }) => [...inputs, ...answers]) : [];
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
  const { found, unused } = pairUp(listing);
  if (found.size > MAX_CASES) throw tooMuchIn(root, `over ${MAX_CASES} cases`);
  if (search.onUnused) for (const what of describeUnused(root, unused, found)) search.onUnused(what, 'part');
  addExtras(root, found, listing, search);
  const places = new Map(listing.files.map((path, at) => [path, at]));
  const placeOf = ({ inputs, answers }: CaseFiles): number =>
    Math.min(listing.files.length, ...[...inputs, ...answers].map((path) => places.get(path) ?? 0));
  const placed = (paths: string[]): string[] => paths.map((path) => join(root, path));
  return new Map(
    [...found]
      .sort(([leftName, left], [rightName, right]) => placeOf(left) - placeOf(right) || byName(leftName, rightName))
      .map(([name, files]) => [name, { ...files, inputs: placed(files.inputs), answers: placed(files.answers) }]),
  );
}
