import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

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
