import { stemOf } from '../../compile/source.ts';
import { groupBy } from '../../model/collections.ts';
import type { StudentFile } from './gather-files.ts';

export interface RestoredFiles {
  files: StudentFile[];
  /** Sets of paths that may be versions of one file, like main.ts and main-1.ts. They keep their names. */
  rivals: string[][];
}

/** Gives uploads their names back, so that imports find them. A `part-1.ts` that `code` names as such is left alone. */
export function undoUploadSuffixes(
  files: StudentFile[],
  code: string,
  withoutUploadSuffix: (path: string) => string,
): RestoredFiles {
  const original = ({ path, isLoose }: StudentFile): string =>
    isLoose && withoutUploadSuffix(path) !== path && !code.includes(stemOf(path)) ? withoutUploadSuffix(path) : path;
  const groups = [...groupBy(files, original)];
  return {
    files: groups.flatMap(([path, group]) =>
      group.length > 1 ? group : [{ ...group[0], path, downloadedAs: group[0].path }],
    ),
    rivals: groups.filter(([, group]) => group.length > 1).map(([, group]) => group.map(({ path }) => path)),
  };
}
