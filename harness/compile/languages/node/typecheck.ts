import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, JudgeError } from '../../../model/errors.ts';
import { phrase, theOption } from '../../../model/phrase.ts';
import type { Diagnostic } from '../../../model/result.ts';
import { clip } from '../../../model/text.ts';
import type { Sandbox } from '../../../sandbox/sandbox.ts';
import { dependencyFolder } from '../../../system/installation.ts';
import { limitReached, MAX_DIAGNOSTICS } from '../../stage.ts';
import type { Esbuild } from './esbuild.ts';
import type { PackageImports } from './packages/imports.ts';
import { typesNameOf } from './packages/installed.ts';
import { packageNameIn } from './packages/store.ts';

/** A new workspace's tsconfig.json has these too, for editors only. */
export const STRICT_OPTIONS = {
  strict: true,
  noEmit: true,
  target: 'es2023',
  lib: ['es2023'],
  module: 'preserve',
  moduleDetection: 'force',
  allowImportingTsExtensions: true,
  types: ['node'],
};
const UNTYPED = /^TS7016: Could not find a declaration file for module '(.*?)'/;

/** That a package has no types is not the solution's fault, and any other error may follow from it. */
function ownErrors(diagnostics: Diagnostic[], allowed: string[]): Diagnostic[] {
  const untyped = diagnostics.map(({ message }) => packageNameIn(UNTYPED.exec(message)?.[1] ?? ''));
  const name = untyped.find((each) => allowed.includes(each));
  if (!name) return diagnostics;
  if (untyped.every((each) => allowed.includes(each))) return [];
  throw new InputError(
    'missing-tool',
    `The allowed package ${name} has no types, so the type errors of a program that imports it may not be its own.`,
    phrase`Run "npm install ${typesNameOf(name)}" where ${name} is installed, or leave out ${theOption('typecheck')}.`,
  );
}

/** Strict mode, with Node's types and without the DOM's, whose `Node` and `name` clash with everyday code. */
export async function typecheck(
  sandbox: Sandbox,
  esbuild: Esbuild,
  packages: PackageImports,
  signal?: AbortSignal,
): Promise<Diagnostic[]> {
  const { stage } = esbuild;
  const compiler = dependencyFolder('typescript', `@typescript/typescript-${process.platform}-${process.arch}`);
  const nodeTypes = dependencyFolder('@types/node');
  const compilerOptions = {
    ...STRICT_OPTIONS,
    // Whether this Node has a newer built-in shows when the program runs.
    lib: ['esnext'],
    allowJs: true,
    skipLibCheck: true,
    ...esbuild.compilerOptions,
    typeRoots: [dirname(nodeTypes)],
  };
  const config = join(stage.folder, 'check.json');
  // As in an editor, a file of declarations needs no import.
  const declarations = stage.files.filter(({ key }) => key.endsWith('.d.ts')).map(({ key }) => stage.pathOf(key));
  writeFileSync(config, JSON.stringify({ compilerOptions, files: [stage.entry, ...declarations] }));
  const command = {
    executable: join(compiler, 'lib', process.platform === 'win32' ? 'tsc.exe' : 'tsc'),
    args: ['--project', config, '--pretty', 'false'],
    readable: [compiler, nodeTypes, dependencyFolder('@types/node', 'undici-types'), ...packages.readable],
  };
  const run = await stage.run(sandbox, command, signal);
  if (run.stoppedFor) return limitReached(run) as Diagnostic[];
  const output = run.stdout.toString();
  const diagnostics = Array.from(output.matchAll(/^(.+)\((\d+),\d+\): error (.*)$/gm))
    .map(([, path = '', line, text = '']) => ({ message: clip(text, 300), location: stage.locate(path, Number(line)) }))
    .filter(({ location }) => location);
  if (run.exitCode === 0 || diagnostics.length > 0)
    return ownErrors(diagnostics, packages.allowed).slice(0, MAX_DIAGNOSTICS);
  throw new JudgeError('judge-failed', `tsc failed: ${clip((output + run.stderr).trim(), 300)}`);
}
