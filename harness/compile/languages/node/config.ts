// package.json and tsconfig.json, read as data. Nothing that they say leads outside the project.

import { createRequire } from 'node:module';
import { isAbsolute, posix } from 'node:path';
import { quietly } from '../../../system/quietly.ts';
import { foldersAbove, type SourceFile, textOf } from '../../source.ts';

const MOST_EXTENDS = 5;
const MOST_ALIASES = 64;
const MOST_SCRIPT_WORDS = 200;

interface CompilerOptions {
  baseUrl?: unknown;
  paths?: unknown;
  experimentalDecorators?: unknown;
}

export interface TsConfig {
  /** Each pattern, with the keys that it stands for. */
  paths: Record<string, string[]>;
  experimentalDecorators: boolean;
}

const isText = (value: unknown): value is string => typeof value === 'string';

/** Comments and trailing commas are allowed, and what is broken is left out. */
export function jsonIn(file: SourceFile | undefined): Record<string, unknown> {
  const value: unknown = file && quietly(() => createRequire(import.meta.url)('jsonc-parser').parse(textOf(file)));
  return value && typeof value === 'object' ? (value as Record<string, unknown>) : {};
}

function keyFrom(folder: string, path: string): string[] {
  const key = posix.join(folder, path.replaceAll('\\', '/'));
  return isAbsolute(path) || key.split('/')[0] === '..' ? [] : [key];
}

function readTsConfig(file: SourceFile, configs: SourceFile[]): TsConfig {
  const chain: [string, CompilerOptions][] = [];
  for (let next: SourceFile | undefined = file; next && chain.length < MOST_EXTENDS; ) {
    const [folder, { compilerOptions, extends: base }] = [posix.dirname(next.key), jsonIn(next)];
    chain.push([folder, compilerOptions ?? {}]);
    const keys: string[] = isText(base) ? keyFrom(folder, base).flatMap((key) => [key, `${key}.json`]) : [];
    next = configs.find(({ key }) => keys.includes(key));
  }
  const nearest = (name: keyof CompilerOptions): [string, unknown] => {
    const [folder = '', options] = chain.find(([, each]) => each[name] !== undefined) ?? [];
    return [folder, options?.[name]];
  };
  const [[urlHome, baseUrl], [pathsHome, paths]] = [nearest('baseUrl'), nearest('paths')];
  const [base] = isText(baseUrl) ? keyFrom(urlHome, baseUrl) : [pathsHome];
  const aliases = [
    ...(isText(baseUrl) ? [['*', ['*']] as const] : []),
    ...Object.entries(paths ?? {}).slice(0, MOST_ALIASES),
  ];
  const keysOf = (targets: unknown): string[] =>
    base === undefined
      ? []
      : [targets]
          .flat()
          .filter(isText)
          .slice(0, MOST_ALIASES)
          .flatMap((target) => keyFrom(base, target));
  return {
    paths: Object.fromEntries(aliases.map(([pattern, targets]) => [pattern, keysOf(targets)])),
    experimentalDecorators: nearest('experimentalDecorators')[1] === true,
  };
}

const known = new WeakMap<SourceFile, TsConfig>();

/** From the nearest tsconfig.json or jsconfig.json above the file. */
export function tsConfigFor(key: string, files: SourceFile[]): TsConfig {
  const configs = files.filter((file) => file.key.endsWith('.json'));
  const wanted = foldersAbove(key).flatMap((folder) => [`${folder}tsconfig.json`, `${folder}jsconfig.json`]);
  const [file] = wanted.flatMap((each) => configs.filter((config) => config.key === each));
  if (!file) return { paths: {}, experimentalDecorators: false };
  if (!known.has(file)) known.set(file, readTsConfig(file, configs));
  return known.get(file) as TsConfig;
}

/** The files that a path in an import may mean, in the order that the compiler tries them. */
export function completions(path: string): string[] {
  const endings = ['.ts', '.js', '.json'];
  const typed = path.endsWith('js') ? [`${path.slice(0, -2)}ts`] : [];
  return [
    path,
    ...endings.map((end) => path + end),
    ...typed,
    ...endings.map((end) => posix.join(path, `index${end}`)),
  ];
}

/** What `npm start` runs, and then `main`. Either may name a file that the build would make from a source of that name. */
export function manifestEntries(files: SourceFile[]): string[] {
  const manifests = files
    .filter(({ key }) => posix.basename(key) === 'package.json')
    .sort((left, right) => left.key.length - right.key.length);
  // With scripts above it, it describes one of the project's libraries.
  const isTopmost = ({ key }: SourceFile): boolean => {
    const above = foldersAbove(key).slice(1);
    return !files.some((file) => /\.[cm]?[jt]s$/.test(file.key) && above.includes(foldersAbove(file.key)[0] as string));
  };
  return manifests
    .slice(0, 1)
    .filter(isTopmost)
    .flatMap((manifest) => {
      const { scripts, main, bin } = jsonIn(manifest);
      const wordsOf = (name: string): string[] => {
        const script = (scripts as Record<string, unknown> | undefined)?.[name];
        return isText(script) ? script.split(/[\s"';&|]+/, MOST_SCRIPT_WORDS) : [];
      };
      // The program comes last: after a build step, a loader and flags. "npm run dev" leads on to another script.
      const started = wordsOf('start')
        .flatMap((word, at, all) => (all[at - 1] === 'run' ? [word, ...wordsOf(word)] : [word]))
        .reverse();
      const named = [...started, main, bin].filter(isText).filter((word) => word && word !== '.');
      return named.flatMap((word) =>
        keyFrom(posix.dirname(manifest.key), word).flatMap((key) => {
          const [first = '', ...rest] = posix.normalize(word).split('/');
          const homes = ['dist', 'build', 'out', 'lib'].includes(first) ? ['src', '.'] : [];
          const sources = homes.map((home) => posix.join(posix.dirname(manifest.key), home, ...rest));
          return [...sources, key].flatMap((each) => [
            ...completions(each).filter((path) => path.endsWith('ts')),
            ...completions(each),
          ]);
        }),
      );
    });
}
