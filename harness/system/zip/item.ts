interface Named {
  name: string;
  /** The name as it is stored, one character for each byte. Two names that read the same may differ here. */
  bytes?: string;
}

export interface FileItem extends Named {
  kind: 'file';
  /** No read gives more bytes than this. */
  size: number;
  read(): Promise<Buffer>;
}

export interface FolderItem extends Named {
  kind: 'folder';
  list(): Item[];
}

/** Never opened. `special` is a link, pipe or device; `unsafe` is a path in a zip that no folder could hold. */
export interface RefusedItem extends Named {
  kind: 'special' | 'unsafe';
}

/** Something on disk or in a zip; nothing past this point cares which. */
export type Item = FileItem | FolderItem | RefusedItem;

/** Left by an archiver, an editor or npm. A dot and a space is no dot file: it is someone with no first name. */
export function isClutter(name: string): boolean {
  return /^(\.(?! )|(__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$)/i.test(name);
}

/** How folders and zips are listed. */
export interface ListingRules {
  /** A WHATWG label, for names that are not UTF-8. */
  encoding?: string;
  /** Take the last commit's time where the platform gives none. Students can set it to anything. */
  gitTimes?: boolean;
  /** Its names tell students apart, so one that can be read in two ways is refused. */
  isClass?: boolean;
  /** A problem may need them. What archivers and git leave is still skipped. */
  keepsDotFiles?: boolean;
}

export const isListed = (name: string, { gitTimes, keepsDotFiles }: ListingRules): boolean =>
  !isClutter(name) || Boolean(name === '.git' ? gitTimes : keepsDotFiles && /^\.(?!_|DS_Store$)/.test(name));

export function isZip(item: Item): boolean {
  return item.kind === 'file' && /\.zip$/i.test(item.name);
}

export function isOtherArchive(name: string): boolean {
  return /\.(rar|7z|tar|tgz|gz|bz2|xz|zst)$/i.test(name);
}

export function withoutExtension(name: string): string {
  return name.replace(/(?<=.)(\.tar)?\.\w+$/i, '');
}

export function refusalOf({ kind }: RefusedItem, path: string): string {
  const why = kind === 'special' ? 'it is a link or a special file' : 'its path leaves the archive or is too long';
  return `${path} was left out: ${why}.`;
}
