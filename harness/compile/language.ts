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

/** What the language's projects hold besides their program, known by name. */
export interface Conventions {
  /** Keys of code that a tool reads, and that starts no program. */
  toolFiles?: RegExp;
  /** Names of folders that hold installed packages. */
  packageFolders?: RegExp;
  /** A folder that holds one of `marks` is an environment, and its `parts` hold installed packages. */
  environment?: { marks: string[]; parts: RegExp };
  /** Names of folders that hold nothing but what a build wrote. */
  buildFolders?: RegExp;
  /** Extensions of what compiling leaves behind. */
  byProducts?: string[];
  /** Keys of code that a build may have written, and of the code that it would have written it from. */
  generated?: { files: RegExp; from: RegExp };
  /** Keys of files that apply to a whole project, with no import. */
  ambientFiles?: RegExp;
  /** A file with this text may include others, whatever its extension. */
  includeDirective?: string;
}

/** Which files make a program, where it starts, how it compiles and runs, and why it crashed. */
export interface Language extends Runtime {
  extensions: string[];
  /** Extensions of files that are code only where they are included. */
  headers: string[];
  /** Names of files that say how a project is built. They are read as data. */
  configFiles?: RegExp;
  conventions?: Conventions;
  /** Code with no match has no way to read its input. Without this, any code may. */
  readsInput?: RegExp;
  /** The relative of the language, which we do not run, that the file's first line asks for. */
  unsupportedDialectOf?(file: SourceFile): { id: string; name: string } | undefined;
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
