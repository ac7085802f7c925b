import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { isFile, isFolder, visibleEntries } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';

export const CONFIG_NAME = 'problem.yaml';
export const SETTINGS_NAME = 'tiltyard.yaml';

export function problemIds(workspace: string): string[] {
  const folder = join(workspace, 'problems');
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  // A misspelt name counts too, so that loading complains where verify would have skipped the problem in silence.
  return names.filter((name) => [CONFIG_NAME, 'problem.yml'].some((config) => isFile(join(folder, name, config))));
}

/** The nearest folder, from here upwards, that has problems or settings. */
export function findWorkspace(from = '.'): string | undefined {
  const folder = resolve(from);
  if (problemIds(folder).length > 0 || isFile(join(folder, SETTINGS_NAME))) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}

/** Each id's folder: the workspace's problems, and then those that come with tiltyard. */
export function knownProblemFolders(): Map<string, string> {
  const folders = new Map<string, string>();
  for (const workspace of [findWorkspace() ?? [], packageFile()].flat()) {
    for (const id of problemIds(workspace)) if (!folders.has(id)) folders.set(id, join(workspace, 'problems', id));
  }
  return folders;
}

export function requireOwnFormat({ id, package: rules }: ProblemDefinition): void {
  if (!rules) return;
  throw new InputError(
    `${id} is a Kattis package, whose cases tiltyard does not write.`,
    'Add cases under data/secret yourself.',
  );
}

/** What is written among installed packages is lost at the next install. */
export function requireWritable(problem: ProblemDefinition): void {
  requireOwnFormat(problem);
  const { id, casesFolder } = problem;
  if (!casesFolder.split(sep).includes('node_modules')) return;
  throw new InputError(
    `${id} is part of an installed package, so its cases cannot be changed.`,
    `Copy it first: tiltyard new ${id} --from ${id}`,
  );
}
