// A course's npm packages are found as Node finds them, and used where they lie.

import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { InputError } from '../model/errors.ts';
import { Phrase, type Wording } from '../model/phrase.ts';
import { shellWord } from '../model/text.ts';
import { allNamesIn, isFile, isFolder, isInside, meantPath, shownPath, statOf } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';
import { quietly } from '../system/quietly.ts';
import type { Course } from './suite.ts';

export interface Package {
  folder: string;
  version: string;
  bin?: string | Record<string, string>;
}

/** `level` counts the folders between the course's and the one that has it. */
export interface PackageRoot {
  folder: string;
  level: number;
}

/** Each node_modules at or above a folder, nearest first. A link that leads to any other kind of folder is not followed. */
export function packageRoots(from: string, level = 0): PackageRoot[] {
  const folder = isFolder(join(from, 'node_modules')) ? realpathSync(join(from, 'node_modules')) : '';
  const above = dirname(from) === from ? [] : packageRoots(dirname(from), level + 1);
  return basename(folder) === 'node_modules' ? [{ folder, level }, ...above] : above;
}

/** On a worker, that is the folder that it was started in. */
export const homeOf = ({ home }: Pick<Course, 'home'>): string => (isFolder(home) ? home : meantPath('.'));

export function findPackage(name: string, from: string): Package | undefined {
  const manifest = packageRoots(from)
    .map(({ folder }) => join(folder, name, 'package.json'))
    .find(isFile);
  const fields = manifest && quietly(() => JSON.parse(readFileSync(manifest, 'utf8')));
  return fields ? { folder: realpathSync(dirname(manifest)), version: fields.version, bin: fields.bin } : undefined;
}

/** The dependencies that are links to the course's own folders, as a workspace's are, each with that folder's key. */
export function linkedPackages(course: Course): Map<string, string> {
  const home = realpathSync(homeOf(course));
  return new Map(
    Object.keys(course.dependencies).flatMap((name) => {
      const folder = quietly(() => realpathSync(join(home, 'node_modules', name)));
      const key = folder && isInside(home, folder) ? relative(home, folder) : 'node_modules';
      return key.includes('node_modules') ? [] : [[name, key]];
    }),
  );
}

/** One that comes with tiltyard, or with the first of its own dependencies here. */
export function ownPackage(...chain: string[]): Package {
  const onward = (from: Package, name: string): Package => findPackage(name, from.folder) as Package;
  return chain.reduce(onward, { folder: packageFile(), version: '' });
}

/** What to type, for the folder that has the course's package.json or is to have one. */
export function installCommand({ home, files }: Course, names: string[] = []): Wording {
  const manifest =
    files.find(({ key }) => key === 'package.json') ?? files.find(({ key }) => /^(\.\.\/)+package\.json$/.test(key));
  const folder = join(homeOf({ home }), dirname(manifest?.key ?? '.'));
  const wanted = names.length > 0 ? ['--save-dev', ...names] : [];
  // What is shown of a zip is no folder.
  if (!isFolder(meantPath(shownPath(folder))))
    return `Unpack the course, run "${['npm', 'install', ...wanted].join(' ')}" in its folder, and name that.`;
  return new Phrase((reader) => {
    const shown = reader.path(folder);
    return `Run "${['npm', 'install', ...(shown === '.' ? [] : ['--prefix', shellWord(shown)]), ...wanted].join(' ')}".`;
  });
}

/** A submission may need one that no test imports, and would get 0 for the lack. */
export function requireDependencies(course: Course): void {
  const missing = Object.keys(course.dependencies).filter((name) => !findPackage(name, homeOf(course)));
  if (missing.length === 0) return;
  const more = missing.length > 5 ? ` and ${missing.length - 5} more` : '';
  throw new InputError(
    'missing-tool',
    `The course's package.json asks for packages that are not installed: ${missing.slice(0, 5).join(', ')}${more}.`,
    installCommand(course),
  );
}

/** It changes with each install. */
export function packagesStamp(course: Course): unknown {
  const home = homeOf(course);
  return [
    Object.keys(course.dependencies).map((name) => findPackage(name, home)?.version),
    packageRoots(home).map(({ folder }) => [
      allNamesIn(folder).filter((name) => !name.startsWith('.')),
      statOf(join(folder, '.package-lock.json'))?.size,
    ]),
  ];
}
