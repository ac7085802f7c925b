// Git runs what a repository's config names, even to show a commit. So it sees only a copy of the history.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MIB } from '../../model/limits.ts';
import { toolOutput } from '../../sandbox/ask-tool.ts';
import { isFile } from '../../system/files.ts';
import type { FileItem, FolderItem } from '../../system/zip/item.ts';
import { MAX_ZIP_ENTRIES } from '../../system/zip/limits.ts';
import { MAX_HISTORY_MIB } from './limits.ts';

/** Commits and branches alone: no config, hook or pointer to another folder. */
const HISTORY =
  /^(HEAD|packed-refs|shallow|refs\/heads\/[^\\:]+|objects\/([\da-f]{2}\/[\da-f]+|pack\/[\w-]+\.(pack|idx)))$/;
const HISTORY_FOLDER = /^(refs|objects)(\/|$)/;
const MAX_LISTING_BYTES = 32 * MIB;

/** What git cannot say of one clone. Its message is part of a note for the teacher. */
export class UnreadableHistory extends Error {}

export interface Commit {
  id: string;
  /** When it was committed, in ISO 8601. */
  time: string;
}

export interface TreeEntry {
  path: string;
  kind: 'file' | 'link' | 'submodule';
  id: string;
  size: number;
}

const KIND_BY_MODE: Record<string, TreeEntry['kind']> = { 120000: 'link', 160000: 'submodule' };

export const latestOf = <T extends { time: string }>(timed: T[]): T | undefined =>
  timed.toSorted((left, right) => Date.parse(right.time) - Date.parse(left.time))[0];

function* historyIn(folder: FolderItem, above = ''): Generator<[path: string, file: FileItem]> {
  for (const item of folder.list()) {
    const path = above + item.name;
    if (item.kind === 'file' && HISTORY.test(path)) yield [path, item];
    else if (item.kind === 'folder' && HISTORY_FOLDER.test(path)) yield* historyIn(item, `${path}/`);
  }
}

/** Only plumbing commands are run, with nobody's config. Nothing is checked out, so no attribute or filter applies. */
export class GitHistory {
  readonly #folder: string;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  /** The copy lasts as long as `parent` does. */
  static async copyOf(repository: FolderItem, parent: string): Promise<GitHistory> {
    const copy = mkdtempSync(join(parent, 'git-'));
    mkdirSync(join(copy, 'refs'));
    let [count, bytes] = [0, 0];
    for (const [path, file] of historyIn(repository)) {
      bytes += file.size;
      if (++count > MAX_ZIP_ENTRIES || bytes > MAX_HISTORY_MIB * MIB)
        throw new UnreadableHistory('the repository is too large');
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), await file.read());
    }
    return new GitHistory(copy);
  }

  #git(args: string[], fault: string, mostBytes = MAX_LISTING_BYTES): Promise<Buffer> {
    const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, GIT_CONFIG_NOSYSTEM: '1' };
    const settings = [`--git-dir=${this.#folder}`, '--bare', '--no-replace-objects', '--literal-pathspecs'];
    // Windows looks for a program in the working folder first, so that holds nothing of the student's.
    return toolOutput('git', [...settings, ...args], { cwd: dirname(this.#folder), env, mostBytes }).catch(() => {
      throw new UnreadableHistory(fault);
    });
  }

  /** What `git rev-list` gives for these arguments, in its order. */
  async commits(revisions: string[], paths: string[] = []): Promise<Commit[]> {
    const args = ['rev-list', '--format=%cI', ...revisions, '--', ...paths];
    const text = (await this.#git(args, 'git finds no commit in the repository, or a damaged one')).toString();
    return Array.from(text.matchAll(/^commit (\w+)\n(.*)$/gm), ([, id = '', time = '']) => {
      if (Number.isNaN(Date.parse(time))) throw new UnreadableHistory(`the commit ${id} has no date`);
      return { id, time };
    });
  }

  async head(): Promise<Commit> {
    const [commit] = await this.commits(['--max-count=1', 'HEAD']);
    if (!commit) throw new UnreadableHistory('git finds no commit in the repository');
    return commit;
  }

  async tree({ id: commit }: Commit): Promise<TreeEntry[]> {
    const listing = await this.#git(['ls-tree', '-r', '-l', '-z', commit], `git cannot list the commit ${commit}`);
    return Array.from(
      listing.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g),
      ([, mode = '', id = '', size, path = '']) => ({
        path,
        kind: KIND_BY_MODE[mode] ?? 'file',
        id,
        size: Number(size) || 0,
      }),
    );
  }

  read({ id, path, size }: TreeEntry): Promise<Buffer> {
    return this.#git(['cat-file', 'blob', id], `the history lacks the contents of ${path}`, size + 1);
  }

  /** Where a shallow clone's history is cut off. Such a commit seems to add every file. */
  cutOffAt(): string[] {
    const file = join(this.#folder, 'shallow');
    return isFile(file) ? (readFileSync(file, 'latin1').match(/\w+/g) ?? []) : [];
  }
}
