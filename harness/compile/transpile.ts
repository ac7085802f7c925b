import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { JudgeError } from '../model/errors.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import type { Execution } from '../sandbox/execute.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { dependencyFolder } from '../system/installation.ts';
import type { Stage } from './stage.ts';

export interface Script {
  format: 'cjs' | 'esm';
  code: string;
  /** A source map, as JSON. */
  map: string;
}

const MAP_MARKER = '//# sourceMappingURL=data:application/json;base64,';
/** As esbuild prints them, so that a string such as "To get from " is not taken for one. */
const IMPORTS = /(?:\b(?:require|import)\(|^import |^(?:import [^"\n]*|export [^"\n]*|\} )from )"([^"]*)"/gm;
/** A module often defines these for itself. In CommonJS they are parameters, which only `var` may declare again. */
const OWN_PATH_NAMES = /^(?:const|let)(?= (?:.*[{,:] )?__(?:dirname|filename)(?: [=}]|[,;]))/gm;
const IMPORT_ADVICE =
  "A solution can import Node's built-in modules and, if it is a folder or named main, index or solution, " +
  'its own files. Allow other files with --include.';

export function esbuildPath(): string {
  const folder = dependencyFolder('esbuild', `@esbuild/${process.platform}-${process.arch}`);
  return join(folder, process.platform === 'win32' ? 'esbuild.exe' : 'bin/esbuild');
}

function esbuildArgs(stage: Stage, format: Script['format'], bundle: boolean): string[] {
  return [
    stage.entry,
    `--format=${format}`,
    '--platform=node',
    `--target=node${process.versions.node}`,
    // Assigning fields, not defining them, lets an initialiser use a parameter property.
    '--tsconfig-raw={"compilerOptions":{"useDefineForClassFields":false}}',
    '--define:import.meta=__importMeta',
    '--tree-shaking=false',
    '--sourcemap=inline',
    '--sources-content=false',
    '--log-level=error',
    '--log-limit=5',
    '--color=false',
    ...(bundle ? ['--bundle', `--alias:tiltyard/authoring=${stage.authoringFile}`] : []),
  ];
}

function importsOnlyBuiltins(code: string): boolean {
  return Array.from(code.matchAll(IMPORTS)).every((match) => isBuiltin(match[1] ?? ''));
}

/** Missing modules that are required inside a block or a condition, such as a debugging aid: Node may never ask. */
function conditionalRequires(errors: string): string[] {
  const missing = errors.matchAll(
    /Could not resolve "([^"*]+)"\n\n.*\n +\d+ [│|] (?:\s|.*(?:\bif\b|\?|&&)).*\brequire\(/g,
  );
  return Array.from(missing, (match) => match[1] ?? '');
}

function diagnosticsOf(stage: Stage, run: Execution): Diagnostic[] {
  if (run.stoppedFor) return [{ message: `Compiling went over its ${run.stoppedFor} limit.` }];
  if (/stack overflow|goroutine \d+/.test(run.stderr)) return [{ message: 'The compiler gave up on this source.' }];
  const errors = run.stderr.matchAll(/^\S \[ERROR\] (.*)(?:\n\n {4}(.+):(\d+):\d+:$)?/gm);
  const diagnostics = Array.from(errors, ([, text = '', path = '', line]) => ({
    message: clip(text, 300) + (text.startsWith('Could not resolve') ? `. ${IMPORT_ADVICE}` : ''),
    location: stage.locate(path, Number(line)),
  }));
  if (diagnostics.some(({ location }) => location)) return diagnostics;
  throw new JudgeError(`esbuild failed: ${clip(run.stderr.trim(), 300)}`);
}

/**
 * CommonJS is tried first, as it tolerates `import` beside `require`; only top-level await needs ESM. A lone file
 * is not bundled, because bundling turns its `const` into `var`, which changes both its speed and its errors.
 */
export async function transpile(sandbox: Sandbox, stage: Stage, signal?: AbortSignal): Promise<Script | Diagnostic[]> {
  stage.write('bundle');
  const attempt = async (
    format: Script['format'],
    bundle: boolean,
    external: string[] = [],
  ): Promise<Script | Diagnostic[]> => {
    const args = [...esbuildArgs(stage, format, bundle), ...external.map((name) => `--external:${name}`)];
    const run = await stage.run(sandbox, { executable: esbuildPath(), args, readable: [] }, signal);
    if (run.exitCode !== 0) {
      if (format === 'cjs' && run.stderr.includes('[ERROR] Top-level await')) return attempt('esm', bundle, external);
      const conditional = conditionalRequires(run.stderr);
      return external.length === 0 && conditional.length > 0
        ? attempt(format, bundle, conditional)
        : diagnosticsOf(stage, run);
    }
    const output = run.stdout.toString();
    const mapAt = output.lastIndexOf(MAP_MARKER);
    const code = output.slice(0, mapAt).replace(OWN_PATH_NAMES, (keyword) => 'var'.padEnd(keyword.length));
    if (!bundle && !importsOnlyBuiltins(code)) return attempt(format, true);
    return { format, code, map: Buffer.from(output.slice(mapAt + MAP_MARKER.length), 'base64').toString() };
  };
  return attempt('cjs', stage.source.files.length > 1);
}
