import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { ProblemDefinition, ProblemOrigin } from '../model/problem.ts';
import { isInside, meantPath } from '../system/files.ts';
import { requirePermitted } from '../system/permitted-paths.ts';
import { findWorkspace, SETTINGS_NAME } from './workspace.ts';

/** Throws if reading this file or folder of the problem's would follow a link that it must not. */
export function requireSoundLinks({ unsoundLinks }: Pick<ProblemOrigin, 'unsoundLinks'>, path: string): void {
  const link = unsoundLinks.find((each) => isInside(path, each.path) || isInside(each.path, path));
  if (link) throw new InputError('unsafe', link.complaint, 'Replace it with a copy of what it stands for.');
}

/** A problem, or a folder that stands for one. */
type Owner = Pick<ProblemDefinition, 'id' | 'folder'> & Partial<Pick<ProblemDefinition, 'origin'>>;

/** The folders whose files a problem may call its own. */
export function homesOf({ folder, origin }: Owner): string[] {
  return [origin?.wrappedIn ?? folder, findWorkspace(folder) ?? []].flat();
}

/** No format finds a program outside the problem's folder, so one that lies there was put in by the library's caller. */
export function isUsersProgram({ folder, request }: ProblemDefinition, path: string): boolean {
  return request.namedPrograms.includes(meantPath(path)) || !isInside(folder, path);
}

/** A link, an import or a path in a problem could otherwise hand any of the user's files to a program. */
export function requireOwnFiles(problem: Owner, files: string[], alsoIn: string[] = []): void {
  requirePermitted(
    files,
    [...homesOf(problem), ...alsoIn],
    (path, real) => {
      const file = path === real ? thePath(real) : phrase`${thePath(path)}, a link to ${thePath(real)}`;
      return phrase`${problem.id} would read ${file}, which is outside its folder and its workspace.`;
    },
    `If both are yours, an empty ${SETTINGS_NAME} in a folder above them makes them one workspace.`,
  );
}
