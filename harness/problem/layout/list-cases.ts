// A folder's cases, and an account of every file that looks like one and is not.

import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { groupOf, REGRESSION_GROUP, SAMPLE_GROUP } from '../../model/group.ts';
import { phrase, thePath, thePaths } from '../../model/phrase.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import type { TestCase } from '../../model/test-case.ts';
import { listed } from '../../model/text.ts';
import { isInside, namesIn, realPathOf, shownPath } from '../../system/files.ts';
import { excuseHalfCase, inputOf, onlyOne } from '../cases.ts';
import { type CaseFiles, findCaseFiles, type UnusedKind } from './find-cases.ts';
import { type FolderContents, listFiles } from './list-files.ts';
import { casesOutside } from './outside.ts';
import { partsOf } from './pair-up.ts';

const MOST_NAMED = 50;
const RULES: Record<UnusedKind, string> = {
  part: 'An input and its answer have the same name but for words such as in and out, as 1.in and 1.out, or input1.txt and output1.txt.',
  scratch: 'No other case is named so, and these may be left from one run. To judge them, name them like the others.',
  extra: "A case's arguments go under args in NAME.yaml, and its files in a folder NAME.files, beside its answer.",
};

export interface CaseList {
  cases: TestCase[];
  notices: string[];
}

export interface CaseChoice {
  listing?: FolderContents;
  /** Why these files are left out, if they are. */
  objection?(name: string, files: CaseFiles): string | undefined;
  leftOut?: LeftOut;
  /** What to say if no case is left. */
  lack?: InputError;
}

const orGenerate = ({ programs, id }: ProblemDefinition): string =>
  programs.reference ? `, or run "tiltyard generate ${id}"` : '';

function caseOf(definition: ProblemDefinition, name: string, found: CaseFiles): TestCase {
  const [input, answerFile] = [inputOf(definition.casesFolder, name, found), onlyOne(found.answers)];
  if (answerFile) return { name, group: groupOf(name), ...input, answerFile };
  const stem = thePath(join(definition.casesFolder, name));
  throw new InputError(
    'bad-problem',
    phrase`${thePath(input.inputFile)} has no answer.`,
    found.isLoose
      ? phrase`Add one that is named like the others, or ${stem}.out${orGenerate(definition)}.`
      : phrase`Add ${stem}.out or ${stem}.ans${orGenerate(definition)}.`,
  );
}

/** Where groups are declared, a case outside them is an error. A pair of scratch files there is not. */
function outsideGroups({ groups }: ProblemDefinition): CaseChoice['objection'] {
  const names = [SAMPLE_GROUP, REGRESSION_GROUP, ...groups.map(({ name }) => name)];
  return (name, { isLoose }) =>
    isLoose && groups.length > 0 && !names.includes(groupOf(name)) ? "A case lies in its group's folder." : undefined;
}

function noCases(definition: ProblemDefinition): InputError {
  const { casesFolder } = definition;
  const { handedIn = [] } = definition.request;
  const inside = handedIn.filter((folder) => isInside(realPathOf(casesFolder), folder));
  const zips = namesIn(casesFolder).flatMap((name) => (/\.zip$/i.test(name) ? join(casesFolder, name) : []));
  const fix = `Add NAME.in with NAME.out or NAME.ans${orGenerate(definition)}. Or add test files, named like stack.test.ts.`;
  return new InputError(
    'bad-problem',
    phrase`${thePath(casesFolder)} has no cases${inside.length > 0 ? phrase` outside ${thePaths(inside)}, which is being judged` : ''}.`,
    zips.length > 0 && !definition.origin.packedIn
      ? phrase`If they are in a zip, give that: ${thePaths(zips)}. ${fix}`
      : fix,
  );
}

/** Gathers what is not used, into one note for each reason. */
export class LeftOut {
  readonly #byReason = new Map<string, string[]>();

  add(reason: string, names: string[]): void {
    for (const name of names) if (!this.#byReason.get(reason)?.push(name)) this.#byReason.set(reason, [name]);
  }

  readonly onUnused = (what: string, kind: UnusedKind): void => this.add(RULES[kind], [what]);

  get notices(): string[] {
    return Array.from(this.#byReason, ([reason, names]) => `Not used: ${listed(names, MOST_NAMED)}. ${reason}`);
  }
}

/** A few loose pairs among NAME.in cases may be leftovers, and they change the score. */
function remarkOnMixture(cases: TestCase[], found: Map<string, CaseFiles>): string[] {
  const loose = cases.filter(({ name }) => found.get(name)?.isLoose);
  const exact = cases.filter(({ name, group }) => !found.get(name)?.isLoose && group !== REGRESSION_GROUP);
  if (loose.length === 0 || loose.length > exact.length) return [];
  const pairs = loose.map(({ inputFile, answerFile }) => `${shownPath(inputFile)} with ${shownPath(answerFile)}`);
  return [`Judged too, though not named like the other cases: ${listed(pairs)}. Move away what is no case.`];
}

export function listCases(definition: ProblemDefinition, choice: CaseChoice = {}): CaseList {
  const { folder, casesFolder } = definition;
  const { listing = listFiles(casesFolder), objection = outsideGroups(definition), leftOut = new LeftOut() } = choice;
  const found = findCaseFiles(casesFolder, { listing, onUnused: leftOut.onUnused });
  leftOut.add(`This problem's cases lie in ${shownPath(casesFolder)}.`, casesOutside(folder, casesFolder));
  const [cases, excuses]: [TestCase[], string[]] = [[], []];
  for (const [name, files] of found) {
    const reason = objection?.(name, files);
    try {
      if (reason) leftOut.add(reason, partsOf(files).map(shownPath));
      else cases.push(caseOf(definition, name, files));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      excuses.push(excuseHalfCase(name, error, definition));
    }
  }
  const notices = [...excuses, ...remarkOnMixture(cases, found), ...leftOut.notices];
  if (cases.length > 0) return { cases, notices };
  const { message, fix } = choice.lack ?? noCases(definition);
  throw new InputError('bad-problem', [message, ...notices].join(' '), fix);
}
