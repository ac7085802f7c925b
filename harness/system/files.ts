import { isUtf8 } from 'node:buffer';
import { createHash, randomBytes } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  type Dirent,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError, JudgeError, messageOf } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { currentReader } from '../model/reader.ts';
import { sortedByName } from '../model/text.ts';
import { decodeText } from './encoding.ts';
import { quietly } from './quietly.ts';
import { noteIfFull } from './temporary.ts';

export function statOf(path: string): Stats | undefined {
  return quietly(() => statSync(path, { throwIfNoEntry: false }));
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

/** The path, and then each folder above it. */
export const pathsUpFrom = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...pathsUpFrom(dirname(path))];

export function isInside(folder: string, path: string): boolean {
  if (path.startsWith(folder) && path[folder.length] === sep && folder !== '' && !path.includes('..')) return true;
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

const standIns = new Map<string, string>();

/** For a temporary folder that stands in for the user's file, such as a zip. */
export function showAs(folder: string, original: string): void {
  standIns.set(folder, original);
}

export function stopShowing(folder: string): void {
  standIns.delete(folder);
}

/** The other way round, so that a path that was shown can be given back. */
export function storedPath(path: string): string {
  const [folder, original] = [...standIns].findLast(([, each]) => isInside(each, path)) ?? [];
  return folder && original ? join(folder, relative(original, path)) : path;
}

/** A path as someone who stands in `folder` would type it. Windows takes forward slashes too. */
export function pathSeenFrom(folder: string, given: string): string {
  const path = resolve(folder, given);
  for (const [standIn, original] of standIns)
    if (isInside(standIn, path)) return pathSeenFrom(folder, join(original, relative(standIn, path)));
  return (isInside(folder, path) ? relative(folder, path) || '.' : path).replaceAll(sep, '/');
}

/** A path as the current reader knows it, for a report. It is a label: only its `meantPath` may be opened. */
export function shownPath(path: string): string {
  return currentReader().path(path);
}

/** The absolute path that the current reader means by one that it gave or was shown. */
export function meantPath(path: string): string {
  return resolve(currentReader().folder, path);
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      'bad-file',
      phrase`Cannot read ${thePath(path)}: ${messageOf(error)}`,
      'Check its path and permissions.',
    );
  }
}

const UNSEEN = /^(\.|__MACOSX$|node_modules$)/;

let hiddenFolders: string[] = [];

/** While `read` runs, which must not be async, visible listings lack these real folders and all links into them. */
export function hiding<T>(folders: string[] | undefined, read: () => T): T {
  const before = hiddenFolders;
  hiddenFolders = [...before, ...(folders ?? [])];
  try {
    return read();
  } finally {
    hiddenFolders = before;
  }
}

