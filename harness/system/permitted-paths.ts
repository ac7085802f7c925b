// A file that arrived in a folder cannot permit reading what lies outside it. Only the user can.

import { delimiter, dirname, isAbsolute } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Wording } from '../model/phrase.ts';
import { shellWord } from '../model/text.ts';
import { isFolder, isInside, realPathOf } from './files.ts';

const READABLE_VARIABLE = 'TILTYARD_READABLE';

/** The real paths that the user has opened to problems and workspaces. */
export function openedByUser(): string[] {
  return (process.env[READABLE_VARIABLE] ?? '').split(delimiter).filter(Boolean).map(realPathOf);
}

/** A relative entry would lead into whatever folder the user stands in. */
export const foldersOnPath = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);

/** Throws if one of the paths really lies outside all of the `homes`. `complaint` gets that path, and where it leads. */
export function requirePermitted(
  paths: string[],
  homes: string[],
  complaint: (path: string, real: string) => Wording,
  otherWay = '',
): void {
  const open = [...homes.map(realPathOf), ...openedByUser()];
  const closed = paths
    .map((path) => ({ path, real: realPathOf(path) }))
    .filter(({ real }) => !open.some((home) => isInside(home, real)));
  const [first] = closed;
  if (!first) return;
  const folders = new Set([...openedByUser(), ...closed.map(({ real }) => (isFolder(real) ? real : dirname(real)))]);
  throw new InputError(
    'unsafe',
    complaint(first.path, first.real),
    `If you trust it with that, set ${READABLE_VARIABLE}=${shellWord([...folders].join(delimiter))} in your environment. ${otherWay}`.trim(),
  );
}
