import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CachedRecord } from './cache/cached-record.ts';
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
    digestOfFiles(
      ['dist', 'harness/sandbox/launcher', 'harness/sandbox/fork-host', 'harness/authoring'].flatMap((folder) =>
        pathsUnder(packageFile(folder)).flatMap((path) => (path.startsWith('types/') ? [] : packageFile(folder, path))),
      ),
    ),
  ]);
  return build;
}

/** Reading them takes 10 ms, so the result is kept until the file system shows a change. */
function digestOfFiles(files: string[]): string {
  const stamps = files.map((file) => statSync(file)).map(({ ino, size, ctimeMs }) => [ino, size, ctimeMs]);
  const record = new CachedRecord<string>('builds', [files, stamps]);
  const known = record.read();
  const digest = known ?? digestOf(files.map((file) => sha256(readFileSync(file))));
  if (!known) record.write(digest);
  return digest;
}
