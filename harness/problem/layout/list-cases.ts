// A folder's cases, and an account of every file that looks like one and is not.

import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { groupOf, type ProblemDefinition, REGRESSION_GROUP, SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import { listed } from '../../model/text.ts';
import { namesIn, shownPath } from '../../system/files.ts';
import { excuseHalfCase, inputOf, onlyOne } from '../cases.ts';
import { type CaseFiles, findCaseFiles } from './find-cases.ts';
import type { Listing } from './list-files.ts';

const MOST_NAMED = 50;
const RULES = {
  part: 'An input and its answer have the same name but for words such as in and out, as 1.in and 1.out, or input1.txt and output1.txt.',
  extra: "A case's arguments go under args in NAME.yaml, and its files in a folder NAME.files, beside its answer.",
};

export interface CaseList {
  cases: TestCase[];
  notices: string[];
}

export interface Choice {
  listing?: Listing;
  /** Why these files are left out, if they are. */
  objection?(name: string, files: CaseFiles): string | undefined;
  /** What to say if no case is left. */
  lack?: InputError;
}

const orGenerate = ({ programs, id }: ProblemDefinition): string =>
  programs.reference ? `, or run "tiltyard generate ${id}"` : '';

function caseOf(definition: ProblemDefinition, name: string, found: CaseFiles): TestCase {
  const [input, answerFile] = [inputOf(definition.casesFolder, name, found), onlyOne(found.answers)];
  if (answerFile) return { name, group: groupOf(name), ...input, answerFile };
  const stem = shownPath(join(definition.casesFolder, name));
  throw new InputError(
    `${shownPath(input.inputFile)} has no answer.`,
    found.isLoose
      ? `Add one that is named like the others, or ${stem}.out${orGenerate(definition)}.`
      : `Add ${stem}.out or ${stem}.ans${orGenerate(definition)}.`,
  );
}

/** Where groups are declared, a case outside them is an error. A pair of scratch files there is not. */
function outsideGroups({ groups }: ProblemDefinition): Choice['objection'] {
  const names = [SAMPLE_GROUP, REGRESSION_GROUP, ...groups.map(({ name }) => name)];
  return (name, { isLoose }) =>
    isLoose && groups.length > 0 && !names.includes(groupOf(name)) ? "A case lies in its group's folder." : undefined;
}

function noCases(definition: ProblemDefinition): InputError {
  const { casesFolder } = definition;
  const zips = namesIn(casesFolder).flatMap((name) => (/\.zip$/i.test(name) ? shownPath(join(casesFolder, name)) : []));
  const fix = `Add NAME.in with NAME.out or NAME.ans${orGenerate(definition)}. Or add test files, named like stack.test.ts.`;
  return new InputError(
    `${shownPath(casesFolder)} has no cases.`,
    zips.length > 0 && !definition.packedIn ? `If they are in a zip, give that: ${listed(zips)}. ${fix}` : fix,
  );
}

export function listCases(definition: ProblemDefinition, choice: Choice = {}): CaseList {
  const { listing, objection = outsideGroups(definition) } = choice;
  const unused = new Map<string, string[]>();
  const leaveOut = (reason: string, ...names: string[]): void =>
    void (unused.get(reason)?.push(...names) ?? unused.set(reason, names));
  const found = findCaseFiles(definition.casesFolder, {
    listing,
    onUnused: (what, kind) => leaveOut(RULES[kind], what),
  });
  const [cases, excuses]: [TestCase[], string[]] = [[], []];
  for (const [name, files] of found) {
    const reason = objection?.(name, files);
    try {
      if (reason) leaveOut(reason, ...[...files.inputs, ...files.answers].map(shownPath));
      else cases.push(caseOf(definition, name, files));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      excuses.push(excuseHalfCase(name, error, definition));
    }
  }
  const notices = [
    ...excuses,
    ...Array.from(unused, ([reason, names]) => `Not used: ${listed(names, MOST_NAMED)}. ${reason}`),
  ];
  if (cases.length > 0) return { cases, notices };
  const { message, fix } = choice.lack ?? noCases(definition);
  throw new InputError([message, ...notices].join(' '), fix);
}
