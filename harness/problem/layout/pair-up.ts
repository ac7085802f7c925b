// Which of a folder's files make its cases. NAME.in with NAME.out or NAME.ans stands, whatever else lies there.

import { posix } from 'node:path';
import { groupBy, uniqueIds } from '../../model/collections.ts';
import { groupOf, REGRESSION_GROUP, SAMPLE_GROUP } from '../../model/group.ts';
import { type CasePath, readCasePath } from './case-words.ts';
import { isNameless, type Match, matchFiles, patternOf } from './pairing.ts';

const EXACT_PART = /^(.*[^/])\.(in|out|ans)$/is;

export interface Parts {
  inputs: string[];
  answers: string[];
  /** It is not written as NAME.in with NAME.out or NAME.ans, and so could also be a test's fixture. */
  isLoose?: boolean;
}

type Named = [name: string, parts: Parts];

export interface Pairing {
  found: Map<string, Parts>;
  /** Pairs that are more likely one run's input and output than a case. */
  scratch: string[];
  /** The other files that only look like a part of a case. */
  unused: CasePath[];
}

export const partsOf = <T>({ inputs, answers }: { inputs: T[]; answers: T[] }): T[] => [...inputs, ...answers];
export const isPair = ({ inputs, answers }: Parts | Match): boolean => inputs.length > 0 && answers.length > 0;
const pathsOf = (files: CasePath[]): string[] => files.map(({ path }) => path);
const pathsIn = (cases: Named[]): Set<string> => new Set(cases.flatMap(([, parts]) => partsOf(parts)));
/** A C compiler's default output often lies beside the cases. */
const isBinary = (path: string): boolean => posix.basename(path) === 'a.out';

function exactCases(files: string[]): Named[] {
  const found = new Map<string, Parts>();
  for (const path of files) {
    const [, name, ending = ''] = EXACT_PART.exec(path) ?? [];
    if (name === undefined) continue;
    if (!found.has(name)) found.set(name, { inputs: [], answers: [] });
    found.get(name)?.[ending.toLowerCase() === 'in' ? 'inputs' : 'answers'].push(path);
  }
  return [...found];
}

/** Such as input.txt with output.txt: there are other cases, none is laid out like it, and its name says little. */
function scratchAmong(pairs: Match[], exactNames: string[]): Set<Match> {
  const wordsOf = ({ words }: Match): string => words;
  // A plain input.txt is not like tests/input1.txt, though it is like input2.txt beside it.
  const placeOf = (pair: Match): string => `${pair.inputs[0]?.steps.length} ${wordsOf(pair)}`;
  const [byWords, byPlace] = [groupBy(pairs, wordsOf), groupBy(pairs, placeOf)];
  const isAlone = (pair: Match): boolean =>
    (pair.inputs.every(isNameless) ? byPlace.get(placeOf(pair)) : byWords.get(wordsOf(pair)))?.length === 1;
  const names = pairs.map(({ name }) => name);
  const samples = names.filter((name) => groupOf(name) === SAMPLE_GROUP);
  const hasOthers = ({ name }: Match): boolean =>
    exactNames.length > 0 || (groupOf(name) === SAMPLE_GROUP ? samples : names).length > 1;
  const saysLittle = ({ name, inputs }: Match): boolean => !/\p{N}/u.test(name) || !inputs[0]?.side;
  return new Set(pairs.filter((pair) => saysLittle(pair) && isAlone(pair) && hasOthers(pair)));
}

/** Half a case is one only where whole ones are laid out like it. Otherwise it is somebody's scratch file. */
function halvesLike(pairs: Match[], others: Match[], taken: Set<string>): Match[] {
  const patterns = new Set(pairs.flatMap(partsOf).map(patternOf));
  const fits = (file: CasePath): boolean => !taken.has(file.path) && patterns.has(patternOf(file));
  return others
    .map((match) => ({ ...match, inputs: match.inputs.filter(fits), answers: match.answers.filter(fits) }))
    .filter((half) => partsOf(half).length > 0);
}

/** `needNoInput` are the names that have arguments or files. */
export function pairUp(files: string[], needNoInput: Set<string>): Pairing {
  const exact = exactCases(files);
  const whole = new Map(
    exact.filter(([name, { inputs, answers }]) => answers.length > 0 && (inputs.length > 0 || needNoInput.has(name))),
  );
  // What stress saves says nothing about how the folder is laid out.
  const exactNames = [...whole.keys()].filter((name) => groupOf(name) !== REGRESSION_GROUP);
  const inWhole = pathsIn([...whole]);
  const rest = files.flatMap((path) => (inWhole.has(path) || isBinary(path) ? [] : (readCasePath(path) ?? [])));

  const matches = matchFiles(rest);
  const paired = new Set(pathsOf(matches.filter(isPair).flatMap(partsOf)));
  const exactHalves = exact.filter(([, parts]) =>
    partsOf(parts).every((path) => !inWhole.has(path) && !paired.has(path) && !isBinary(path)),
  );

  // Among exact cases, a doubtful pair is only named.
  const isDoubtful = (pair: Match): boolean =>
    whole.has(pair.name) || (exactNames.length > 0 && partsOf(pair).length > 2);
  const candidates = matches.filter((match) => isPair(match) && !isDoubtful(match));
  const scratch = scratchAmong(candidates, exactNames);
  const pairs = candidates.filter((pair) => !scratch.has(pair));
  const unpaired = exactNames.length > 0 ? [] : matches.filter((match) => !isPair(match));

  const found = new Map([...whole, ...exactHalves]);
  const unique = uniqueIds([...found.keys()]);
  for (const { name, inputs, answers } of [...pairs, ...halvesLike(pairs, unpaired, pathsIn(exactHalves))])
    found.set(unique(name), { inputs: pathsOf(inputs), answers: pathsOf(answers), isLoose: true });
  const scratchPaths = pathsOf([...scratch].flatMap(partsOf));
  const accounted = new Set([...pathsIn([...found]), ...scratchPaths]);
  return { found, scratch: scratchPaths, unused: rest.filter(({ path }) => !accounted.has(path)) };
}
