// A kit's package.json.
import { jsonIn } from '../../compile/languages/node/config.ts';
import { packageNameIn } from '../../compile/languages/node/packages/store.ts';
import type { SourceFile } from '../../compile/source.ts';
import { findPackage } from '../../course/npm-packages.ts';
import { runnerFor } from '../../course/runners/table.ts';
import { isScript, type Suite } from '../../course/suite.ts';
import { packageFile } from '../../system/installation.ts';
import { type IsHidden, valueWithout } from './hidden-names.ts';
import { graphOf } from './needs.ts';
import { needsTsx } from './test-command.ts';

/** What npm, Node and the runners read. Any other key may hold a token or an answer. */
const KEYS = [
  ...['version', 'private', 'type', 'main', 'exports', 'imports', 'engines', 'workspaces', 'overrides'],
  ...['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'],
  ...['jest', 'mocha', 'babel', 'browserslist', 'eslintConfig', 'prettier'],
];

export type Manifest = Record<string, unknown>;

export function publicManifest(file: SourceFile | undefined, isHidden: IsHidden): Manifest {
  const all = jsonIn(file);
  // A package imports itself by its name only if it has exports.
  const keys = all.exports ? ['name', ...KEYS] : KEYS;
  return valueWithout(Object.fromEntries(keys.map((key) => [key, all[key]])), isHidden) as Manifest;
}

/** What the teacher's machine or tiltyard has for these files, though the course does not ask for it. */
export async function undeclaredPackages(suite: Suite, files: SourceFile[]): Promise<Record<string, string>> {
  const { runner, dependencies, home } = suite;
  const supplied = runnerFor(runner).supply?.({ files: [], tests: new Map(), dependencies }) ?? [];
  const lent = Object(jsonIn(supplied.find(({ key }) => key === 'package.json')).devDependencies);
  const { unresolved } = await graphOf(files);
  const imported = unresolved.flatMap(({ use, importer }) => (isScript(importer) ? packageNameIn(use.name) : []));
  const own = runner === 'tsc' ? ['typescript'] : runner === 'mocha' || runner === 'jasmine' ? [runner] : [];
  const names = [...own, ...(needsTsx(suite) ? ['tsx'] : []), ...Object.keys(lent), ...imported].filter(
    (name) => name !== undefined,
  );
  const isBrought = (name: string): boolean => Object.hasOwn(dependencies, name) || name === '@jest/globals';
  return Object.fromEntries(
    names.flatMap((name) => {
      const found = isBrought(name) ? undefined : (findPackage(name, home) ?? findPackage(name, packageFile()));
      return found ? [[name, `^${found.version}`]] : [];
    }),
  );
}
