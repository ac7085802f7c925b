// A kit replaces the one before it, and never touches a file that someone else wrote or edited.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { foldersAbove } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { phrase, theOption, thePath } from '../model/phrase.ts';
import { listed } from '../model/text.ts';
import { allNamesIn, isFolder, isInside, realPathOf, sha256 } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { settle, writeTogether } from '../system/write-together.ts';
import { asJson, type Files } from './part.ts';

/** The digest of each file that the last kit had. */
const RECORD = '.kit-files.json';

/** In a problem's folder, a kit would be read as more cases. Around it, it would be handed out with them. */
export function requireApart(out: string, sources: string[]): void {
  if (existsSync(out) && !isFolder(out))
    throw new InputError(
      'bad-usage',
      phrase`${thePath(out)} is not a folder.`,
      phrase`Give ${theOption('out')} a folder.`,
    );
  const near = sources.find(
    (each) => isInside(realPathOf(each), realPathOf(out)) || isInside(realPathOf(out), realPathOf(each)),
  );
  if (!near) return;
  throw new InputError(
    'conflict',
    phrase`A kit in ${thePath(out)} would be mixed up with ${thePath(near)}.`,
    phrase`Give ${theOption('out')} a folder that is neither inside that nor around it.`,
  );
}

/** What lies in the folder. It looks only into folders that a kit has, and follows no link. */
function entriesIn(out: string, folders: Set<string>, prefix = ''): string[] {
  return allNamesIn(join(out, prefix)).flatMap((name) => {
    const path = prefix + name;
    return folders.has(`${path}/`) && lstatSync(join(out, path)).isDirectory()
      ? entriesIn(out, folders, `${path}/`)
      : path;
  });
}

/** Gives the paths that only the last kit had, now removed, and those that are no part of either. */
export function writeKit(out: string, files: Files): { removed: string[]; foreign: string[] } {
  settle(out);
  const recorded = quietly(() => Object.entries(JSON.parse(readFileSync(join(out, RECORD), 'utf8'))));
  const [before, after] = [new Map(recorded), new Map(files.map(([path, content]) => [path, sha256(content)]))];
  const needed = new Set([...after.keys()].flatMap(foldersAbove));
  const present = entriesIn(out, new Set([...needed, ...[...before.keys()].flatMap(foldersAbove)]));
  const isOurs = (path: string): boolean =>
    lstatSync(join(out, path)).isFile() &&
    [before.get(path), after.get(path)].includes(sha256(readFileSync(join(out, path))));
  const claimed = present.filter((path) => before.has(path) || after.has(path) || needed.has(`${path}/`));
  const others = claimed.filter((path) => !isOurs(path));
  if (others.length > 0)
    throw new InputError(
      'conflict',
      phrase`${thePath(out)} has ${listed(others)}, which tiltyard did not write or someone has changed. No kit was written.`,
      phrase`Move that away, or give ${theOption('out')} another folder.`,
    );
  const removed = claimed.filter((path) => !after.has(path));
  const foreign = present.filter((path) => path !== RECORD && !claimed.includes(path));
  const staying = new Set([...needed, ...foreign.flatMap(foldersAbove)]);
  const emptied = removed.flatMap((path) => foldersAbove(path).filter((folder) => !staying.has(folder)));
  const written: Files = [...files, [RECORD, asJson(Object.fromEntries(after))]];
  writeTogether(out, [
    ...written.map(([path, content, mode]) => ({ file: join(out, path), content, mode })),
    ...[...removed, ...emptied].map((path) => ({ file: resolve(out, path) })),
  ]);
  return { removed, foreign };
}
