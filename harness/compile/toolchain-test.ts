import type { Language } from '../model/language.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import { execute } from '../sandbox/execute.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { unlessPassedBefore } from '../sandbox/self-test.ts';
import { findToolchain, missingToolchain, type Toolchain } from './toolchain.ts';
import { compileWith } from './toolchain-program.ts';

const tested = new WeakMap<Sandbox, Map<string, Promise<Toolchain>>>();

/** What is wrong with the toolchain under this sandbox, if anything. */
export async function testToolchain(sandbox: Sandbox, toolchain: Toolchain): Promise<string | undefined> {
  const { selfTest, extensions } = toolchain.language;
  if (!selfTest) return undefined;
  const key = `Main${extensions[0]}`;
  const program = await compileWith(sandbox, toolchain, { name: key, files: [{ key, path: key, text: selfTest }] }, {});
  if (Array.isArray(program)) return `a test program does not compile (${program[0]?.message})`;
  const run = await execute(sandbox, program.job(sandbox, TOOL_LIMITS)).finally(() => program.dispose());
  if (run.exitCode === 0 && run.stdout.toString().trim() === 'ok') return undefined;
  return `a test program does not run (${clip(`${run.stderr}${run.stdout}`.trim().replace(/\s+/g, ' '), 200)})`;
}

async function findAndTest(sandbox: Sandbox, language: Language): Promise<Toolchain> {
  const toolchain = await findToolchain(language);
  const fault = await unlessPassedBefore(sandbox, toolchain, () => testToolchain(sandbox, toolchain));
  if (fault) throw missingToolchain(language, fault);
  return toolchain;
}

/** A toolchain that is known to work, so that its own failure is never taken for a student's. */
export function testedToolchain(sandbox: Sandbox, language: Language): Promise<Toolchain> {
  const known = tested.get(sandbox) ?? new Map<string, Promise<Toolchain>>();
  tested.set(sandbox, known);
  const key = JSON.stringify(language);
  if (!known.has(key)) known.set(key, findAndTest(sandbox, language));
  return known.get(key) as Promise<Toolchain>;
}
