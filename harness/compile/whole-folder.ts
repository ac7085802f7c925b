// Programs as problem packages have them: one file, or all the files of a folder.

import { isUtf8 } from 'node:buffer';
import { extname, join, parse } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { ExampleSolution } from '../model/example.ts';
import { MIB } from '../model/limits.ts';
import { withConstants } from '../model/problem.ts';
import { isFolder, pathsUnder, readBytes, shownPath, statOf } from '../system/files.ts';
import { startsProgram } from './companions.ts';
import { hasEntryName } from './entry.ts';
import type { Languages } from './languages.ts';
import { collectSource, readScript, type Source, type SourceFile } from './source.ts';

type Hints = Pick<ExampleSolution, 'language' | 'entrypoint'>;

function cannotRun(path: string, cause: string): InputError {
  return new InputError(`${shownPath(path)} ${cause}.`, 'Rewrite it, or add its language to tiltyard.yaml.');
}

/** Tells a program's data from the binaries that its author left beside it. */
function isSmallText(file: string): boolean {
  const bytes = (statOf(file)?.size ?? 0) <= MIB ? readBytes(file, 1) : undefined;
  return bytes !== undefined && isUtf8(bytes) && !bytes.includes(0);
}

export function isPython2({ key, text }: SourceFile): boolean {
  return key.endsWith('.py') && /^#!.*python2/.test(text);
}

function folderSource(languages: Languages, folder: string, { entrypoint }: Hints): Source {
  const files = pathsUnder(folder)
    .filter((key) => languages.isSourceFile(key) || isSmallText(join(folder, key)))
    .map(
      (key): SourceFile => ({
        key,
        path: shownPath(join(folder, key)),
        text: readScript(join(folder, key)),
        isData: !languages.isSourceFile(key),
      }),
    );
  const preferences: ((file: SourceFile) => boolean)[] = [
    ({ key }) => key === entrypoint || key === `${entrypoint?.replaceAll('.', '/')}${extname(key)}`,
    ({ key, text }) => [languages.of(key)].some((language) => language && startsProgram(language, text)),
    ({ key }) => key === '__main__.py',
    ({ key }) => hasEntryName(key),
    ({ key }) => parse(key).name !== '__init__',
    ({ key }) =>
      !files.some(
        ({ text }) => text.includes(`import ${parse(key).name}`) || text.includes(`from ${parse(key).name} `),
      ),
  ];
  const [entry, rival] = preferences.reduce(
    (left, prefer) => (left.some(prefer) ? left.filter(prefer) : left),
    files.filter(({ key }) => languages.isRunnable(key)),
  );
  if (!entry) throw cannotRun(folder, 'holds nothing in a language that tiltyard runs');
  if (rival)
    throw new InputError(`${entry.path} and ${rival.path} could both start the program.`, 'Name one of them main.');
  return { name: shownPath(folder), files: [entry, ...files.filter((file) => file !== entry)] };
}

/** Throws an InputError if it is in a language that tiltyard lacks. */
export function readWholeProgram(
  languages: Languages,
  path: string,
  constants: Record<string, string>,
  hints: Hints = {},
): Source {
  if (!isFolder(path) && !languages.isRunnable(path)) {
    throw cannotRun(path, 'is not in a language that tiltyard runs');
  }
  const { name, files } = isFolder(path)
    ? folderSource(languages, path, hints)
    : collectSource(languages, shownPath(path), path, () => true, false);
  const found = languages.idOf(files[0].key);
  const code = hints.language ?? (isPython2(files[0]) ? 'python2' : found);
  if (code !== found)
    throw cannotRun(path, `is in ${code === 'python2' ? 'Python 2' : code}, which tiltyard does not run`);
  return {
    name,
    files: files.map((file) => ({ ...file, text: withConstants(file.text, constants) })) as Source['files'],
  };
}
