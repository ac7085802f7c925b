// The solution is compiled by itself, as any other is, so its errors are its own and never quote the driver.
import { InputError, JudgeError } from '../../model/errors.ts';
import type { Diagnostic } from '../../model/result.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Language } from '../language.ts';
import { NODE } from '../languages/node/node.ts';
import type { CompileOptions, Program } from '../program.ts';
import { type Caller, type Source, sourceFile, textOf } from '../source.ts';
import { declarationsIn } from './declarations.ts';
import { link } from './link.ts';

export const canBeCalled = (language: Language | undefined): boolean => language === NODE;

/** The names that the solution has to have, as far as they can be known before it runs. */
export async function namesWantedBy(caller: Caller, signal?: AbortSignal): Promise<string[]> {
  if ('name' in caller) return [caller.name];
  const each = await Promise.all(caller.driver.files.map((file) => declarationsIn(file, signal)));
  return each.flatMap(({ wanted }) => wanted).filter((name) => name !== 'default');
}

/** With a last line that hands the entry's top-level names to the host, so that it need export nothing. */
function withNamesOffered(source: Source, names: string[]): Source {
  const [entry, ...others] = source.files;
  const readers = Array.from(new Set(names), (name) => `${name}: () => ${name}`).join(', ');
  const line = `const __tiltyard = __tiltyardDeclare(__tiltyardNames); function __tiltyardNames() { return { ${readers} }; }`;
  const text = `${textOf(entry)}\n// @ts-ignore\n${line}\n`;
  return { ...source, files: [{ ...entry, raw: sourceFile('', text).raw }, ...others] };
}

async function compileSolution(
  sandbox: Sandbox,
  source: Source,
  caller: Caller,
  options: CompileOptions,
): Promise<Program | Diagnostic[]> {
  const { own } = await declarationsIn(source.files[0], options.signal);
  // The wanted names are offered even if the parser missed them, or the entry imports them.
  const wanted = await namesWantedBy(caller, options.signal);
  const program = await NODE.compile(sandbox, withNamesOffered(source, [...own, ...wanted]), options);
  if (!Array.isArray(program)) return program;
  // The added line would change what is said of an unclosed bracket.
  const asWritten = await NODE.compile(sandbox, source, options);
  if (Array.isArray(asWritten)) return asWritten;
  asWritten.dispose();
  // A name that the driver imports may be a type.
  const withOwn = await NODE.compile(sandbox, withNamesOffered(source, own), options);
  if (!Array.isArray(withOwn)) return withOwn;
  throw new JudgeError(
    'judge-failed',
    `${source.name} compiles, but not so that it can be called: ${withOwn[0]?.message}`,
  );
}

async function compileDriver(sandbox: Sandbox, driver: Source, options: CompileOptions): Promise<Program> {
  const program = await NODE.compile(sandbox, driver, { ...options, typecheck: false });
  if (!Array.isArray(program)) return program;
  const { message, location } = program[0] as Diagnostic;
  throw new InputError(
    'bad-problem',
    `${location ? `${location.file}:${location.line}` : driver.name} does not compile: ${message}`,
    `Fix ${driver.name}. This is the problem's fault, not a solution's.`,
  );
}

export async function compileCalled(
  sandbox: Sandbox,
  language: Language,
  source: Source,
  caller: Caller,
  options: CompileOptions,
): Promise<Program | Diagnostic[]> {
  if (!canBeCalled(language)) {
    const use = 'name' in caller ? `calls ${caller.name}` : 'imports the solution';
    return [{ message: `This problem ${use}, so it takes only TypeScript and JavaScript, not ${language.name}.` }];
  }
  const driver = 'driver' in caller ? await compileDriver(sandbox, caller.driver, options) : undefined;
  let program: Program | undefined;
  try {
    const solution = await compileSolution(sandbox, source, caller, options);
    if (Array.isArray(solution)) return solution;
    program = link({ ...solution, source }, caller, driver);
    return program;
  } finally {
    if (!program) driver?.dispose();
  }
}
