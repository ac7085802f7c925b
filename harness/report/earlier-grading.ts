// A regrade replaces the last run's gradebook and feedback. Any other grading moves them aside.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderName } from '../companion/store.ts';
import { PLATFORMS } from '../grade/platforms/table.ts';
import { isFile, namesIn, readJsonIfWhole, realPathOf, sha256, statOf } from '../system/files.ts';
import type { FileChange } from '../system/write-together.ts';

const RECORD = join('.cache', 'last-grading.json');

/** Contents, by their paths in the report folder. */
export type ClassFiles = Map<string, string | Buffer>;

export interface Grading {
  title: string;
  /** Of the assignment or problem and of the class, from the report folder. */
  paths: string[];
  problems: string[];
  /** A digest of each program. Where most have changed, the same folders were filled with another week's work. */
  programs: string[];
}

interface GradingRecord extends Grading {
  /** The digest of each file that it wrote. */
  files: Record<string, string>;
}

function isRegrade(earlier: Grading, later: Grading): boolean {
  const nameOf = ({ title, paths, problems }: Grading): string => JSON.stringify([title, paths, problems]);
  const programs = new Set(later.programs);
  const hasSameWork = 2 * earlier.programs.filter((each) => programs.has(each)).length >= earlier.programs.length;
  return nameOf(earlier) === nameOf(later) && hasSameWork;
}

/** With no record, the files are known by their names. */
function likelyFilesIn(folder: string): string[] {
  if (!isFile(join(folder, 'grades.csv')) || !isFile(join(folder, 'index.html'))) return [];
  const uploadNames = PLATFORMS.map(({ gradebook }) => gradebook?.uploadName);
  return [
    ...namesIn(folder).filter((name) => /^(feedback\.zip|upload-.*)$/.test(name) || uploadNames.includes(name)),
    ...namesIn(join(folder, 'feedback')).flatMap((name) => (name.endsWith('.html') ? `feedback/${name}` : [])),
  ];
}

function freeFolder(folder: string, title = ''): string {
  const stem = join(folder, 'earlier', folderName(title, 'grading'));
  let copy = 1;
  const path = (): string => (copy === 1 ? stem : `${stem}-${copy}`);
  while (statOf(path())) copy++;
  return path();
}

/**
 * What puts a grading's files in the folder, and leaves nothing there of the last one's to be handed out with them.
 * `keptIn` is where those go, unless this is a regrade that has a new version of each and none was edited.
 */
export function replaceGrading(
  folder: string,
  files: ClassFiles,
  grading: Grading,
  roster: string | undefined,
): { changes: FileChange[]; keptIn?: string } {
  const stored = readJsonIfWhole<GradingRecord>(join(folder, RECORD));
  const record = stored?.files && stored.programs ? stored : undefined;
  const paths = new Set([...(record ? Object.keys(record.files) : likelyFilesIn(folder)), ...files.keys()]);
  const earlier = [...paths]
    .filter((path) => !path.split(/[\\/]/).includes('..') && isFile(join(folder, path)))
    .map((path) => ({ path, content: readFileSync(join(folder, path)) }));
  const digests = Object.fromEntries(Array.from(files, ([path, content]) => [path, sha256(content)]));
  const changes: FileChange[] = [
    ...Array.from(files, ([path, content]) => ({ file: join(folder, path), content })),
    { file: join(folder, RECORD), content: JSON.stringify({ ...grading, files: digests }) },
  ];
  const isSuperseded = ({ path, content }: (typeof earlier)[number]): boolean =>
    files.has(path) && record?.files[path] === sha256(content);
  if (earlier.length === 0 || (record && isRegrade(record, grading) && earlier.every(isSuperseded))) return { changes };
  const keptIn = freeFolder(folder, record?.title);
  const copies = earlier.map(({ path, content }) => ({
    file: join(keptIn, path),
    content,
    mode: statOf(join(folder, path))?.mode,
  }));
  const isRoster = (file: string): boolean => roster !== undefined && realPathOf(file) === realPathOf(roster);
  const stale = earlier.flatMap(({ path }) => (files.has(path) ? [] : join(folder, path)));
  return { changes: [...copies, ...changes, ...stale.flatMap((file) => (isRoster(file) ? [] : { file }))], keptIn };
}
