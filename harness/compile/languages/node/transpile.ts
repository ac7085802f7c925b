import { writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { JudgeError } from '../../../model/errors.ts';
import type { Diagnostic } from '../../../model/result.ts';
import { clip } from '../../../model/text.ts';
import type { Execution } from '../../../sandbox/execute.ts';
import type { Script } from '../../program.ts';
import { type SourceFile, textOf } from '../../source.ts';
import { limitReached, MAX_DIAGNOSTICS, type Stage } from '../../stage.ts';
import { makeConstEnumsReal } from './const-enums.ts';
import type { Esbuild } from './esbuild.ts';
import { importAdvice } from './import-advice.ts';
import { outline } from './outline.ts';
import type { PackageImports } from './packages/imports.ts';
import { splitMap, withMap } from './source-map.ts';

export interface Transpiled {
  format: Script['format'];
  code: string;
  /** A source map, as JSON. */
  map: string;
  /** Modules that were not found. Node may never ask for them, as when a debugging aid is required under a condition. */
  missing: string[];
  isBundled: boolean;
}

const MOST_RETRIES = 10;
/** The compiler names only so many missing imports at a time. */
const MOST_STUB_ROUNDS = 100;
const UNRESOLVED = /^Could not resolve "(.*)"$/;

interface BuildError {
  text: string;
  path: string;
  line: number;
  /** The import that it did not find, if that is the error. */
  unresolved?: string;
}

function errorsIn({ stderr }: Execution): BuildError[] {
  const errors = stderr.matchAll(/^\S \[ERROR\] (.*)(?:\n\n {4}(.+):(\d+):\d+:$)?/gm);
  return Array.from(errors, ([, text = '', path = '', line]) => ({
    text,
    path,
    line: Number(line),
    unresolved: UNRESOLVED.exec(text)?.[1],
  }));
}

export function diagnosticsOf(
  stage: Stage,
  run: Execution,
  errors = errorsIn(run),
  allowed: string[] = [],
): Diagnostic[] {
  if (run.stoppedFor) return limitReached(run) as Diagnostic[];
  if (errors.length === 0 && /stack overflow|goroutine \d+/.test(run.stderr))
    return [{ message: 'The compiler gave up on this source.' }];
  const diagnostics = errors.slice(0, MAX_DIAGNOSTICS).map(({ text, path, line, unresolved }) => ({
    message: clip(text, 300) + (unresolved ? `. ${importAdvice(unresolved, allowed)}` : ''),
    location: stage.locate(path, line),
  }));
  if (diagnostics.some(({ location }) => location)) return diagnostics;
  throw new JudgeError('judge-failed', `esbuild failed: ${clip(run.stderr.trim(), 300)}`);
}

/** The missing module that an error is about, unless the program cannot start without it. */
async function optionalModule(stage: Stage, { unresolved: name, path }: BuildError): Promise<string | undefined> {
  const file = stage.fileAt(path);
  if (!name || !file || name.includes('*')) return undefined;
  const { kind = 'lazy' } = (await outline(file, [])).imports.find((each) => each.name === name) ?? {};
  return kind === 'static' || (kind === 'eager' && file === stage.files[0]) ? undefined : name;
}

/**
 * A bundle is one module, in which no file can tell where it lies or whether it is the entry. So each that asks is
 * rewritten with the answer. Says whether any was.
 */
export async function tellHelpers(
  esbuild: Esbuild,
  inputs: SourceFile[],
  placeOf = (key: string): string => esbuild.stage.pathOf(key),
): Promise<boolean> {
  const { stage } = esbuild;
  const entry = placeOf(stage.files[0].key);
  let isRewritten = false;
  for (const file of inputs.filter((each) => each !== stage.files[0] && /[jt]s$/.test(each.key))) {
    const text = textOf(file);
    const filename = placeOf(file.key);
    const places = { filename, dirname: dirname(filename) };
    const meanings = {
      'require.main': JSON.stringify({ filename: entry, path: dirname(entry) }),
      'require.main.require': 'process.mainModule.require',
      'module.parent': '{}',
      'import.meta': JSON.stringify({ ...places, url: pathToFileURL(filename).href, main: false }),
      __filename: JSON.stringify(places.filename),
      __dirname: JSON.stringify(places.dirname),
    };
    if (!Object.keys(meanings).some((name) => text.includes(name))) continue;
    const { run, code } = await esbuild.transform(
      file.key,
      Object.entries(meanings).map(([name, value]) => `--define:${name}=${value}`),
    );
    if (run.exitCode !== 0) continue;
    // The source map's path is relative to the output folder.
    const map = JSON.stringify({
      ...JSON.parse(splitMap(code).map || '{}'),
      sources: [encodeURIComponent(basename(filename))],
    });
    writeFileSync(stage.pathOf(file.key), withMap(splitMap(code).code, map));
    isRewritten = true;
  }
  return isRewritten;
}

export function flagsFor(
  { stage, authoringFile, globalsFile }: Esbuild,
  format: Script['format'],
  isBundled: boolean,
): string[] {
  // In CommonJS these two are parameters, which a `const` could not declare again outside a function of its own.
  const mayDeclarePaths = stage.files.some(({ raw }) => raw.includes('__dirname') || raw.includes('__filename'));
  // Bundling renames classes and functions. Keeping their names slows the making of closures, so few programs pay for it.
  const mayReadNames = stage.files.some(({ raw }) => raw.includes('.name'));
  return [
    ...[`--format=${format}`, '--define:import.meta=__importMeta'],
    ...(format === 'cjs' && mayDeclarePaths ? ['--banner:js=(() => {', '--footer:js=})();'] : []),
    ...(isBundled ? ['--bundle', `--alias:tiltyard/authoring=${authoringFile}`] : []),
    ...(isBundled && !stage.files[0].caller ? ['--define:require.main=module'] : []),
    ...(globalsFile ? [`--inject:${globalsFile}`] : []),
    ...(isBundled && mayReadNames ? ['--keep-names'] : []),
  ];
}

/**
 * CommonJS is tried first, as it tolerates `import` beside `require`; only top-level await needs ESM. A lone file
 * is not bundled, because bundling turns its `const` into `var`, which changes both its speed and its errors.
 */
export async function transpile(esbuild: Esbuild, packages: PackageImports): Promise<Transpiled | Diagnostic[]> {
  const { stage } = esbuild;
  const [entry] = stage.files;
  esbuild.globalsFile = await makeConstEnumsReal(stage);
  let [format, isBundled]: [Script['format'], boolean] = ['cjs', !!esbuild.globalsFile];
  let areHelpersTold = false;
  let stubRounds = 0;
  const missing: string[] = [];
  for (let retries = 0; ; retries++) {
    const { run, code, imports, inputs } = await esbuild.transform(entry.key, [
      ...flagsFor(esbuild, format, isBundled),
      ...missing.map((name) => `--external:${name}`),
    ]);
    if (run.exitCode === 0 && isBundled && !areHelpersTold) {
      areHelpersTold = true;
      if (await tellHelpers(esbuild, inputs)) continue;
    }
    if (run.exitCode === 0 && (isBundled || imports.every(isBuiltin))) {
      // The bundler knows more ways to reach a file than our parser does.
      for (const file of inputs) file.reason = undefined;
      return { format, ...splitMap(code), missing, isBundled };
    }
    const errors = errorsIn(run);
    const hasNewStubs = packages.stub([...imports, ...errors.flatMap(({ unresolved }) => unresolved ?? [])]);
    if (run.exitCode === 0) isBundled = true;
    else if (hasNewStubs && ++stubRounds <= MOST_STUB_ROUNDS) retries--;
    else if (format === 'cjs' && errors.some(({ text }) => text.startsWith('Top-level await'))) format = 'esm';
    else {
      const optional = await Promise.all(errors.map((error) => optionalModule(stage, error)));
      const fatal = errors.filter((_, index) => !optional[index]);
      if (fatal.length > 0 || errors.length === 0 || retries > MOST_RETRIES)
        return diagnosticsOf(stage, run, fatal.length > 0 ? fatal : errors, packages.allowed);
      missing.push(...(optional as string[]));
    }
  }
}
