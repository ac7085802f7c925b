import type { Language } from '../model/language.ts';
import type { Limits } from '../model/limits.ts';
import type { SourceLocation } from '../model/result.ts';
import type { Job } from '../sandbox/execute.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Languages } from './languages.ts';
import type { Source } from './source.ts';

/** A compiled program in any language, on disk until it is disposed of. */
export interface Program {
  readonly source: Source;
  /** Absent for TypeScript and JavaScript. */
  readonly language?: Language;
  job(sandbox: Sandbox, limits: Limits): Job;
  /** A way that starts sooner, and is the same unless the program runs short of stack or memory. */
  quickJob?(sandbox: Sandbox, limits: Limits): Job | undefined;
  /** The line of the user's source that a stack trace blames. */
  locate(trace: string): SourceLocation | undefined;
  dispose(): void;
}

export interface CompileOptions {
  languages: Languages;
  typecheck?: boolean;
  /** Keep the result between commands under this digest. For a problem's own programs, which seldom change. */
  cacheKey?: string;
  /** Folders that must stay out of reach even if they lie inside a toolchain's. */
  secrets?: string[];
  signal?: AbortSignal;
}
