import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { MAX_CASES } from '../../model/limits.ts';
import { isFolder, isInside, namesIn, shownPath, statOf, visibleEntries } from '../../system/files.ts';

const MAX_ENTRIES = 20 * MAX_CASES;

/** The names in a folder without notes for people, which leaves programs. */
export function programsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => !/^readme\b|\.(md|txt)$/i.test(name));
}

/** A link that left the package could hand any of the user's files to a submission. */
export function requireSoundLinks(folder: string): void {
  const root = realpathSync(folder);
  let seen = 0;
  const refuse = (path: string, cause: string): InputError =>
    new InputError(`${shownPath(path)} is a link that ${cause}.`, 'Replace it with a copy of what it stands for.');
  const walk = (here: string, ancestors: string[]): void => {
    for (const entry of visibleEntries(here)) {
      const path = join(here, entry.name);
      if (++seen > MAX_ENTRIES)
        throw new InputError(`${shownPath(folder)} has over ${MAX_ENTRIES} files.`, 'Use fewer.');
      if (entry.isFile()) continue;
      if (!statOf(path)) throw refuse(path, 'leads nowhere');
      const real = realpathSync(path);
      if (!isInside(root, real)) throw refuse(path, 'leaves the package');
      if (ancestors.includes(real)) throw refuse(path, 'leads back to a folder above it');
      if (isFolder(path)) walk(path, [...ancestors, real]);
    }
  };
  walk(folder, [root]);
}

export function unsupported(file: string, feature: string, fix = 'Judge this problem with problemtools.'): InputError {
  return new InputError(`${shownPath(file)}: tiltyard does not support ${feature}.`, fix);
}
