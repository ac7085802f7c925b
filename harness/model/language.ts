export const BUILT_IN_LANGUAGES = ['c', 'cpp', 'python3', 'java'] as const;

/** A language's keys in tiltyard.yaml. docs/languages.md says what each means, and what a command's {names} stand for. */
export interface LanguageSettings {
  name: string;
  extensions: string[];
  compile?: string[];
  run: string[];
  headers?: string[];
  locate?: string[];
  entryPattern?: string;
  outOfMemory?: string;
  routineRefusal?: string;
  selfTest?: string;
  readable?: string[];
}

/** What a workspace adds to the table of languages or changes in it, by id. */
export type LanguageChanges = Record<string, Partial<LanguageSettings>>;
