import { readFileSync } from 'node:fs';
import { filesUnder } from '../compile/companions.ts';
import { compile } from '../compile/compile.ts';
import { buildWithOwnScripts, hasOwnScripts } from '../compile/own-scripts.ts';
import type { Program } from '../compile/program.ts';
import { readTrustedProgram } from '../compile/read-solution.ts';
import { ScriptProgram } from '../compile/script-program.ts';
import { InputError } from '../model/errors.ts';
import type { Diagnostic } from '../model/result.ts';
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

export async function compileProblemProgram({ sandbox, signal }: Machine, path: string): Promise<Program> {
  const program = hasOwnScripts(path)
    ? await buildWithOwnScripts(sandbox, path, signal)
    : await compile(sandbox, readTrustedProgram(path), { isCached: true, signal });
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
export function hashOfProgram(path: string): string {
  const parts = hasOwnScripts(path)
    ? filesUnder(path).map((file) => sha256(readFileSync(file)))
    : readTrustedProgram(path).files.map(({ key, text }) => [key, text]);
  return sha256(JSON.stringify(parts));
}
