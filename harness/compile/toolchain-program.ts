import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, parse } from 'node:path';
import type { Limits } from '../model/limits.ts';
import type { Diagnostic, SourceLocation } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { carveOut } from '../sandbox/carve.ts';
import type { Execution, Job } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Command, Sandbox } from '../sandbox/sandbox.ts';
import { cacheFolder } from '../system/cache-folder.ts';
import { isFile, isFolder } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';
import { importedModules } from './companions.ts';
import { isIn } from './languages.ts';
import type { CompileOptions, Program } from './program.ts';
import type { Source } from './source.ts';
import { Stage } from './stage.ts';
import type { Toolchain } from './toolchain.ts';

const MAX_DIAGNOSTICS = 5;
const PYTHON_CODING = /^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;
const JAVA_MAIN = ['\x04main', '([Ljava/lang/String;)V'];

/** Java insists that a file is named after its public class; course platforms and judges do not. */
function withClassNames(source: Source): Source {
  const files = source.files.map((file) => {
    const name =
      file.key.endsWith('.java') && /^public\s+(?:(?:final|abstract)\s+)*class\s+(\w+)/m.exec(file.text)?.[1];
    const key = name ? file.key.replace(/[^/]+$/, `${name}.java`) : file.key;
    // It must not take the place of another file, such as a package's driver.
    return source.files.some((other) => other.key === key) ? file : { ...file, key };
  });
  return { ...source, files: files as Source['files'] };
}

/** The staged copy is UTF-8, whatever a Python file says that it was saved as. */
function withoutCodingLines(source: Source): Source {
  const files = source.files.map((file) =>
    /\.py3?$/i.test(file.key) ? { ...file, text: file.text.replace(PYTHON_CODING, '$1utf-8') } : file,
  );
  return { ...source, files: files as Source['files'] };
}

class ToolchainProgram implements Program {
  readonly source: Source;
  readonly language: Toolchain['language'];
  readonly stage: Stage;
  readonly out: string;
  /** What {files} stands for. */
  files: string[];
  readonly #toolchain: Toolchain;
  readonly #readable: string[];

  constructor(toolchain: Toolchain, source: Source, secrets: string[]) {
    this.source = source;
    this.language = toolchain.language;
    this.stage = new Stage(withClassNames(withoutCodingLines(source)));
    this.out = join(this.stage.folder, 'out');
    this.files = this.stage.source.files
      .filter(({ key }) => isIn(this.language, key))
      .map(({ key }) => this.stage.pathOf(key));
    this.#toolchain = toolchain;
    this.#readable = carveOut(toolchain.readable, [...secrets, packageFile(), tmpdir()]);
  }

