import { dirname, join, resolve } from 'node:path';
import { isFile, isFolder, visibleEntries } from '../system/files.ts';

export const CONFIG_NAME = 'problem.yaml';

export function problemIds(workspace: string): string[] {
  const folder = join(workspace, 'problems');
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  // A misspelt name counts too, so that loading complains where verify would have skipped the problem in silence.
  return names.filter((name) => [CONFIG_NAME, 'problem.yml'].some((config) => isFile(join(folder, name, config))));
}

/** The nearest folder, from here upwards, that has problems. */
export function findWorkspace(from = '.'): string | undefined {
  const folder = resolve(from);
  if (problemIds(folder).length > 0) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}
