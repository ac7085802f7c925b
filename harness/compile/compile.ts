import type { Diagnostic } from '../model/result.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Languages } from './languages.ts';
import { buildWithOwnScripts } from './own-scripts.ts';
import type { CompileOptions, Program } from './program.ts';
import { compileScript } from './script-program.ts';
import type { Source } from './source.ts';
import { compileWith } from './toolchain-program.ts';
import { testedToolchain } from './toolchain-test.ts';

/** The program, or why the source is not one. */
export async function compile(
  sandbox: Sandbox,
  source: Source,
  options: CompileOptions,
): Promise<Program | Diagnostic[]> {
  if (source.hasOwnScripts) return buildWithOwnScripts(sandbox, source, options.signal);
  const language = options.languages.of(source.files[0].key);
  if (!language) return compileScript(sandbox, source, options);
  return compileWith(sandbox, await testedToolchain(sandbox, language), source, options);
}

/** What the source would run on. Throws an InputError if this machine lacks it. */
export async function runtimeFor(sandbox: Sandbox, languages: Languages, source: Source): Promise<string> {
  const language = !source.hasOwnScripts && languages.of(source.files[0].key);
  return language ? (await testedToolchain(sandbox, language)).version : `node ${process.versions.node}`;
}
