import { stemOf } from '../../compile/source.ts';
import { groupBy } from '../../model/collections.ts';
import type { OwnFile } from './gather.ts';

export interface Restored {
  files: OwnFile[];
  /** Sets of paths that may be versions of one file, like main.ts and main-1.ts. They keep their names. */
  rivals: string[][];
}

/** The number comes before all the extensions, or in old releases before the last. From the eighth copy it is a UUID. */
const UPLOAD_SUFFIX =
  /(?<=.)-(?:[1-9]\d?|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=(?:(?:\.[a-z][a-z\d]*)*\.\w+)?$)/i;

/** Canvas calls the second upload of `board.ts` `board-1.ts`, and that of `board.util.ts` `board-1.util.ts`. */
export function withoutUploadSuffix(path: string): string {
  return path.replace(UPLOAD_SUFFIX, '');
}

/** Gives Canvas uploads their names back, so that imports find them. A `part-1.ts` imported as such is left alone. */
export function undoUploadSuffixes(files: OwnFile[], code: string): Restored {
  const original = ({ path, isLoose }: OwnFile): string =>
    isLoose && withoutUploadSuffix(path) !== path && !code.includes(stemOf(path)) ? withoutUploadSuffix(path) : path;
  const groups = [...groupBy(files, original)];
  return {
    files: groups.flatMap(([path, group]) =>
      group.length > 1 ? group : [{ ...group[0], path, downloadedAs: group[0].path }],
    ),
    rivals: groups.filter(([, group]) => group.length > 1).map(([, group]) => group.map(({ path }) => path)),
  };
}
