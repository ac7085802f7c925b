// When the files that were judged last changed. No other commit can make work late.
import type { SourceFile } from '../../compile/source.ts';
import { listed } from '../../model/text.ts';
import { type Commit, type GitHistory, latestOf, UnreadableHistory } from '../intake/git-history.ts';
import { GIT_SOURCE, NO_GIT_TIME } from '../intake/git-time.ts';
import { type HandInTiming, timingOf } from '../intake/hand-in-time.ts';
import type { Clone } from '../intake/submission.ts';
import { UNSHALLOW } from './rewind.ts';

export interface GradedFiles {
  now: SourceFile[];
  /** The paths of those that would have been judged at the deadline. Deleting one is a change too. */
  earlier: string[];
}

const MOST_IDLE_COMMITS = 20;

/** A checkout may have changed the ends of the lines. */
export const withPlainLines = (text: string): string => text.replaceAll('\r\n', '\n');

/** The files' paths as the repository spells them. */
async function committedPaths({ history, commit, files: places }: Clone, files: SourceFile[]): Promise<string[]> {
  const entries = new Map((await history.tree(commit)).map((entry) => [entry.path.normalize(), entry]));
  const paths: string[] = [];
  for (const { path, raw, isTooLarge } of files) {
    const place = places.get(path);
    if (!place) continue;
    const entry = entries.get(place.path);
    if (!entry) throw new UnreadableHistory(`${path} is not in the last commit`);
    // A checkout only makes a file longer, so a longer one in the history need not be read.
    const isSame =
      place.isPacked ||
      isTooLarge ||
      (entry.size <= raw.length &&
        withPlainLines((await history.read(entry)).toString('latin1')) === withPlainLines(raw));
    if (!isSame) throw new UnreadableHistory(`${path} has changes that were never committed`);
    paths.push(entry.path);
  }
  return paths;
}

/** How many of the latest commits left these files' contents as they were. Git also lists a change of mode. */
async function countIdle(history: GitHistory, commits: Commit[], paths: string[]): Promise<number> {
  const contentsAt = async (commit: Commit): Promise<string> =>
    (await history.tree(commit)).flatMap(({ path, id }) => (paths.includes(path) ? [path, id] : [])).join();
  const [last, ...earlier] = commits;
  if (!last) return 0;
  const contents = await contentsAt(last);
  let count = 0;
  for (const commit of earlier.slice(0, MOST_IDLE_COMMITS)) {
    if ((await contentsAt(commit)) !== contents) break;
    count++;
  }
  return count;
}

/** Git passes over a merge that takes these files from one side as they are, and follows that side. */
async function changesIn(clone: Clone, { now, earlier }: GradedFiles): Promise<Commit[]> {
  const prefix = clone.folder && `${clone.folder}/`;
  const former = earlier.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const paths = [...new Set([...(await committedPaths(clone, now)), ...former])];
  if (paths.length === 0) return [];
  const commits = await clone.history.commits([clone.commit.id], paths);
  return commits.slice(await countIdle(clone.history, commits, paths));
}

export async function lastChangeOf(clones: Clone[], files: GradedFiles, lastMoment: number): Promise<HandInTiming> {
  const unknown = (why: string): HandInTiming => ({ hasUnreadTime: true, notes: [`${NO_GIT_TIME}: ${why}`] });
  const outside = files.now.filter(({ path }) => !clones.some((clone) => clone.files.has(path)));
  if (outside.length > 0) return unknown(`no repository holds ${listed(outside.map(({ path }) => path))}.`);
  try {
    let changes: Commit[] = [];
    for (const clone of clones) changes = changes.concat(await changesIn(clone, files));
    const last = latestOf(changes);
    if (!last) return unknown('no commit has the files that were judged.');
    const isCutOff = clones.some(({ history }) => history.cutOffAt().includes(last.id));
    if (isCutOff && Date.parse(last.time) > lastMoment)
      return unknown(`the clone is shallow, so its files may be older than they seem. ${UNSHALLOW}`);
    return timingOf(last.time, GIT_SOURCE);
  } catch (error) {
    if (!(error instanceof UnreadableHistory)) throw error;
    return unknown(`${error.message}.`);
  }
}
