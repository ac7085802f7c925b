import { basename, join } from 'node:path';
import type { PackageRules } from '../../model/package.ts';
import type { Problem, TestCase } from '../../model/problem.ts';
import { shownPath } from '../../system/files.ts';
import { CONFIG_NAME } from '../workspace.ts';
import { programsIn, requireSoundLinks } from './files.ts';
import { readMetadata } from './metadata.ts';
import { wordsOf } from './package-yaml.ts';
import { findInputValidators, findOutputValidator, readIncluded } from './programs.ts';
import { readData } from './read-data.ts';
import { noticesOf, refuseUnsupportedTypes } from './remarks.ts';
import { findStatement, titleIn } from './statement.ts';

/** Reads a Kattis package of any version. */
export function readPackage(folder: string): Problem {
  requireSoundLinks(folder);
  const config = join(folder, CONFIG_NAME);
  const metadata = readMetadata(config);
  refuseUnsupportedTypes(folder, metadata);
  const { raw, version, traits, limits, timing, constants } = metadata;
  const flaws = metadata.unknownKeys.map((key) => `${shownPath(config)} has the unknown key "${key}".`);
  if (!timing.isPending && version === '2025-09' && limits.timeMs % timing.resolutionMs !== 0) {
    flaws.push(`${shownPath(config)} has a time_limit that is not a multiple of time_resolution.`);
  }
  const validator = findOutputValidator(folder, metadata, flaws);
  const { tree, cases, groups, grading } = readData(folder, metadata, validator, flaws);
  const allowed = wordsOf(raw.languages ?? 'all');
  const rules: PackageRules = {
    ...{ version, grading, timing, constants, flaws },
    isScored: traits.has('scoring'),
    prefersLowScores: traits.has('scoring') && (raw.scoring ?? raw.grading)?.objective === 'min',
    included: readIncluded(folder, metadata),
    languages: allowed.includes('all') ? undefined : allowed,
    codeKiB: raw.limits?.code,
    inputValidators: findInputValidators(folder),
    validatorArgs: [
      ...new Map(cases.map(({ validatorArgs = [] }) => [JSON.stringify(validatorArgs), validatorArgs])).values(),
    ],
  };
  const statementFile = findStatement(folder);
  const accepted = join(folder, 'submissions', 'accepted');
  // Which of them can be the reference depends on the machine.
  const reference = programsIn(accepted).length > 0 ? accepted : undefined;
  // Inputs that are not among the cases, as in a stress test, are judged like the last case.
  const { comparison, checkerArgs, solutionArgs } = cases.at(-1) as TestCase;
  return {
    id: basename(folder),
    title: metadata.title ?? titleIn(statementFile) ?? basename(folder),
    source: metadata.source,
    ...{ folder, casesFolder: join(folder, 'data'), solutionsFolder: join(folder, 'submissions'), statementFile },
    ...{ limits, comparison: comparison ?? { mode: 'kattis' }, checkerArgs, solutionArgs, oneQueryPerLine: false },
    programs: { reference, [traits.has('interactive') ? 'interactor' : 'checker']: validator },
    ...{ groups, cases, package: rules },
    notices: [
      ...noticesOf(folder, metadata, tree),
      ...(rules.prefersLowScores ? ['Lower scores are better in this problem.'] : []),
    ],
  };
}
