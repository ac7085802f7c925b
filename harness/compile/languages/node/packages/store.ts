// All that the rest of the harness knows of npm packages: which are allowed, and where they are on this machine.

import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { memo } from '../../../../model/collections.ts';
import { InputError } from '../../../../model/errors.ts';
import type { AllowedPackage } from '../../../../model/npm-package.ts';
import { Phrase, phrase } from '../../../../model/phrase.ts';
import type { Sandbox } from '../../../../sandbox/sandbox.ts';
import { digestOf, statOf } from '../../../../system/files.ts';
import { PackageCopy } from './copy.ts';
import { type FoundPackage, isPackageName, PackageReader } from './installed.ts';
import { trialLoad } from './trial-load.ts';

export interface OpenPackages {
  names: string[];
  /** `createRequire` for a file in this folder finds them, and none of their dependencies. */
  resolveFrom: string;
  /** What a process that loads them has to read. */
  readable: string[];
  /** By name, the CPU time of a process that does nothing but load it. */
  loadMs: Map<string, number>;
}

/** The packages that some rules allow. */
export interface Packages {
  names: string[];
  /** Makes these ready, or else all. Nothing if there are none. Throws an InputError if this machine cannot provide one. */
  open(names?: string[]): Promise<OpenPackages | undefined>;
}

/** The package that an import is from, such as lodash for lodash/fp. */
export function packageNameIn(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

function requireName(name: string): void {
  if (isBuiltin(name))
    throw new InputError(
      'bad-usage',
      `${name} is built into Node, so it needs no allowing.`,
      'Leave it out of the packages.',
    );
  if (isPackageName(name)) return;
  const meant = packageNameIn(name).replace(/(?<=.)@.*/, '');
  throw new InputError(
    'bad-usage',
    `"${name}" cannot be allowed, since it is not the name of an npm package.`,
    `Give each name by itself, with no version and no path, such as ${isPackageName(meant) ? meant : 'lodash'}.`,
  );
}

/** One harness's packages. Each is copied, and tried in the sandbox, only when a program first needs it. */
export class PackageStore {
  readonly #sandbox: Sandbox;
  readonly #homes: string[];
  readonly #closing: AbortSignal;
  /** By digest. */
  readonly #found = new Map<string, FoundPackage>();
  /** One for each set of packages, so that no program can read what only another problem allows. */
  readonly #copies = new Map<string, PackageCopy>();
  readonly #ready = new Map<string, Promise<number>>();

  /** `homes` are the folders in or above which packages may be installed. */
  constructor(sandbox: Sandbox, homes: string[], closing: AbortSignal) {
    this.#sandbox = sandbox;
    this.#homes = homes;
    this.#closing = closing;
  }

  /** What these names stand for now. The `homes` are looked in first, and the last of them is where to install. */
  allow(names: string[], homes: string[], secrets: string[]): AllowedPackage[] | undefined {
    if (names.length === 0) return undefined;
    names.forEach(requireName);
    const reader = new PackageReader(secrets.filter(statOf).map((path) => realpathSync(path)));
    const wanted = [...new Set(names)].sort();
    const found = wanted.map((name) => reader.find(name, [...homes, ...this.#homes]));
    const missing = wanted.filter((_, index) => !found[index]);
    if (missing.length > 0) {
      const home = homes.at(-1) ?? '.';
      const where = new Phrase((reader) => (reader.path(home) === '.' ? '' : ` in ${reader.path(home)}`));
      throw new InputError(
        'missing-tool',
        `${missing.join(', ')} ${missing.length === 1 ? 'is' : 'are'} allowed, but not installed.`,
        phrase`Run "npm install ${missing.join(' ')}"${where}.`,
      );
    }
    return (found as FoundPackage[]).map((each) => {
      this.#found.set(each.allowed.digest, each);
      return each.allowed;
    });
  }

  /** The rules may have been made on another machine. */
  of({ allowedPackages: allowed = [] }: { allowedPackages?: AllowedPackage[] }): Packages {
    const all = allowed.map(({ name }) => name);
    const open = async (names = all): Promise<OpenPackages | undefined> => {
      const wanted = allowed.filter(({ name }) => names.includes(name));
      if (wanted.length === 0) return undefined;
      const key = digestOf(allowed);
      const copy = this.#copies.get(key) ?? new PackageCopy();
      this.#copies.set(key, copy);
      const loadMs = new Map<string, number>();
      for (const each of wanted)
        loadMs.set(each.name, await memo(this.#ready, key + each.name, () => this.#provide(each, copy)));
      return { names: [...loadMs.keys()], resolveFrom: copy.folder, readable: [copy.folder], loadMs };
    };
    return { names: all, open };
  }

  dispose(): void {
    for (const copy of this.#copies.values()) copy.dispose();
  }

  async #provide(allowed: AllowedPackage, copy: PackageCopy): Promise<number> {
    const { name, digest, installs } = allowed;
    const found = this.#found.get(digest) ?? new PackageReader().find(name, this.#homes);
    if (found?.allowed.digest !== digest) {
      const [wanted, present] = [installs.join(' '), found?.allowed.installs.join(' ')];
      const lack = present === wanted ? 'it with other files or other dependencies' : (present ?? `no ${name}`);
      throw new InputError(
        'missing-tool',
        `The problem allows ${wanted}, and the machine that judges has ${lack}.`,
        present
          ? 'Copy your package.json and package-lock.json to the folder that its worker starts in, and run "npm ci" there.'
          : `Run "npm install ${wanted}" in the folder that its worker starts in.`,
      );
    }
    copy.add(found.roots);
    return trialLoad(this.#sandbox, copy.folder, found, this.#closing);
  }
}
