import { sep } from 'node:path';
import { whyUnopened } from '../../compile/languages/file-facts.ts';
import type { Languages } from '../../compile/languages/table.ts';
import { foldersAbove } from '../../compile/source.ts';
import { messageOf } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import type { SetAside } from '../../model/result.ts';
import { MAX_FILES } from '../../project/project.ts';
import {
  type FileItem,
  type FolderItem,
  type Item,
  isClutter,
  isOtherArchive,
  isZip,
  type ListingRules,
  refusalOf,
} from '../../system/zip/item.ts';
import { MAX_ZIP_ENTRIES, MAX_ZIPS_MIB } from '../../system/zip/limits.ts';
import { listZip, openZip } from '../../system/zip/zip.ts';
import { mayHoldSource } from './class-level.ts';
import { MAX_NAME_BYTES, MAX_ZIP_NESTING } from './limits.ts';
import type { Clone } from './submission.ts';

/** The fault of one submission, which never stops the class. Its message is a note for the teacher. */
export class UnreadableWork extends Error {}

export interface StudentFile {
  /** As the student knows it. */
  path: string;
  item: FileItem;
  /** Handed in as it is, not inside a folder or zip, so the platform may have renamed it. */
  isLoose: boolean;
  /** Its path in the download, where that differs. */
  downloadedAs?: string;
}

export interface Repository extends Pick<Clone, 'folder' | 'files'> {
  git: FolderItem;
}

/** The repository that a folder is in, and the zip of that repository's which holds the folder, if one does. */
interface Versioning {
  repository: Repository;
  zip?: string;
}

const pathIn = ({ folder }: Repository, path: string): string => (folder ? path.slice(folder.length + 1) : path);

export async function readOrRefuse<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw new UnreadableWork(`${path || 'The folder'} cannot be read: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

function requireUsableNames(files: StudentFile[]): void {
  const [paths, folders] = [new Set<string>(), new Set(files.flatMap(({ path }) => foldersAbove(path)))];
  const isUnusable = (step: string): boolean =>
    ['', '.', '..'].includes(step) || step.includes('\0') || Buffer.byteLength(step) > MAX_NAME_BYTES;
  for (const { path } of files) {
    if (path.split('/').some(isUnusable) || (sep === '\\' && /[\\:]/.test(path)))
      throw new UnreadableWork(`${path} is not a usable file name.`);
    if (paths.has(path) || folders.has(`${path}/`)) throw new UnreadableWork(`${path} is in the submission twice.`);
    paths.add(path);
  }
}

/** Lists a student's files through folders and zips. What is left out goes into `notes`. */
export async function gatherFiles(
  handedIn: Item[],
  notes: string[],
  { languages, ...listing }: ListingRules & { languages: Languages },
): Promise<{ files: StudentFile[]; skipped: SetAside[]; repositories: Repository[] }> {
  const [files, skipped, repositories]: [StudentFile[], SetAside[], Repository[]] = [[], [], []];
  const allowance = { limit: MAX_ZIP_ENTRIES, used: 0 };
  let itemCount = 0;
  let zipBytes = 0;

  async function unzip(item: FileItem, nesting: number): Promise<Item[]> {
    zipBytes += item.size;
    if (nesting >= MAX_ZIP_NESTING) throw new Error(`zips may be nested at most ${MAX_ZIP_NESTING} deep`);
    if (zipBytes > MAX_ZIPS_MIB * MIB) throw new Error(`a student's zips may total ${MAX_ZIPS_MIB} MiB at most`);
    return listZip(await openZip(await item.read()), allowance, listing);
  }

  async function visit(all: Item[], folder: string, nesting: number, above?: Versioning): Promise<void> {
    const history = all.find((item) => item.name === '.git');
    // A repository inside another is a library that the student copied.
    const own = history?.kind === 'folder' && !above ? { git: history, folder, files: new Map() } : undefined;
    if (own) repositories.push(own);
    const versioning: Versioning | undefined = own ? { repository: own } : above;
    const items = all.filter((item) => item !== history);
    itemCount += items.length;
    if (itemCount > MAX_FILES) throw new UnreadableWork(`The submission holds over ${MAX_FILES} files and folders.`);
    const hasOneProgram = items.filter((item) => mayHoldSource(item, languages)).length === 1;
    const names = items.map(({ name }) => name);
    for (const item of items) {
      const path = [folder, item.name.normalize()].filter(Boolean).join('/');
      // Taking a platform's label off can uncover any name, `..` included.
      if (item.kind !== 'unsafe' && isClutter(item.name) && !(item.kind === 'file' && all === handedIn)) continue;
      const reason = item.kind === 'folder' && whyUnopened(item.name, names);
      if (reason) skipped.push({ path: `${path}/`, reason });
      else if (item.kind === 'folder') await visit(await readOrRefuse(path, item.list), path, nesting, versioning);
      else if (item.kind !== 'file') notes.push(refusalOf(item, path));
      else if (isZip(item)) {
        await visit(
          await readOrRefuse(path, () => unzip(item, nesting)),
          hasOneProgram ? folder : path,
          nesting + 1,
          versioning && { zip: path, ...versioning },
        );
      } else {
        if (isOtherArchive(path)) notes.push(`${path} was not opened: only .zip archives are. Unpack it by hand.`);
        files.push({ path, item, isLoose: all === handedIn });
        const { repository, zip } = versioning ?? {};
        repository?.files.set(path, { path: pathIn(repository, zip ?? path), isPacked: zip !== undefined });
      }
    }
  }

  await visit(handedIn, '', 0);
  requireUsableNames(files);
  return { files, skipped, repositories };
}
