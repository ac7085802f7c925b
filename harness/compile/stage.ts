import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { JudgeError } from '../model/errors.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { SourceLocation } from '../model/result.ts';
import { clip } from '../model/text.ts';
import { type Execution, execute } from '../sandbox/execute.ts';
import { processLimits } from '../sandbox/node-job.ts';
import type { Command, Sandbox } from '../sandbox/sandbox.ts';
import { packageFile } from '../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import { forBundling } from './bundling.ts';
import { isScript } from './languages.ts';
import type { Source } from './source.ts';

const COMPILE_LIMITS: Limits = { ...TOOL_LIMITS, outputMiB: 64 };
const COMPILE_STACK_KIB = 32 * 1024;

/** esbuild and tsc are Go programs, which would start a thread for every core. */
const COMPILER_ENV = { GOMAXPROCS: '2' };

/** A private copy of a program's files. A compiler can reach nothing else, and no stray configuration steers it. */
export class Stage {
  readonly folder: string = makeTemporaryFolder();
  readonly source: Source;

  constructor(source: Source) {
    this.source = source;
  }

  get entry(): string {
    return this.pathOf(this.source.files[0].key);
  }

  /** Stops Node and esbuild from looking further up for one. */
  get manifest(): string {
    return join(this.folder, 'package.json');
  }

  get authoringFile(): string {
    return join(this.folder, 'authoring.ts');
  }

  pathOf(key: string): string {
    return join(this.folder, 'source', key);
  }

  write(purpose: 'verbatim' | 'bundle'): void {
    const isRewritten = purpose === 'bundle' && this.source.files.length > 1;
    writeFileSync(this.manifest, '{}');
    copyFileSync(packageFile('harness', 'authoring', 'index.ts'), this.authoringFile);
    for (const [index, { key, text }] of this.source.files.entries()) {
      if (index > 0 && /(^|\/)(package|[jt]sconfig)\.json$/.test(key)) continue;
      mkdirSync(dirname(this.pathOf(key)), { recursive: true });
      writeFileSync(this.pathOf(key), isRewritten && isScript(key) ? forBundling(text, index === 0) : text);
    }
  }

  /** Turns a compiler's path into the user's. */
  locate(stagedPath: string, line: number): SourceLocation | undefined {
    const key = stagedPath.replaceAll('\\', '/').split(`${basename(this.folder)}/source/`)[1];
    const file = this.source.files.find((candidate) => candidate.key === key);
    return file && { file: file.path, line, code: clip(file.text.split('\n')[line - 1]?.trim() ?? '', 160) };
  }

  async run(sandbox: Sandbox, command: Command, signal?: AbortSignal): Promise<Execution> {
    const limits = {
      ...processLimits(sandbox, COMPILE_LIMITS),
      stackKiB: Math.min(COMPILE_STACK_KIB, sandbox.maxStackKiB),
    };
    const readable = [this.folder, command.executable, ...command.readable];
    const run = await execute(sandbox, { command: { env: COMPILER_ENV, ...command, readable }, limits, signal });
    // That says more about the machine than about the source, and a CE would be remembered as a zero.
    if (run.stoppedFor === 'wall')
      throw new JudgeError('Compiling took too long on the clock. Is the machine overloaded?');
    if (run.signal && !run.stoppedFor) throw new JudgeError(`The compiler was killed by ${run.signal}.`);
    return run;
  }

  dispose(): void {
    removeTemporaryFolder(this.folder);
  }
}
