// How well a file's path fits a module that is wanted.
import { posix } from 'node:path';
import { isScript, moduleId } from './suite.ts';

/** How many names two paths share at their ends, as a disk that is blind to letter case sees them. */
export function sharedEnding(left: string, right: string): number {
  const [ours, theirs] = [left, right].map((path) => path.toLowerCase().split('/').reverse()) as [string[], string[]];
  const first = ours.findIndex((name, index) => name !== theirs[index]);
  return first < 0 ? ours.length : first;
}

/** A name without what people and browsers vary: letter case, separators, and the number of a second download. */
function looseName(id: string): string {
  return posix
    .basename(id)
    .toLowerCase()
    .replace(/ ?\(\d+\)(?=\.\w+$|$)|[-_ ]/g, '');
}

/** 0 is not at all, and a name that is only alike fits least. */
export function fitOf(id: string, key: string): number {
  const stem = isScript(key) ? key.replace(/\.\w+$/, '') : key;
  const asIndex = id === 'index' ? sharedEnding(id, stem) : sharedEnding(`${id}/index`, stem) - 1;
  const isAlike = looseName(id) === looseName(moduleId(key));
  return Math.max(sharedEnding(id, moduleId(key)), asIndex, isAlike ? 0.5 : 0);
}

export const mayBeModule = (id: string, key: string): boolean => fitOf(id, key) > 0;
