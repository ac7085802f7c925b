// One plain JavaScript file for another judge. It is compiled as for a run here, so that it behaves the same.
import { basename } from 'node:path';
import type { Diagnostic } from '../../../model/result.ts';
import type { Sandbox } from '../../../sandbox/sandbox.ts';
import type { Bundle } from '../../language.ts';
import type { CompileOptions, Script } from '../../program.ts';
import { type Source, wordsIn } from '../../source.ts';
import { Esbuild } from './esbuild.ts';
import { PackageImports } from './packages/imports.ts';
import { splitMap } from './source-map.ts';
import { diagnosticsOf, flagsFor, tellHelpers, transpile } from './transpile.ts';

/** What a run here gets from its start-up script. Each is added only to a program that names it. */
const PROVISIONS: Record<Script['format'], Record<string, string>> = {
  cjs: {
    __importMeta:
      'globalThis.__importMeta = { url: require("url").pathToFileURL(__filename).href, filename: __filename, dirname: __dirname, main: true };',
  },
  esm: {
    __importMeta: 'globalThis.__importMeta = { ...import.meta, main: true };',
    module: 'globalThis.module = { exports: {} };',
    require:
      'globalThis.require = Object.assign((await import("module")).createRequire(import.meta.url), { main: globalThis.module });',
    __filename: 'globalThis.__filename = process.argv[1];',
    __dirname: 'globalThis.__dirname = (await import("path")).dirname(process.argv[1]);',
  },
};

function provided(code: string, format: Script['format']): string {
  const words = wordsIn(code);
  const lines = Object.entries(PROVISIONS[format]).flatMap(([name, line]) => (words.has(name) ? `${line}\n` : []));
  // These have to stay first.
  const opening = /^(#!.*\n)?("use strict";\n)?/.exec(code)?.[0] ?? '';
  return opening + lines.join('') + code.slice(opening.length);
}

export async function bundleScript(
  sandbox: Sandbox,
  source: Source,
  options: CompileOptions,
): Promise<Bundle | Diagnostic[]> {
  const esbuild = new Esbuild(sandbox, source, options.signal);
  const { stage } = esbuild;
  try {
    esbuild.write();
    const packages = await PackageImports.open(stage, options.packages);
    const transpiled = await transpile(esbuild, packages);
    if (Array.isArray(transpiled)) return transpiled;
    const { format, isBundled, missing } = transpiled;
    esbuild.write();
    packages.link();
    const scripts = stage.files.filter(({ role }) => !role || role === 'reached');
    await tellHelpers(esbuild, scripts, (key) => `/${key}`);
    const flags = [
      ...flagsFor(esbuild, format, isBundled),
      ...missing.map((name) => `--external:${name}`),
      '--tree-shaking=true',
      // Some judges' Node is too old for require('node:fs').
      ...['import', 'require'].map((way) => `--supported:node-colon-prefix-${way}=false`),
      ...(options.nodeVersion ? [`--target=node${options.nodeVersion}`] : []),
    ];
    const build = (fields: string): ReturnType<Esbuild['transform']> =>
      esbuild.transform(
        stage.files[0].key,
        [...flags, ...(isBundled ? [`--main-fields=${fields}`] : [])],
        packages.readable,
      );
    // Only a package's ES modules can be pruned, but they may lack the default export that its CommonJS has.
    const pruned = await build('module,main');
    const { run, code } = pruned.run.exitCode === 0 ? pruned : await build('main,module');
    if (run.exitCode !== 0) return diagnosticsOf(stage, run);
    const privateFolders = [
      `${basename(stage.folder)}/source`,
      ...[stage.folder, ...packages.readable].map((each) => basename(each)),
    ];
    const text = privateFolders.reduce((rest, folder) => rest.replaceAll(`../${folder}/`, ''), splitMap(code).code);
    return {
      text: provided(text, format),
      extension: format === 'esm' ? '.mjs' : '.js',
      notes: format === 'esm' ? ['It uses top-level await, so the judge has to run it as an ES module.'] : [],
    };
  } finally {
    stage.dispose();
  }
}
