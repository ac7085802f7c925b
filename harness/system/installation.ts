import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { digestOf, pathsUnder, sha256 } from './files.ts';

// Resolving our own name works from the sources and from the bundle alike.
const manifestFile = createRequire(import.meta.url).resolve('tiltyard/package.json');
const requireFromPackage = createRequire(manifestFile);

export const VERSION: string = requireFromPackage(manifestFile).version;

export function packageFile(...path: string[]): string {
  return join(dirname(manifestFile), ...path);
}

/** The folder of a dependency, or of a dependency's dependency. */
export function dependencyFolder(...chain: string[]): string {
  const resolveNext = (from: string, name: string): string => createRequire(from).resolve(`${name}/package.json`);
  return dirname(chain.reduce(resolveNext, manifestFile));
}

let build: string | undefined;

/** Changes with the code that judges, even between two builds of one version. */
export function buildDigest(): string {
  build ??= digestOf([
    ['esbuild', 'typescript'].map((name) => requireFromPackage(`${name}/package.json`).version),
    ['dist', 'harness/sandbox/launcher', 'harness/authoring'].map((folder) =>
      pathsUnder(packageFile(folder))
        .filter((path) => !path.startsWith('types/'))
        .map((path) => sha256(readFileSync(packageFile(folder, path)))),
    ),
  ]);
  return build;
}
