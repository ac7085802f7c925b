import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { Diagnostic } from '../../model/result.ts';
import type { Target } from '../../runtime/suite/messages.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { tsConfigFor } from '../languages/node/config.ts';
import { Esbuild, type Transformed } from '../languages/node/esbuild.ts';
import { pathsFor } from '../languages/node/outline.ts';
import { packageNameIn } from '../languages/node/packages/store.ts';
import { splitMap } from '../languages/node/source-map.ts';
import { diagnosticsOf } from '../languages/node/transpile.ts';
import { type Source, type SourceFile, textOf } from '../source.ts';
import { ASSERTING, FRAMEWORK_GLOBALS, FRAMEWORKS, Scan } from './scan.ts';
import { moduleId, type TeacherFile } from './suite.ts';
import { requireSupported } from './unsupported.ts';

const FLAGS = ['--format=cjs', '--define:import.meta=__importMeta', '--supported:dynamic-import=false'];

/** The teacher's side of a problem, as it lies on disk. */
export interface TeacherSide {
  tests: SourceFile[];
  provided: SourceFile[];
  /** package.json, tsconfig.json and the frameworks' settings. */
  configs: SourceFile[];
  /** The paths of its other files, which are never run, by key. */
  others: Record<string, string>;
  packages: string[];
}

export type Scanned = TeacherFile & { scan: Scan };

/** CommonJS has no top-level await, so such a file's statements go in a function, each on its own line still. */
function withAwaitWrapped(file: SourceFile, { importsEnd }: Scan): string {
  const text = textOf(file);
  return `${text.slice(0, importsEnd)};export const __loading = (async () => {${text.slice(importsEnd)}\n})();`;
}

/** From an .mjs or .mts file, the compiler would take a module's default export to be all of its exports. */
function asPlainScript(file: SourceFile): SourceFile {
  return { ...file, key: file.key.replace(/\.m([jt]s)$/i, '$&.$1') };
}

async function toCommonJs(esbuild: Esbuild, file: SourceFile, seen: Scan): Promise<Transformed> {
  const { stage } = esbuild;
  // An ES module is strict, which CommonJS has to be told.
  const flags = seen.importsEnd > 0 || file.key.endsWith('ts') ? [...FLAGS, '--banner:js="use strict";'] : FLAGS;
  let result = await esbuild.transform(file.key, flags);
  if (result.run.stderr.includes('Top-level await')) {
    stage.write(() => withAwaitWrapped(file, seen), [file]);
    result = await esbuild.transform(file.key, flags);
  }
  if (result.run.exitCode === 0) return result;
  const [{ message, location }] = diagnosticsOf(stage, result.run) as [Diagnostic];
  throw new InputError(
    `${file.path}:${location?.line ?? 1} does not compile: ${message}`,
    `Fix ${file.path}. This is the problem's fault, not a solution's.`,
  );
}

function targetOf(side: TeacherSide, file: SourceFile, name: string, names: string[]): Target {
  if (FRAMEWORKS.includes(name)) return { kind: 'framework' };
  if (name === 'expect') return { kind: 'expect' };
  if (isBuiltin(name) || side.packages.includes(packageNameIn(name))) return { kind: 'installed' };
  const config = tsConfigFor(file.key, side.configs);
  const paths = pathsFor(file.key, name, config);
  const own = paths.find((path) => [...side.tests, ...side.provided].some(({ key }) => key === path));
  if (own) return { kind: 'teacher', key: own };
  // With a baseUrl, any package's name could be a path. Any other alias was written for the project's own files.
  const { '*': _, ...aliases } = config.paths;
  const meant = /^@?\w/.test(name) ? pathsFor(file.key, name, { ...config, paths: aliases }) : paths;
  const path = paths.find((each) => Object.hasOwn(side.others, each)) ?? meant[0];
  if (path !== undefined) return { kind: 'submission', id: moduleId(path), names };
  const owner = packageNameIn(name);
  throw new InputError(
    `${file.path} imports ${name}, which is not an allowed package.`,
    `Install it, and add "packages: [${JSON.stringify(owner)}]" to problem.yaml or give --package ${owner}.`,
  );
}

/** The test files and the provided files that they import, each compiled by itself, by key. */
export async function compileTests(
  sandbox: Sandbox,
  side: TeacherSide,
  signal: AbortSignal,
): Promise<Record<string, Scanned>> {
  const own = [...side.tests, ...side.provided];
  // Staging renames the first file, and takes the compiler's options from the folder of that one.
  const anchor = { key: posix.join(posix.dirname(own[0]?.key ?? ''), '.anchor.js'), path: '', raw: '' };
  const staged = new Map(own.map((file) => [file, asPlainScript(file)]));
  const source: Source = { name: 'tests', files: [anchor, ...side.configs, ...staged.values()] };
  const esbuild = new Esbuild(sandbox, source, signal);
  const compiled: Record<string, Scanned> = {};
  try {
    esbuild.write();
    const waiting = new Set(side.tests);
    for (const file of waiting) {
      const seen = await Scan.of(file, signal);
      const { code, imports } = await toCommonJs(esbuild, staged.get(file) as SourceFile, seen);
      const names = [...imports, ...seen.actual];
      requireSupported(file, seen, names);
      const targets = names.map((name) => [name, targetOf(side, file, name, seen.imported.get(name) ?? [])] as const);
      for (const [, target] of targets)
        if (target.kind === 'teacher') waiting.add(own.find(({ key }) => key === target.key) as SourceFile);
      const usesFramework =
        names.some((name) => ASSERTING.includes(name) || name.includes('assert')) ||
        FRAMEWORK_GLOBALS.some((name) => seen.globals.has(name));
      compiled[file.key] = { file, ...splitMap(code), imports: Object.fromEntries(targets), usesFramework, scan: seen };
    }
    return compiled;
  } finally {
    esbuild.stage.dispose();
  }
}
