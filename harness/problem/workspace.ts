import { dirname, join, resolve } from 'node:path';
import { isFile, isFolder, visibleEntries } from '../system/files.ts';

export const CONFIG_NAME = 'problem.yaml';

export function problemIds(workspace: string): string[] {
  const folder = join(workspace, 'problems');
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  return names.filter((name) => isFile(join(folder, name, CONFIG_NAME)));
}

/** The nearest folder, from here upwards, that has problems. */
export function findWorkspace(from = '.'): string | undefined {
  const folder = resolve(from);
  if (problemIds(folder).length > 0) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}
