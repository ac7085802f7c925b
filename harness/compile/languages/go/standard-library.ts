// Go ships its library as source, and compiling even fmt takes ten seconds. So each package is compiled once and kept.

import { copyFileSync, lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { memo } from '../../../model/collections.ts';
import { CachedPath } from '../../../system/cache/cached-path.ts';
import { isCacheWritable, writeEntry } from '../../../system/cache/store.ts';
import { allNamesIn, digestOf, isFile, isFolder } from '../../../system/files.ts';
import { quietly } from '../../../system/quietly.ts';
import { sourceFile } from '../../source.ts';
import type { Build } from '../../toolchain/build.ts';
import { inOwnBuild } from '../../toolchain/own-build.ts';
import { prepareModule } from './module.ts';

const PACKAGE_NAME = /^[a-z\d]+(\/[a-z\d]+)*$/;
/** Go's cache files are named by a hash, and lie in a folder named by its first two digits. */
const CACHE_FILE = /^[\da-f]+-[ad]$/;
/** Far more than a program's compiler gets, which could be too little for this on a busy machine. */
const MOST_MS = 300_000;

const making = new Map<string, Promise<void>>();

export const cacheOf = ({ out }: Build): string => join(out, '.go-cache');

/** Files are only ever added to the kept folder, each whole, so any number of commands can share it. */
export class StandardLibrary {
  readonly folder: string;
  readonly #build: Build;

  constructor(build: Build) {
    const { language, version, stamps } = build.toolchain;
    const cached = new CachedPath('compiled', digestOf([language.compile, version, stamps]));
    cached.use();
    this.folder = cached.path;
    this.#build = build;
  }

  /** Whether all of these packages are kept now. */
  async keep(imports: string[]): Promise<boolean> {
    const root = dirname(dirname(this.#build.toolchain.tools.go ?? ''));
    const isStandard = (name: string): boolean => PACKAGE_NAME.test(name) && isFolder(join(root, 'src', name));
    const wanted = [...new Set(['runtime', ...imports])].filter(isStandard);
    const missing = (): string[] => wanted.filter((name) => !isFile(this.#markOf(name)));
    // One at a time, since most need the same. Another call's attempt may be cancelled, which is no failure of this one.
    while (missing().length > 0 && making.has(this.folder)) await making.get(this.folder)?.catch(() => undefined);
    if (missing().length > 0 && isCacheWritable())
      await memo(making, this.folder, () => this.#compile(missing()).finally(() => making.delete(this.folder)));
    return missing().length === 0;
  }

  /** Go has to write to its cache, so each build gets one of its own, with links to files that it can only read. */
  lendTo(build: Build): void {
    const cache = cacheOf(build);
    mkdirSync(cache, { recursive: true });
    const lend = process.platform === 'win32' ? copyFileSync : symlinkSync;
    for (const name of allNamesIn(this.folder).filter((each) => CACHE_FILE.test(each))) {
      mkdirSync(join(cache, name.slice(0, 2)), { recursive: true });
      quietly(() => lend(join(this.folder, name), join(cache, name.slice(0, 2), name)));
    }
  }

  #markOf(name: string): string {
    return join(this.folder, `has-${name.replaceAll('/', '.')}`);
  }

  #compile(names: string[]): Promise<void> {
    const text = ['package main', ...names.map((name) => `import _ "${name}"`), 'func main() {}'].join('\n');
    return inOwnBuild(this.#build, sourceFile('main.go', text), async (build) => {
      this.lendTo(build);
      const cache = cacheOf(build);
      const env = { ...prepareModule(build), GOCACHE: cache, GOTMPDIR: cache };
      const run = await build.run(build.stage.files, { env, readable: [this.folder], timeMs: MOST_MS });
      const made = allNamesIn(cache)
        .flatMap((part) => allNamesIn(join(cache, part)).map((name) => ({ name, path: join(cache, part, name) })))
        .filter(({ name, path }) => CACHE_FILE.test(name) && lstatSync(path).isFile());
      // A file that names another comes after it.
      made.sort((left, right) => Number(left.name.endsWith('a')) - Number(right.name.endsWith('a')));
      const isKept = made.every(({ name, path }) =>
        writeEntry(join(this.folder, name), (draft) => copyFileSync(path, draft)),
      );
      if (isKept && run.exitCode === 0)
        for (const name of names) writeEntry(this.#markOf(name), (draft) => writeFileSync(draft, ''));
    });
  }
}
