import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { isFolder, isInside } from '../../../../system/files.ts';
import { quietly } from '../../../../system/quietly.ts';
import type { Hint } from '../../../hints.ts';
import { textOf } from '../../../source.ts';
import type { Stage } from '../../../stage.ts';
import { packageAdvice } from '../import-advice.ts';
import { linkPackage } from './copy.ts';
import { typesNameOf } from './installed.ts';
import { type OpenPackages, type Packages, packageNameIn } from './store.ts';

const SLOW_LOAD_MS = 400;

/** Under another name, `require` is left for Node to call. */
const forRequire = (specifier: string): string =>
  `const load = require;\nmodule.exports = load(${JSON.stringify(specifier)});\n`;

/** Node, tsc and bundlers disagree on what is a CommonJS module's default export. Here it has one either way. */
const forImport = (file: string): string =>
  `export * from '${file}';\nconst all = require('${file}');\nexport default all?.__esModule && 'default' in all ? all.default : all;\n`;

/**
 * One program's way to the allowed packages. Node loads a package itself, so that it finds its own files and compiling
 * takes no longer for its size. The bundler gets only a stub for each import, which suits every way of writing one.
 */
export class PackageImports {
  readonly allowed: string[];
  readonly #stage: Stage;
  readonly #opened: OpenPackages | undefined;
  readonly #stubbed = new Set<string>();

  private constructor(stage: Stage, allowed: string[], opened: OpenPackages | undefined) {
    this.#stage = stage;
    this.allowed = allowed;
    this.#opened = opened;
  }

  /** A package is opened if the code so much as names it, since not every `require` shows to a compiler. */
  static async open(stage: Stage, packages: Packages | undefined): Promise<PackageImports> {
    const { names = [] } = packages ?? {};
    const texts = names.length > 0 ? stage.files.filter(({ key }) => /[jt]sx?$/.test(key)).map(textOf) : [];
    const named = names.filter((name) => texts.some((text) => text.includes(name)));
    return new PackageImports(stage, names, await packages?.open(named));
  }

  get readable(): string[] {
    return this.#opened?.readable ?? [];
  }

  get loadMs(): Map<string, number> {
    return this.#opened?.loadMs ?? new Map();
  }

  get hints(): Hint[] {
    const slow = [...this.loadMs].filter(([, ms]) => ms >= SLOW_LOAD_MS);
    return [
      { on: ['RE'], sign: /Cannot find (module|package) '(?![./]|\w:)/, text: packageAdvice(this.allowed) },
      ...slow.map(
        ([name, ms]): Hint => ({
          on: ['TLE'],
          text: `Importing the whole of ${name} takes about ${(ms / 1000).toFixed(1)} s, which counts towards the limit.`,
        }),
      ),
    ];
  }

  /** Lets the bundler resolve those of these imports that Node will. Says whether any of them is new. */
  stub(specifiers: string[]): boolean {
    const before = this.#stubbed.size;
    for (const each of specifiers) if (!this.#stubbed.has(each) && this.#resolves(each)) this.#stubbed.add(each);
    if (this.#stubbed.size === before) return false;
    for (const name of this.#opened?.names ?? []) this.#writeStubs(name);
    return true;
  }

  /** Puts the packages themselves in place of the stubs, for the type checker and for Node. */
  link(): void {
    if (!this.#opened) return;
    const { folder } = this.#stage;
    rmSync(join(folder, 'node_modules'), { recursive: true, force: true });
    for (const name of this.#opened.names.flatMap((each) => [each, typesNameOf(each)])) {
      const path = join(this.#opened.resolveFrom, 'node_modules', name);
      if (isFolder(path)) linkPackage(folder, name, realpathSync(path));
    }
  }

  #resolves(specifier: string): boolean {
    if (!this.#opened?.names.includes(packageNameIn(specifier))) return false;
    // These would lead out of the package, to its dependencies.
    if (specifier.split(/[/\\]/).some((step) => step === '..' || step === 'node_modules')) return false;
    const { resolveFrom } = this.#opened;
    const file = quietly(() => createRequire(join(resolveFrom, 'package.json')).resolve(specifier));
    return file !== undefined && isInside(resolveFrom, file);
  }

  #writeStubs(name: string): void {
    const folder = join(this.#stage.folder, 'node_modules', name);
    mkdirSync(folder, { recursive: true });
    const own = [...this.#stubbed].filter((specifier) => packageNameIn(specifier) === name);
    const exports = own.map((specifier, index) => {
      const files = { import: `./${index}.mjs`, require: `./${index}.cjs` };
      writeFileSync(join(folder, files.require), forRequire(specifier));
      writeFileSync(join(folder, files.import), forImport(files.require));
      return [`.${specifier.slice(name.length)}`, files];
    });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ exports: Object.fromEntries(exports) }));
  }
}
