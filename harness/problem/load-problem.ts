import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { type Limits, MIB } from '../model/limits.ts';
import {
  type Comparison,
  type Group,
  hasCases,
  type Problem,
  type ProblemDefinition,
  REGRESSION_GROUP,
  SAMPLE_GROUP,
  type TestCase,
} from '../model/problem.ts';
import { equalShareGroups } from '../model/score.ts';
import { shownPath, statOf } from '../system/files.ts';
import { listCases, readCaseText } from './cases.ts';
import { loadDefinition } from './definition.ts';
import { CONFIG_NAME } from './workspace.ts';

export interface Overrides extends Partial<Limits> {
  comparison?: Comparison;
}

export function withOverrides(problem: ProblemDefinition, overrides: Overrides): ProblemDefinition {
  const { timeMs, memoryMiB, outputMiB } = problem.limits;
  const rules = problem.package;
  const isTimed = rules && overrides.timeMs !== undefined;
  const cases =
    overrides.comparison && hasCases(problem) && problem.cases.map((each) => ({ ...each, comparison: undefined }));
  return {
    ...problem,
    ...(isTimed && { package: { ...rules, timing: { ...rules.timing, isPending: false } } }),
    ...(cases && { cases }),
    limits: {
      timeMs: overrides.timeMs ?? timeMs,
      memoryMiB: overrides.memoryMiB ?? memoryMiB,
      outputMiB: overrides.outputMiB ?? outputMiB,
    },
    comparison: overrides.comparison ?? problem.comparison,
  };
}

/** Every case must be in a group and every group must have cases, or scores would be wrong in silence. */
function declaredGroups({ groups, folder, casesFolder }: ProblemDefinition, cases: TestCase[]): Group[] {
  const config = shownPath(join(folder, CONFIG_NAME));
  const present = new Set(cases.map(({ group }) => group));
  const empty = groups.find(({ name }) => !present.has(name));
  if (empty) {
    const fix = `Generate or add cases in ${shownPath(join(casesFolder, empty.name))}, or remove the group.`;
    throw new InputError(`${config} lists the group "${empty.name}", which has no cases.`, fix);
  }
  const unscored = [SAMPLE_GROUP, REGRESSION_GROUP]
    .filter((name) => present.has(name) && !groups.some((group) => group.name === name))
    .map((name): Group => ({ name, points: 0, scoring: 'per-case' }));
  const all = [...groups, ...unscored];
  const stray = cases.find(({ group }) => !all.some(({ name }) => name === group));
  if (!stray) return all;
  const fix = `Move it into a group's folder, or list "${stray.group}" under groups in ${config}.`;
  throw new InputError(`${shownPath(stray.inputFile)} is in no group.`, fix);
}

/** An answer over the output limit would give every right solution OLE. */
function requirePrintable({ answerFile }: TestCase, { outputMiB }: Limits): void {
  const isOver = (bytes = 0): boolean => bytes > outputMiB * MIB;
  if (!isOver(statOf(answerFile)?.size) || !isOver(Buffer.byteLength(readCaseText(answerFile)))) return;
  throw new InputError(
    `${shownPath(answerFile)} is larger than the output limit of ${outputMiB} MiB.`,
    `Raise the limit, with --output-limit or in ${CONFIG_NAME}.`,
  );
}

export function withCases(definition: ProblemDefinition): Problem {
  if (hasCases(definition)) {
    // What a package's own validator reads as the answer need not be what a solution prints.
    for (const testCase of definition.cases) if (!testCase.checkerArgs) requirePrintable(testCase, definition.limits);
    return definition;
  }
  const orGenerate = definition.programs.reference ? `, or run "tiltyard generate ${definition.id}"` : '';
  const cases = listCases(definition.casesFolder, orGenerate);
  if (cases.length === 0) {
    const fix = `Add NAME.in with NAME.out or NAME.ans${orGenerate}.`;
    throw new InputError(`${shownPath(definition.casesFolder)} has no cases.`, fix);
  }
  for (const testCase of cases) requirePrintable(testCase, definition.limits);
  const groups = definition.groups.length > 0 ? declaredGroups(definition, cases) : equalShareGroups(cases);
  groups.sort((left, right) => Number(right.name === SAMPLE_GROUP) - Number(left.name === SAMPLE_GROUP));
  return { ...definition, groups, cases: groups.flatMap(({ name }) => cases.filter(({ group }) => group === name)) };
}

export function loadProblem(reference: string, overrides: Overrides = {}): Problem {
  return withCases(withOverrides(loadDefinition(reference), overrides));
}
