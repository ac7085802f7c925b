import { basename, join } from 'node:path';
import type { Problem, TestCase } from '../../model/problem.ts';
import { isInside, shownPath } from '../../system/files.ts';
import { validatorArgsAmong } from '../cases.ts';
import type { PackageRules } from '../loaded.ts';
import { CONFIG_NAME } from '../workspace.ts';
import { programsIn, unsoundLinksIn } from './files.ts';
import { readMetadata } from './metadata.ts';
import { wordsOf } from './package-yaml.ts';
import { findInputValidators, findOutputValidator, readIncluded } from './programs.ts';
import { readData } from './read-data.ts';
import { refuseUnsupportedTypes, remarksOn } from './remarks.ts';
import { findStatement, titleIn } from './statement.ts';

export interface Package extends Problem {
  package: PackageRules;
}

/** Reads a Kattis package of any version. */
export function readPackage(folder: string): Package {
  const unsoundLinks = unsoundLinksIn(folder);
  const config = join(folder, CONFIG_NAME);
  const metadata = readMetadata(config);
  refuseUnsupportedTypes(folder, metadata);
  const { raw, version, traits, limits, timing, constants } = metadata;
  const flaws = metadata.unknownKeys.map((key) => `${shownPath(config)} has the unknown key "${key}".`);
  flaws.push(...unsoundLinks.map(({ complaint }) => complaint));
  if (!timing.isPending && version === '2025-09' && limits.timeMs % timing.resolutionMs !== 0) {
    flaws.push(`${shownPath(config)} has a time_limit that is not a multiple of time_resolution.`);
  }
  const validator = findOutputValidator(folder, metadata, flaws);
  const { tree, cases, groups, root, notices } = readData(folder, metadata, validator, flaws);
  const allowed = wordsOf(raw.languages ?? 'all');
  const isScored = traits.has('scoring');
  const prefersLowScores = isScored && (raw.scoring ?? raw.grading)?.objective === 'min';
  const inputValidators = findInputValidators(folder);
  const validators = inputValidators.map((path) => join(folder, path));
  const submissions = {
    included: readIncluded(folder, metadata),
    languages: allowed.includes('all') ? undefined : allowed,
    codeKiB: raw.limits?.code,
    heedsShebang: version === 'legacy',
  };
  const statementFile = [findStatement(folder)].find(
    (file) => file && !unsoundLinks.some(({ path }) => isInside(path, file)),
  );
  const accepted = join(folder, 'submissions', 'accepted');
  // Which of them can be the reference depends on the machine.
  const reference = programsIn(accepted).length > 0 ? accepted : undefined;
  // Inputs that are not among the cases, as in a stress test, are judged like the last case.
  const { comparison, checkerArgs, solutionArgs, solutionFiles } = cases.at(-1) as TestCase;
  return {
    format: 'kattis',
    package: {
      ...{
        ...submissions,
        version,
        isScored,
        prefersLowScores,
        grading: root,
        timing,
        constants,
        flaws,
        inputValidators,
      },
      validatorArgs: validatorArgsAmong(cases),
    },
    id: basename(folder),
    title: metadata.title ?? titleIn(statementFile) ?? basename(folder),
    source: metadata.source,
    ...{ folder, casesFolder: join(folder, 'data'), solutionsFolder: join(folder, 'submissions'), statementFile },
    ...{
      limits,
      comparison: comparison ?? { mode: 'kattis' },
      checkerArgs,
      solutionArgs,
      solutionFiles,
      oneQueryPerLine: false,
    },
    programs: { reference, [traits.has('interactive') ? 'interactor' : 'checker']: validator },
    ...{ groups, cases, timing, constants, flaws, unsoundLinks, hasExactOutputLimit: true },
    scoring: { root, isPassFail: !isScored, prefersLowScores },
    validators,
    // Even one that includes testlib.h, which it then uses only to read.
    protocols: Object.fromEntries([...validators, ...(validator ? [validator] : [])].map((path) => [path, 'kattis'])),
    ...(traits.has('multi-pass') && { mostPasses: Math.floor(raw.limits?.validation_passes ?? 2) }),
    submissions,
    notices: [
      ...notices,
      ...remarksOn(folder, metadata, tree),
      ...(prefersLowScores ? ['Lower scores are better in this problem.'] : []),
    ],
  };
}
