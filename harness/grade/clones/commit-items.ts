// A commit's files, to be read like a folder or a zip.
import { groupBy } from '../../model/collections.ts';
import { type Item, isListed } from '../../system/zip/item.ts';
import type { GitHistory, TreeEntry } from '../intake/git-history.ts';

function itemsOf(history: GitHistory, entries: TreeEntry[], depth: number): Item[] {
  const byName = groupBy(entries, ({ path }) => path.split('/')[depth] ?? '');
  return Array.from(byName, ([name, inside]): Item => {
    const [entry] = inside;
    if (entry.path.split('/').length > depth + 1)
      return { kind: 'folder', name, list: () => itemsOf(history, inside, depth + 1) };
    if (entry.kind !== 'file') return { kind: 'special', name };
    return { kind: 'file', name, size: entry.size, read: () => history.read(entry) };
  }).filter(({ name }) => isListed(name, {}));
}

/** `folder` is the clone's path in the submission. */
export function commitItem(history: GitHistory, entries: TreeEntry[], folder: string): Item {
  return { kind: 'folder', name: folder, list: () => itemsOf(history, entries, 0) };
}
