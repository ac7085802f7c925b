import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { allNamesIn, isFile, isFolder, isInside, pathsUnder, shownPath, statOf } from '../system/files.ts';
import type { Guard } from './guard.ts';
import type { Files } from './part.ts';

const MOST_FILES = 2000;
/** A repository's history may hold the solution, and a .env file a password. */
const PRIVATE = /^(\.git|\.hg|\.svn|\.env(\..*)?|\.npmrc|\.DS_Store|node_modules|__pycache__|__MACOSX)$/;

/** A file, or all of a folder, as plain files. `leftOut` gets the paths that are not for handing out. */
export function readHandout(root: string, role: string, guard: Guard, leftOut: string[]): Files {
  const fix = 'Give students a folder of its own, with only what they may have.';
  if (!statOf(root)) throw new InputError(`${shownPath(root)} does not exist.`, 'Give --starter a file or folder.');
  if (!isFolder(root)) return [[basename(root), guard.read(root, role, fix)]];
  const home = realpathSync(root);
  let count = 0;
  const list = (folder: string): string[] =>
    allNamesIn(folder).filter((name) => {
      const path = join(folder, name);
      if (++count > MOST_FILES) throw new InputError(`${shownPath(root)} has over ${MOST_FILES} files.`, fix);
      if (PRIVATE.test(name)) return !leftOut.push(shownPath(path));
      if ((isFile(path) || isFolder(path)) && isInside(home, realpathSync(path))) return true;
      throw new InputError(
        `${shownPath(path)}, ${role}, is not a file of ${shownPath(root)}, nor a link to one. No kit was written.`,
        'Remove it or, if students may have what it leads to, replace it with a copy.',
      );
    });
  return pathsUnder(root, list).map((key) => [key, guard.read(join(root, key), role, fix)]);
}
