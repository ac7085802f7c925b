// What a hook that is a program of its own is told, besides the plan.

export interface CommandOrder {
  command: string[];
  report?: string;
  temporary: string;
  /** What stands for the file of a case that is in no public file. */
  home: string;
  publicFiles: string[];
  mark: string;
  /** `decoy` has been appended to the file. `control` fails by itself, in the file's place. */
  decoys: { key: string; decoy: string; control: string }[];
}

/** `path` is from the course's folder, or absolute. */
export type PageScript = { path: string } | { code: string };

export interface Page {
  key: string;
  /** Without the code of its scripts. */
  html: string;
  scripts: PageScript[];
}

export interface PageOrder {
  pages: Page[];
  /** The key of a runner's settings, which list the scripts where there is no page. */
  settings?: string;
  /** For those settings: by the framework's name, the scripts that go before the listed ones and after them. */
  frameworks: Record<string, { before: PageScript[]; after: PageScript[] }>;
  /** The keys of the test files that this process has, of all the teacher's files, and of those with the submission's. */
  tests: string[];
  teachers: string[];
  keys: string[];
}