  command(template: string[], limits?: { memory: number; stack: number }): Command {
    const values = { entry: this.stage.entry, out: this.out, ...limits } as Record<string, string | number>;
    const [tool = '', ...args] = template.flatMap((word) =>
      word === '{files}'
        ? this.files
        : word.replace(/\{(\w+)\}/g, (whole, name) =>
            String(name === 'class' ? this.#mainClass() : (values[name] ?? whole)),
          ),
    );
    const PATH = [...Object.values(this.#toolchain.tools).map(dirname), '/usr/bin', '/bin'].join(delimiter);
    const env = { PATH, HOME: '.', TMPDIR: '.' };
    return {
      executable: this.#toolchain.tools[tool] ?? tool,
      args,
      env,
      readable: [this.stage.folder, ...this.#readable],
    };
  }

  job(sandbox: Sandbox, limits: Limits): Job {
    const memory = Math.ceil(limits.memoryMiB);
    const stack = Math.min(memory, 1024, Math.floor(sandbox.maxStackKiB / 1024));
    const command = this.command(this.language.run, { memory, stack });
    return { command, limits: { ...processLimits(sandbox, limits), stackKiB: stack * 1024 } };
  }

  /** Python names the innermost call last, and Java first. */
  locate(trace: string): SourceLocation | undefined {
    const python = [...trace.matchAll(/File "(.+)", line (\d+)/g)].reverse();
    const others = trace.matchAll(/([^\s(]+):(\d+)[:)]/g);
    for (const [, path = '', line] of [...python, ...others]) {
      const named = this.stage.source.files.find(({ key }) => parse(key).base === path);
      const location = this.stage.locate(named ? this.stage.pathOf(named.key) : path, Number(line));
      if (location) return location;
    }
    return undefined;
  }

  dispose(): void {
    this.stage.dispose();
  }

  #mainClass(): string {
    const wanted = parse(this.stage.entry).name;
    const starters = readdirSync(this.out, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.class') && !name.includes('$'))
      .filter((name) => JAVA_MAIN.every((sign) => readFileSync(join(this.out, name)).includes(sign)));
    const file = starters.find((name) => parse(name).name === wanted) ?? starters[0] ?? wanted;
    return file.replace(/\.class$/, '').replace(/[\\/]/g, '.');
  }
}

function diagnosticsOf(program: ToolchainProgram, run: Execution): Diagnostic[] {
  if (run.stoppedFor) return [{ message: `Compiling went over its ${run.stoppedFor} limit.` }];
  const output = run.stderr || run.stdout.toString('utf8', 0, 16_384);
  const tidy = (text: string): string => clip(text.replaceAll(`${program.stage.pathOf('')}/`, '').trim(), 300);
  const located = Array.from(
    output.matchAll(/^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)$/gim),
    ([, path = '', line, text = '']) => ({
      message: tidy(text),
      location: program.stage.locate(path, Number(line)),
    }),
  );
  if (located.length > 0) return located.slice(0, MAX_DIAGNOSTICS);
  const lines = output.trim().split('\n');
  const cause = lines.find((line) => /undefined reference|multiple definition|^error\b/.test(line)) ?? lines.at(-1);
  return [
    { message: tidy(cause || `The compiler exited with code ${run.exitCode}.`), location: program.locate(output) },
  ];
}

/** The entry, and the modules that it leads to. A compiler follows an `#include` by itself. */
function essentialFiles({ stage, files }: ToolchainProgram): string[] {
  const texts = new Map(stage.source.files.map(({ key, text }) => [stage.pathOf(key), text]));
  const reached = new Set([stage.entry]);
  for (const file of reached) for (const module of importedModules(file, texts.get(file) ?? '')) reached.add(module);
  return files.filter((file) => reached.has(file));
}

function keep(out: string, cached: string): void {
  const copy = `${cached}.${parse(dirname(out)).name}`;
  try {
    cpSync(out, copy, { recursive: true });
    renameSync(copy, cached);
  } catch {
    // Another command got there first, or there is no cache folder.
    if (isFolder(copy)) rmSync(copy, { recursive: true });
  }
}

async function build(
  sandbox: Sandbox,
  program: ToolchainProgram,
  { cacheKey, signal }: Omit<CompileOptions, 'languages'>,
): Promise<Diagnostic[]> {
  const { stage, language, out } = program;
  stage.write('verbatim');
  mkdirSync(out);
  if (!language.compile) return [];
  const cached = cacheKey && cacheFolder('programs', cacheKey);
  if (cached && isFolder(cached)) {
    cpSync(cached, out, { recursive: true });
    return [];
  }
  const template = language.compile;
  const attempt = (): Promise<Execution> =>
    stage.run(sandbox, { ...program.command(template), writable: out, mayFork: true }, signal);
  const run = await attempt();
  if (run.exitCode !== 0) {
    // The files beside the entry may be drafts that it does not use, or sources that it has included already.
    const essential = essentialFiles(program);
    const isWorthRetrying = !run.stoppedFor && essential.length < program.files.length;
    program.files = essential;
    if (!isWorthRetrying || (await attempt()).exitCode !== 0) return diagnosticsOf(program, run);
  }
  // A confined linker may not chmod.
  for (const name of readdirSync(out)) if (isFile(join(out, name))) chmodSync(join(out, name), 0o700);
  if (cached) keep(out, cached);
  return [];
}

export async function compileWith(
  sandbox: Sandbox,
  toolchain: Toolchain,
  source: Source,
  options: Omit<CompileOptions, 'languages'>,
): Promise<Program | Diagnostic[]> {
  const program = new ToolchainProgram(toolchain, source, options.secrets ?? []);
  const diagnostics = await build(sandbox, program, options).catch((error: unknown) => {
    program.dispose();
    throw error;
  });
  if (diagnostics.length === 0) return program;
  program.dispose();
  return diagnostics;
}
