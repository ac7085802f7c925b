import { groupBy } from '../../model/collections.ts';
import { type LoadedFile, withoutUploadSuffix } from './load.ts';

export interface Restored {
  files: LoadedFile[];
  /** Sets of paths that may be versions of one file, like main.ts and main-1.ts. They keep their names. */
  rivals: string[][];
}

/** Gives Canvas uploads their names back, so that imports find them. A `part-1.ts` imported as such is left alone. */
export function undoUploadSuffixes(files: LoadedFile[]): Restored {
  const original = ({ path, isLoose, isMentioned }: LoadedFile): string =>
    isLoose && !isMentioned ? withoutUploadSuffix(path) : path;
  const groups = [...groupBy(files, original)];
  return {
    files: groups.flatMap(([path, group]) =>
      group.length > 1 ? group : [{ ...group[0], path, downloadedAs: group[0].path }],
    ),
    rivals: groups.filter(([, group]) => group.length > 1).map(([, group]) => group.map(({ path }) => path)),
  };
}
