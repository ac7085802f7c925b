import { writeFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import querystring from 'node:querystring';
import type { Limits } from '../model/limits.ts';
import type { Diagnostic, SourceLocation } from '../model/result.ts';
import type { Job } from '../sandbox/execute.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { CompileOptions, Program } from './program.ts';
import type { Source } from './source.ts';
import { Stage } from './stage.ts';
import { type Script, transpile } from './transpile.ts';
import { typecheck } from './typecheck.ts';

const NEEDS_PRELUDE = /__importMeta|writeFileSync/;
/** Every way for a stack overflow to end in something other than Node's report of it. */
const MAY_HIDE_OVERFLOW =
  /\b(catch|finally|then|allSettled|Promise\.any|race|Worker|using)\b|uncaught|unhandled|stackTraceLimit|'exit'|"exit"/i;

/** TypeScript or JavaScript, compiled to one file. */
export class ScriptProgram implements Program {
  readonly file: string;
  readonly script: Script;
  readonly #stage: Stage;

  constructor(stage: Stage, script: Script) {
    this.#stage = stage;
    this.script = script;
    this.file = join(stage.folder, script.format === 'esm' ? 'program.mjs' : 'program.cjs');
    writeFileSync(this.file, script.code);
  }

  get source(): Source {
    return this.#stage.source;
  }

  job(sandbox: Sandbox, limits: Limits, v8Flags = true): Job {
    const prelude =
      this.script.format === 'esm' || process.platform === 'win32' || NEEDS_PRELUDE.test(this.script.code);
    return nodeJob(sandbox, this.file, limits, [this.#stage.manifest], { prelude, v8Flags });
  }

  quickJob(sandbox: Sandbox, limits: Limits): Job | undefined {
    return this.source.files.some(({ text }) => MAY_HIDE_OVERFLOW.test(text))
      ? undefined
      : this.job(sandbox, limits, false);
  }

  locate(trace: string): SourceLocation | undefined {
    const map = new SourceMap(JSON.parse(this.script.map));
    const frames = [...trace.matchAll(/program\.[cm]js:(\d+):(\d+)/g), ...trace.matchAll(/program\.[cm]js:(\d+)$/gm)];
    for (const [, line, column = Number.MAX_SAFE_INTEGER] of frames) {
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) continue;
      // A source map holds URLs, in which a space or a % is escaped.
      const location = this.#stage.locate(querystring.unescape(entry.originalSource), entry.originalLine + 1);
      if (location) return location;
    }
    return undefined;
  }

  dispose(): void {
    this.#stage.dispose();
  }
}

export async function compileScript(
  sandbox: Sandbox,
  source: Source,
  options: CompileOptions,
): Promise<Program | Diagnostic[]> {
  const stage = new Stage(source);
  let program: Program | undefined;
  try {
    const script = await transpile(sandbox, stage, options.signal);
    if (Array.isArray(script)) return script;
    const typeErrors = options.typecheck ? await typecheck(sandbox, stage, options.signal) : [];
    if (typeErrors.length > 0) return typeErrors;
    program = new ScriptProgram(stage, script);
    return program;
  } finally {
    if (!program) stage.dispose();
  }
}
