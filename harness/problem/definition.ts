import { basename, dirname, join, parse, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import type { ProblemDefinition, ProblemPrograms } from '../model/problem.ts';
import { isFile, isFolder, shownPath, visibleEntries } from '../system/files.ts';
import { readConfig } from './config.ts';
import { isPackage, refuseArchive } from './kattis/detect.ts';
import { readPackage } from './kattis/read-package.ts';
import { CONFIG_NAME, findWorkspace, knownProblemFolders, problemIds } from './workspace.ts';

function findFolder(reference: string): string {
  const workspace = findWorkspace();
  const ids = workspace ? problemIds(workspace) : [];
  if (workspace && ids.includes(reference)) return join(workspace, 'problems', reference);
  if (isFolder(reference)) return resolve(reference);
  if (basename(reference) === CONFIG_NAME && isFile(reference)) return resolve(reference, '..');
  refuseArchive(reference);
  const known = knownProblemFolders();
  const shipped = known.get(reference);
  if (shipped) return shipped;
  throw new InputError(
    `There is no problem "${reference}".`,
    `Give one of ${[...known.keys()].join(', ')}, or the path of a problem or a folder of cases.`,
  );
}

function findPrograms(folder: string): ProblemPrograms {
  const find = (stem: string): string | undefined => {
    const files = visibleEntries(folder)
      .filter(({ name }) => parse(name).name === stem && !/\.(md|txt)$/.test(name))
      .map(({ name }) => join(folder, name));
    if (files.length > 1) throw new InputError(`${files.map(shownPath).join(' and ')} both exist.`, 'Keep one.');
    return files[0];
  };
  return {
    generator: find('generator'),
    validator: find('validator'),
    reference: find('reference'),
    bruteForce: find('brute-force'),
    checker: find('checker'),
    interactor: find('interactor'),
  };
}

function bareFolder(folder: string): ProblemDefinition {
  return {
    id: basename(folder),
    title: basename(folder),
    folder,
    casesFolder: folder,
    limits: DEFAULT_LIMITS,
    comparison: { mode: 'lines' },
    oneQueryPerLine: false,
    groups: [],
    programs: {},
  };
}

/** For loose files: no programs, the default rules, and saved cases under ./testcases. */
export function looseDefinition(): ProblemDefinition {
  return { ...bareFolder(resolve('testcases')), id: 'loose files' };
}

function configuredFolder(folder: string): ProblemDefinition {
  const { title, source, limits, comparison, tolerance, groups, ...config } = readConfig(join(folder, CONFIG_NAME));
  const id = basename(folder);
  const companion = (kind: string): string => {
    const isInWorkspace = basename(dirname(folder)) === 'problems' && !isFolder(join(folder, kind));
    return isInWorkspace ? resolve(folder, '..', '..', kind, id) : join(folder, kind);
  };
  const statementFile = join(folder, 'statement.md');
  return {
    id,
    title: title ?? id,
    source,
    folder,
    casesFolder: companion('testcases'),
    solutionsFolder: companion('solutions'),
    statementFile: isFile(statementFile) ? statementFile : undefined,
    limits: {
      timeMs: limits?.time ? Math.round(limits.time * 1000) : DEFAULT_LIMITS.timeMs,
      memoryMiB: limits?.memory ?? DEFAULT_LIMITS.memoryMiB,
      outputMiB: limits?.output ?? DEFAULT_LIMITS.outputMiB,
    },
    comparison: { mode: comparison ?? 'lines', tolerance },
    oneQueryPerLine: config.oneQueryPerLine ?? false,
    bruteForceMaxBytes: config.bruteForceMaxBytes,
    groups: (groups ?? []).map(({ name, points, scoring = 'all-or-nothing' }) => ({ name, points, scoring })),
    programs: findPrograms(folder),
  };
}

/** `reference` is an id in the workspace, or the path of a problem folder, a Kattis package or a bare folder of cases. */
export function loadDefinition(reference: string): ProblemDefinition {
  const folder = findFolder(reference);
  if (isPackage(folder)) return readPackage(folder);
  if (isFile(join(folder, CONFIG_NAME))) return configuredFolder(folder);
  const nearMiss = visibleEntries(folder).find(({ name }) => /^problem\.ya?ml$/i.test(name));
  if (!nearMiss) return bareFolder(folder);
  throw new InputError(`${shownPath(join(folder, nearMiss.name))} would be ignored.`, `Rename it to ${CONFIG_NAME}.`);
}

/** The problems named or, with none, all of the workspace's. */
export function loadDefinitions(references: string[] = []): ProblemDefinition[] {
  if (references.length > 0) return references.map(loadDefinition);
  const workspace = findWorkspace();
  const ids = workspace ? problemIds(workspace) : [];
  if (ids.length > 0) return ids.map(loadDefinition);
  throw new InputError(
    `There is no problems/<id>/${CONFIG_NAME} here or above.`,
    'Change to a workspace, name a problem, or start one with "tiltyard new".',
  );
}
