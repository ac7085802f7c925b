// Finds an installed package and all that it depends on, as Node would, however they are laid out on disk.

import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { InputError, messageOf } from '../../../../model/errors.ts';
import { MIB } from '../../../../model/limits.ts';
import type { AllowedPackage } from '../../../../model/npm-package.ts';
import { phrase, thePath } from '../../../../model/phrase.ts';
import { digestOf, isFile, isInside, pathsUnder, sha256 } from '../../../../system/files.ts';
import { requirePermitted } from '../../../../system/permitted-paths.ts';

const MOST_FILES = 100_000;
const MOST_MIB = 512;

interface PackageJson {
  version?: string;
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
}

/** One folder under some node_modules. */
export interface InstalledPackage {
  name: string;
  version: string;
  /** Its real path. */
  folder: string;
  /** The hash of each file, by its path in the folder. */
  files: Map<string, string>;
  /** Of those files alone. */
  digest: string;
  dependencies: Map<string, InstalledPackage>;
}

export interface FoundPackage {
  allowed: AllowedPackage;
  /** The package and, if they are installed apart, its types. */
  roots: InstalledPackage[];
}

/** A name is also a path under node_modules, so this keeps it from leading anywhere else. */
export const isPackageName = (name: string): boolean => /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/.test(name);

export const typesNameOf = (name: string): string => `@types/${name.replace(/^@(.*)\//, '$1__')}`;

/** The packages, and all that they depend on. */
export function withDependencies(roots: InstalledPackage[]): InstalledPackage[] {
  const all = new Set(roots);
  for (const { dependencies } of all) for (const each of dependencies.values()) all.add(each);
  return [...all];
}

/** The folder in whose node_modules it is. */
function lookUp(name: string, from: string): string | undefined {
  if (isFile(join(from, 'node_modules', name, 'package.json'))) return from;
  return dirname(from) === from ? undefined : lookUp(name, dirname(from));
}

/** A link in node_modules could pass off any of the user's projects as a package. */
function installedFolder(name: string, project: string, homes: string[]): string {
  const link = join(project, 'node_modules', name);
  const folder = realpathSync(link);
  if (folder.split(sep).includes('node_modules')) return folder;
  requirePermitted(
    [link],
    [project, ...homes],
    (path, real) => phrase`${thePath(path)} is a link to ${thePath(real)}, outside its project.`,
  );
  return folder;
}

/** Its own files: not the packages nested in it, nor what a link leads to outside it. */
function ownFiles(root: string): string[] {
  return pathsUnder(root, (folder) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (folder === root && ['node_modules', '.git'].includes(entry.name)) return [];
      const isOwn = entry.isDirectory() || entry.isFile() || (isFile(path) && isInside(root, realpathSync(path)));
      return isOwn ? entry.name : [];
    }),
  );
}

/** Reads each folder once, however many packages depend on it. */
export class PackageReader {
  readonly #secrets: string[];
  readonly #known = new Map<string, InstalledPackage>();
  #files = 0;
  #bytes = 0;

  /** No package may hold one of the `secrets`, which are real paths. */
  constructor(secrets: string[] = []) {
    this.#secrets = secrets;
  }

  /** From the first of the folders in or above which it is installed. */
  find(name: string, homes: string[]): FoundPackage | undefined {
    const home = isPackageName(name) ? homes.find((each) => lookUp(name, each)) : undefined;
    if (home === undefined) return undefined;
    const roots = [name, typesNameOf(name)].flatMap((each) => this.#from(each, home) ?? []);
    // Nothing of the layout counts, so that npm's install on one machine matches pnpm's on another.
    const parts = withDependencies(roots).map(({ digest, dependencies }) =>
      digestOf([digest, Array.from(dependencies, ([key, each]) => [key, each.digest])]),
    );
    const installs = roots.map((each) => (each.version ? `${each.name}@${each.version}` : each.name));
    return { roots, allowed: { name, installs, digest: digestOf([name, [...new Set(parts)].sort()]) } };
  }

  #from(name: string, from: string, projects: string[] = []): InstalledPackage | undefined {
    const project = lookUp(name, from);
    if (!project) return undefined;
    const folder = installedFolder(name, project, projects);
    const key = `${name} ${folder}`;
    const known = this.#known.get(key);
    if (known) return known;
    const [{ version = '', dependencies, optionalDependencies, peerDependencies }, files] = this.#read(name, folder);
    const installed: InstalledPackage = {
      name,
      version,
      folder,
      files,
      digest: digestOf([...files]),
      dependencies: new Map(),
    };
    this.#known.set(key, installed);
    for (const other of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }).sort()) {
      // The type checker brings Node's types itself.
      if (!isPackageName(other) || other === '@types/node') continue;
      const found = this.#from(other, folder, [...projects, project]);
      if (found) installed.dependencies.set(other, found);
      else if (Object.hasOwn(dependencies ?? {}, other) && !Object.hasOwn(optionalDependencies ?? {}, other))
        throw new InputError(
          'missing-tool',
          phrase`${thePath(folder)} depends on ${other}, which is not installed.`,
          'Run "npm install" in the project that it is installed in.',
        );
    }
    return installed;
  }

  #read(name: string, folder: string): [PackageJson, InstalledPackage['files']] {
    const secret = this.#secrets.find((each) => isInside(folder, each));
    if (secret)
      throw new InputError(
        'unsafe',
        phrase`The package ${name} holds ${thePath(secret)}, which solutions must not read.`,
        'Move the code that they need into a package of its own, and allow that.',
      );
    try {
      const hashes = ownFiles(folder)
        .sort()
        .map((key) => [key, this.#hash(join(folder, key))] as const);
      const manifest = readFileSync(join(folder, 'package.json'), 'utf8').trim();
      return [{ ...JSON.parse(manifest) }, new Map(hashes)];
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        'missing-tool',
        phrase`Cannot read the package in ${thePath(folder)}: ${messageOf(error)}`,
        `Remove that folder, and run "npm install" again.`,
      );
    }
  }

  #hash(file: string): string {
    const content = readFileSync(file);
    this.#bytes += content.length;
    if (++this.#files <= MOST_FILES && this.#bytes <= MOST_MIB * MIB) return sha256(content);
    throw new InputError(
      'too-large',
      phrase`With ${thePath(file)}, the allowed packages have over ${MOST_FILES} files or ${MOST_MIB} MiB.`,
      'Allow fewer packages, or smaller ones.',
    );
  }
}
