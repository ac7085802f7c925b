import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../compile/compile.ts';
import { buildWithOwnScripts, hasOwnScripts } from '../compile/own-scripts.ts';
import { readPackageProgram } from '../compile/package-source.ts';
import type { Program } from '../compile/program.ts';
import { readTrustedProgram } from '../compile/read-solution.ts';
import { ScriptProgram } from '../compile/script-program.ts';
import type { Source } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import type { PackageRules } from '../model/package.ts';
import type { Diagnostic } from '../model/result.ts';
import { pathsUnder } from '../problem/kattis/files.ts';
import { sha256, shownPath } from '../system/files.ts';
import type { Machine } from './machine.ts';

/** A failure of one of the problem's own programs. */
export function problemFault(file: string, what: string, { message, location }: Diagnostic): InputError {
  const where = location ? `${location.file}:${location.line}` : shownPath(file);
  return new InputError(
    `${where} ${what}: ${message}`,
    `Fix ${shownPath(file)}. This is the problem's fault, not a solution's.`,
  );
}

function sourceOf(path: string, rules?: PackageRules): Source {
  return rules ? readPackageProgram(path, rules.constants) : readTrustedProgram(path);
}

export async function compileProblemProgram(
  { sandbox, signal }: Machine,
  path: string,
  rules?: PackageRules,
): Promise<Program> {
  const program = hasOwnScripts(path)
    ? await buildWithOwnScripts(sandbox, path, signal, rules?.constants)
    : await compile(sandbox, sourceOf(path, rules), { isCached: true, signal });
  if (Array.isArray(program)) throw problemFault(path, 'does not compile', program[0] as Diagnostic);
  return program;
}

/** A module written against tiltyard/authoring, which the harness calls, rather than a program that it runs. */
export function isAuthored(program: Program): program is ScriptProgram {
  return program instanceof ScriptProgram && hasDefaultExport(program.source);
}

export function hasDefaultExport({ files }: Program['source']): boolean {
  return /\bexport\s+default\b|\bas\s+default\b|\bexports\.default\b/.test(files[0].text);
}

/** Changes with any of the program's files. */
export function hashOfProgram(path: string, rules?: PackageRules): string {
  const parts = hasOwnScripts(path)
    ? [rules?.constants, ...pathsUnder(path).map((name) => sha256(readFileSync(join(path, name))))]
    : sourceOf(path, rules).files.map(({ key, text }) => [key, text]);
  return sha256(JSON.stringify(parts));
}
