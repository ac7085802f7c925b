import type { Diagnostic } from '../model/result.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { CompileOptions, Program, Runtime } from './program.ts';
import type { Role, Source, SourceFile } from './source.ts';
import type { Toolchain } from './toolchain/find.ts';

export interface Import {
  /** As the code spells it. */
  name: string;
  /** The keys that it may mean, the likeliest first. */
  paths: string[];
  /** Failing those, the nearest file whose key ends like this. */
  suffix?: string;
  /** On Windows and macOS it would find a file in any letter case. */
  isCaseBlind?: boolean;
  /** `eager` is a statement that always runs when its file does. */
  kind: 'static' | 'eager' | 'lazy';
}

/** What a parser sees in one file. */
export interface Outline {
  imports: Import[];
  /** It has a main function, or code that runs only when it is the entry. */
  hasMain: boolean;
  /** It uses a test framework. */
  isTest: boolean;
}

/** Which files make a program, where it starts, how it compiles and runs, and why it crashed. */
export interface Language extends Runtime {
  extensions: string[];
  /** Extensions of files that are code only where they are included. */
  headers: string[];
  /** Names of files that say how a project is built. They are read as data. */
  configFiles?: RegExp;
  /** Only a file with a main function can be the entry. */
  needsMain: boolean;
  /** Its files use each other with no import, so every neighbour may be a part. */
  linksFiles: boolean;
  /** We have no parser for it, and know none of its words. */
  isUnparsed?: boolean;
  /** Its id in tiltyard.yaml and in a problem's rules. */
  idOf(key: string): string;
  roleOfImport(isCertain: boolean): Role | undefined;
  outline(file: SourceFile, neighbours: SourceFile[], signal?: AbortSignal): Promise<Outline>;
  /** The keys of the files that the project itself says it starts in, the likeliest first. */
  declaredEntries?(files: SourceFile[]): string[];
  /** What it runs on here, known to work. Throws an InputError if this machine lacks it. */
  installation(sandbox: Sandbox, isRetested?: boolean): Promise<Installation>;
  /** Its tools, known to work. Absent for a language that runs on Node. */
  toolchain?(sandbox: Sandbox): Promise<Toolchain>;
  /** The program, or why the source is not one. */
  compile(sandbox: Sandbox, source: Source, options: CompileOptions): Promise<Program | Diagnostic[]>;
  /** A source that compiles, as one file that needs no other. Absent where only a lone file can be that. */
  bundle?(sandbox: Sandbox, source: Source, options: CompileOptions): Promise<Bundle | Diagnostic[]>;
}

export interface Bundle {
  text: string;
  /** Where it is not the entry's. */
  extension?: string;
  /** What to know before submitting it. */
  notes?: string[];
}

export interface Installation {
  version: string;
  /** Plain data, and files or folders, that results depend on. */
  settings?: unknown;
  paths: string[];
  /** A digest of the headers, libraries or packages that are installed for it. This looks at thousands of files. */
  libraries?(): Promise<string>;
  remark?: string;
}
