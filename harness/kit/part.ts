import type { TestFiles } from '../model/kind.ts';
import type { KitFile } from '../problem/kit-file.ts';
import { statOf } from '../system/files.ts';

/** What a teacher may add to a kit, though it could hold a secret. */
export const EXTRAS = ['checker', 'interactor', 'provided'] as const;
export type Extra = (typeof EXTRAS)[number];

/** Contents, by their paths with forward slashes. */
export type Files = [path: string, content: string | Buffer, mode?: number][];

/** A script stays one that can be started. */
export const modeOf = (path: string | undefined): number | undefined =>
  path && (statOf(path)?.mode ?? 0) & 0o100 ? 0o755 : undefined;

/** One side of a problem's public part. */
export interface Part {
  settings: Partial<KitFile>;
  files: Files;
  /** For the teacher: what is in the kit or left out, and what follows. */
  notes: string[];
}

export const NOTHING: Part = { settings: {}, files: [], notes: [] };

export const under = (folder: string, files: Files): Files =>
  files.map(([path, ...rest]) => [`${folder}/${path}`, ...rest]);

/** All of a course's files, by their keys. */
export const pathsIn = ({ tests, provided, others }: TestFiles): Record<string, string> => ({
  ...others,
  ...provided,
  ...tests,
});

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