function seenIn(folder: string): Dirent[] {
  const isHidden = (entry: Dirent): boolean =>
    !entry.isFile() && hiddenFolders.some((hidden) => isInside(hidden, realPathOf(join(folder, entry.name))));
  const entries = reading(folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries.filter((entry) => !UNSEEN.test(entry.name) && !isHidden(entry));
}

/** What a person would see in the folder, in order: no dot files, and nothing that an archiver or npm left. */
export function visibleEntries(folder: string): Dirent[] {
  return sortedByName(seenIn(folder));
}

export function readBytes(file: string, maxMiB: number): Buffer {
  return reading(file, () => {
    if (statSync(file).size <= maxMiB * MIB) return readFileSync(file);
    throw new InputError('too-large', phrase`${thePath(file)} is larger than ${maxMiB} MiB.`, 'Make it smaller.');
  });
}

function textOf(file: string, bytes: Buffer): string {
  const text = decodeText(bytes);
  if (text.includes('\0') || (text.includes('\ufffd') && !isUtf8(bytes))) {
    throw new InputError('bad-file', phrase`${thePath(file)} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
  return text;
}

export function readText(file: string, maxMiB = 1): string {
  return textOf(file, readBytes(file, maxMiB));
}

/** The same text, as UTF-8. A file that is that already is not copied twice to find so: a case may be very large. */
export function readUtf8(file: string, maxMiB: number): Buffer {
  const bytes = readBytes(file, maxMiB);
  const isUnchanged = isUtf8(bytes) && !['\r', '\0', '\ufeff'].some((character) => bytes.includes(character));
  return isUnchanged ? bytes : Buffer.from(textOf(file, bytes));
}

/** A hidden name for what is still being written. */
export const draftName = (): string => `.tiltyard-${process.pid}-${randomBytes(6).toString('hex')}`;

/** Writes what is to become `file`, with the owner and permissions that it has now. */
export function writeDraft(draft: string, file: string, content: string | Uint8Array, mode?: number): void {
  const found = statOf(file);
  const old = found?.isFile() ? found : undefined;
  mkdirSync(dirname(draft), { recursive: true });
  // Unlike writeSync, this goes on after a short write, and so meets the error of a full disk.
  writeFileSync(draft, content, { mode: mode ?? old?.mode });
  if (old) quietly(() => chownSync(draft, old.uid, old.gid));
  if (old) quietly(() => chmodSync(draft, mode ?? old.mode));
}

export function cannotWrite(file: string, error: unknown): JudgeError {
  const cause = messageOf(error).replace(/, \w+ '.*\.tiltyard-.*/s, '');
  return new JudgeError(
    'storage-failed',
    phrase`Cannot write ${thePath(file)}: ${cause}. Check free space and permissions.`,
  );
}

/** Readers see the old file or the new one, never a part. For several files, there is `writeTogether`. */
export function writeWhole(file: string, content: string | Uint8Array, mode?: number): void {
  const real = realPathOf(file);
  const draft = join(dirname(real), draftName());
  try {
    writeDraft(draft, real, content, mode);
    renameSync(draft, real);
  } catch (error) {
    noteIfFull(dirname(draft));
    quietly(() => rmSync(draft));
    throw cannotWrite(file, error);
  }
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Of plain data. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}

/** The names in a folder, if it exists, by code point: 10 comes before 2. */
export function namesIn(folder: string): string[] {
  const names = isFolder(folder) ? seenIn(folder).map(({ name }) => name) : [];
  return names.filter((name) => name !== '__pycache__').sort();
}

/** Hidden ones too. A folder that cannot be read has none. */
export function allNamesIn(folder: string): string[] {
  return quietly(() => readdirSync(folder).sort()) ?? [];
}

/**
 * The relative path of every file under a folder, through links, but not back up through one. A broken link is listed,
 * so that its reader can say so. `list` gives the names to take from each folder, and may throw at a limit.
 */
export function pathsUnder(folder: string, list = namesIn, above: string[] = []): string[] {
  const real = isFolder(folder) ? realpathSync(folder) : undefined;
  if (!real || above.includes(real)) return [];
  // One listing spares a look at each of thousands of cases.
  const entries = quietly(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const plainFiles = new Set(entries.filter((entry) => entry.isFile()).map(({ name }) => name));
  return list(folder).flatMap((name) => {
    if (plainFiles.has(name)) return [name];
    const path = join(folder, name);
    return isFolder(path) ? pathsUnder(path, list, [...above, real]).map((inner) => `${name}/${inner}`) : [name];
  });
}

/** The path itself or, for a folder, every file under it, hidden ones too. */
export function filesAt(path: string): string[] {
  return isFolder(path) ? pathsUnder(path, allNamesIn).map((name) => join(path, name)) : [path];
}

/** What an earlier command wrote as JSON, if it is still there and whole. */
export function readJsonIfWhole<T>(file: string): T | undefined {
  return quietly(() => JSON.parse(readFileSync(file, 'utf8')));
}

/** With links followed, so that two paths to one thing are equal. Its end need not exist. */
export function realPathOf(path: string): string {
  return (
    quietly(() => realpathSync.native(meantPath(path))) ?? join(realPathOf(dirname(meantPath(path))), basename(path))
  );
}
