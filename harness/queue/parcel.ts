// A problem as it travels to a worker: its description, and the files that judging reads, each by its hash.
import { readFileSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { readTrustedProgram } from '../compile/read-solution.ts';
import { JudgeError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { pathsUnder } from '../problem/kattis/files.ts';
import { isFolder, isInside, writeWhole } from '../system/files.ts';

/** Marks a string as a path under the parcel's root. No real path or name has a NUL in it. */
const PATH_MARK = '\0';

interface Parcel {
  problem: Problem;
  files: Record<string, string>;
}

function filesToJudge({ cases, programs }: Problem): string[] {
  const referee = programs.interactor ?? programs.checker;
  const refereeFiles = !referee
    ? []
    : isFolder(referee)
      ? pathsUnder(referee).map((name) => join(referee, name))
      : [referee, ...readTrustedProgram(referee).files.map(({ path }) => resolve(path))];
  return [...cases.flatMap(({ inputFile, answerFile }) => [inputFile, answerFile]), ...refereeFiles];
}

/** `put` stores content and gives its hash. The result is the hash of the whole. */
export async function packProblem(
  problem: Problem,
  put: (content: Buffer | string) => Promise<string>,
): Promise<string> {
  const paths = filesToJudge(problem);
  let root = problem.folder;
  for (const path of [problem.casesFolder, ...paths]) while (!isInside(root, path)) root = resolve(root, '..');
  const portable = (path: string): string => relative(root, path).replaceAll(sep, posix.sep);
  const files: Parcel['files'] = {};
  for (const path of paths) files[portable(path)] = await put(readFileSync(path));
  const marked = (key: string, value: unknown): unknown =>
    typeof value === 'string' && !/^\d+$/.test(key) && isAbsolute(value) && isInside(root, value)
      ? PATH_MARK + portable(value)
      : value;
  return put(JSON.stringify({ problem, files } satisfies Parcel, marked));
}

export function pathUnder(root: string, path: string): string {
  if (isInside(root, join(root, path))) return join(root, path);
  throw new JudgeError('A path from the queue leads out of its folder.');
}

export async function unpackProblem(
  hash: string,
  root: string,
  fetch: (hash: string) => Promise<Buffer>,
): Promise<Problem> {
  const unmarked = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.startsWith(PATH_MARK) ? pathUnder(root, value.slice(1)) : value;
  const { problem, files }: Parcel = JSON.parse((await fetch(hash)).toString(), unmarked);
  for (const [path, fileHash] of Object.entries(files)) writeWhole(pathUnder(root, path), await fetch(fileHash));
  return problem;
}
