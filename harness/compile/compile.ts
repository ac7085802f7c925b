import type { Diagnostic } from '../model/result.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { compileCalled } from './calling/compile-called.ts';
import { hintsFor } from './hints.ts';
import type { Languages } from './languages/table.ts';
import type { CompileOptions, Program } from './program.ts';
import type { Source } from './source.ts';

/** The program, or why the source is not one. */
export async function compile(
  sandbox: Sandbox,
  languages: Languages,
  source: Source,
  options: CompileOptions,
): Promise<Program | Diagnostic[]> {
  const language = languages.ofSource(source);
  const { caller } = source.files[0];
  const result = await (caller
    ? compileCalled(sandbox, language, source, caller, options)
    : language.compile(sandbox, source, options));
  if (!Array.isArray(result)) return result;
  const given = new Set<string>();
  return result.map((diagnostic) => {
    const hints = hintsFor(language.hints, { verdict: 'CE', message: diagnostic.message }, source).filter(
      (hint) => !given.has(hint) && given.add(hint),
    );
    return hints.length > 0 ? { ...diagnostic, hints } : diagnostic;
  });
}

/** What the source would run on. Throws an InputError if this machine lacks it. */
export async function runtimeFor(sandbox: Sandbox, languages: Languages, source: Source): Promise<string> {
  return (await languages.ofSource(source).installation(sandbox)).version;
}
