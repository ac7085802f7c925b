import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JudgeError } from '../../../../model/errors.ts';
import { phrase, thePath } from '../../../../model/phrase.ts';
import { isFolder, sha256 } from '../../../../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../../../system/temporary.ts';
import { type InstalledPackage, withDependencies } from './installed.ts';

/** Installs the package in `target` under this name, for the programs in `folder`. */
export function linkPackage(folder: string, name: string, target: string): void {
  const link = join(folder, 'node_modules', name);
  if (isFolder(link)) return;
  mkdirSync(dirname(link), { recursive: true });
  // Windows lets anyone make a junction. Other systems ignore the word.
  symlinkSync(target, link, 'junction');
}

/** Node can `require` an ES module, but not through an `exports` map that offers it only to `import`. */
function offeredToRequire(target: unknown): unknown {
  if (Array.isArray(target)) return target.map(offeredToRequire);
  if (!target || typeof target !== 'object') return target;
  const map = Object.fromEntries(Object.entries(target).map(([key, each]) => [key, offeredToRequire(each)]));
  // It comes last, so whatever `require` found before still wins.
  return 'import' in map && !('require' in map) ? { ...map, require: map.import } : map;
}

function manifestFrom(content: Buffer): string {
  const manifest = JSON.parse(content.toString().trim());
  return JSON.stringify({ ...manifest, exports: offeredToRequire(manifest?.exports) });
}

/**
 * A private copy of some packages. So what runs is what was digested, and one folder is all that a program has to read.
 * Each package has links to just its own dependencies, and only those that were added can be found from the top.
 */
export class PackageCopy {
  readonly folder: string = makeTemporaryFolder();
  /** By the original's folder. Two packages with one peer have to get the same instance of it. */
  readonly #homes = new Map<string, string>();

  constructor() {
    // It stops Node from looking further up for one.
    writeFileSync(join(this.folder, 'package.json'), '{}');
  }

  add(roots: InstalledPackage[]): void {
    const all = withDependencies(roots);
    for (const each of all) if (!this.#homes.has(each.folder)) this.#copy(each);
    const homeOf = ({ folder }: InstalledPackage): string => this.#homes.get(folder) as string;
    for (const each of all)
      for (const [name, dependency] of each.dependencies) linkPackage(homeOf(each), name, homeOf(dependency));
    for (const root of roots) linkPackage(this.folder, root.name, homeOf(root));
  }

  dispose(): void {
    removeTemporaryFolder(this.folder);
  }

  #copy({ name, folder, files }: InstalledPackage): void {
    const home = join(this.folder, String(this.#homes.size), 'node_modules', name);
    for (const each of new Set(Array.from(files.keys(), dirname))) mkdirSync(join(home, each), { recursive: true });
    for (const [key, hash] of files) {
      const content = readFileSync(join(folder, key));
      if (sha256(content) !== hash)
        throw new JudgeError(
          'judge-failed',
          phrase`${thePath(join(folder, key))} changed while tiltyard was running. Start it again.`,
        );
      writeFileSync(join(home, key), key === 'package.json' ? manifestFrom(content) : content);
    }
    this.#homes.set(folder, home);
  }
}
