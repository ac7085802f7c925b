import { basename, dirname, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { listed } from '../model/text.ts';
import { isFile, isFolder, isInside, meantPath, pathsUpFrom, visibleEntries } from '../system/files.ts';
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
  return pathsUpFrom(meantPath(from)).find(
    (folder) => problemIds(folder).length > 0 || isFile(join(folder, SETTINGS_NAME)),
  );
}

/** Each id's folder: the workspace's problems, and then those that come with tiltyard. */
export function knownProblemFolders(from = '.'): Map<string, string> {
  const folders = new Map<string, string>();
  for (const workspace of [findWorkspace(from) ?? [], packageFile()].flat()) {
    for (const id of problemIds(workspace)) if (!folders.has(id)) folders.set(id, join(workspace, 'problems', id));
  }
  return folders;
}

/** The ids of all of a workspace's problems. There has to be one. */
export function allProblemIds(from: string): string[] {
  const workspace = findWorkspace(from);
  const ids = workspace ? problemIds(workspace) : [];
  if (ids.length > 0) return ids;
  throw new InputError(
    'not-found',
    `There is no problems/<id>/${CONFIG_NAME} here or above.`,
    'Change to a workspace, name a problem, or start one with "tiltyard new".',
  );
}

export const isShipped = ({ folder }: ProblemDefinition): boolean => isInside(packageFile('problems'), folder);

/** Whose settings a problem is judged by. A shipped one, or one in no workspace, borrows the user's. */
export function workspaceOf(problem: ProblemDefinition, from: string): string | undefined {
  return (
    problem.request.workspace ??
    (isShipped(problem) ? undefined : findWorkspace(problem.origin.packedIn ?? problem.folder)) ??
    findWorkspace(from)
  );
}

/** Read as a folder of cases, a workspace would merge all of its problems into one. */
export function refuseSeveralProblems(folder: string): void {
  const isPart = ['problems', 'testcases'].includes(basename(folder));
  const ids = problemIds(isPart ? dirname(folder) : folder);
  // Saved cases may lie directly in testcases/, and belong to no problem.
  if (!ids.some((id) => !isPart || isFolder(join(folder, id)))) return;
  throw new InputError(
    'bad-usage',
    phrase`${thePath(folder)} holds a workspace's problems, and is not one problem.`,
    `Name one in its place: ${listed(ids, 10)}. To grade several at once, list them in an assignment.yaml and give that.`,
  );
}
