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
import type { Source } from './source.ts';

export const COMPILE_LIMITS: Limits = { ...TOOL_LIMITS, memoryMiB: 1024, outputMiB: 64 };

/** The compilers are Go programs, which would start a thread for every core. */
const COMPILER_ENV = { GOMAXPROCS: '2' };

/** Bundling merges all files into one module, in which each would take itself for the main one. */
function asImported(text: string): string {
  return text
    .replace(/\brequire\.main\b(?!\s*\??\.)|\bimport\.meta\.main\b/g, 'undefined')
    .replace(/\bimport\.meta\.(url|filename)\b/g, '($& + ".imported")');
}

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

  get authoringFile(): string {
    return join(this.folder, 'authoring.ts');
  }

  pathOf(key: string): string {
    return join(this.folder, 'source', key);
  }

  /** Type checking wants the text as written; bundling does not. */
  write(purpose: 'check' | 'bundle'): void {
    writeFileSync(join(this.folder, 'package.json'), '{}');
    copyFileSync(packageFile('harness', 'authoring', 'index.ts'), this.authoringFile);
    for (const [index, { key, text }] of this.source.files.entries()) {
      if (index > 0 && /(^|\/)(package|[jt]sconfig)\.json$/.test(key)) continue;
      mkdirSync(dirname(this.pathOf(key)), { recursive: true });
      writeFileSync(this.pathOf(key), index > 0 && purpose === 'bundle' ? asImported(text) : text);
    }
  }

  /** Turns a compiler's path into the user's. */
  locate(stagedPath: string, line: number): SourceLocation | undefined {
    const key = stagedPath.replaceAll('\\', '/').split(`${basename(this.folder)}/source/`)[1];
    const file = this.source.files.find((candidate) => candidate.key === key);
    return file && { file: file.path, line, code: clip(file.text.split('\n')[line - 1]?.trim() ?? '', 160) };
  }

  async run(sandbox: Sandbox, command: Command, signal?: AbortSignal): Promise<Execution> {
    const limits = processLimits(sandbox, COMPILE_LIMITS);
    const readable = [this.folder, command.executable, ...command.readable];
    const run = await execute(sandbox, { command: { ...command, readable, env: COMPILER_ENV }, limits, signal });
    if (run.signal && !run.stoppedFor) throw new JudgeError(`The compiler was killed by ${run.signal}.`);
    return run;
  }

  dispose(): void {
    removeTemporaryFolder(this.folder);
  }
}
