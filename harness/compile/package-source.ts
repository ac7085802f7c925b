// A Kattis package's programs: one file, or all the files of a folder.
import { isUtf8 } from 'node:buffer';
import { extname, join, parse } from 'node:path';
import { InputError } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { type ExampleSubmission, withConstants } from '../model/package.ts';
import { pathsUnder } from '../problem/kattis/files.ts';
import { languageOf, languages } from '../problem/languages.ts';
import { isFolder, readBytes, shownPath, statOf } from '../system/files.ts';
import { startsProgram } from './companions.ts';
import { hasEntryName } from './entry.ts';
import { collectSource, isRunnable, isSourceFile, readScript, type Source, type SourceFile } from './source.ts';

type Hints = Pick<ExampleSubmission, 'language' | 'entrypoint'>;

/** The format's code for a file's language, which is also its id in tiltyard's table. */
export function languageCode(file: string): string {
  const language = languageOf(file);
  const id = Object.keys(languages()).find((each) => languages()[each] === language);
  return id ?? (/ts$/i.test(file) ? 'typescript' : 'javascript');
}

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

function folderSource(folder: string, { entrypoint }: Hints): Source {
  const files = pathsUnder(folder)
    .filter((key) => isSourceFile(key) || isSmallText(join(folder, key)))
    .map(
      (key): SourceFile => ({
        key,
        path: shownPath(join(folder, key)),
        text: readScript(join(folder, key)),
        isData: !isSourceFile(key),
      }),
    );
  const preferences: ((file: SourceFile) => boolean)[] = [
    ({ key }) => key === entrypoint || key === `${entrypoint?.replaceAll('.', '/')}${extname(key)}`,
    ({ key, text }) => [languageOf(key)].some((language) => language && startsProgram(language, text)),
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
    files.filter(({ key }) => isRunnable(key)),
  );
  if (!entry) throw cannotRun(folder, 'holds nothing in a language that tiltyard runs');
  if (rival)
    throw new InputError(`${entry.path} and ${rival.path} could both start the program.`, 'Name one of them main.');
  return { name: shownPath(folder), files: [entry, ...files.filter((file) => file !== entry)] };
}

/** Throws an InputError if it is in a language that tiltyard lacks. */
export function readPackageProgram(path: string, constants: Record<string, string>, hints: Hints = {}): Source {
  if (!isFolder(path) && !isRunnable(path)) {
    throw cannotRun(path, 'is not in a language that tiltyard runs');
  }
  const { name, files } = isFolder(path)
    ? folderSource(path, hints)
    : collectSource(shownPath(path), path, () => true, false);
  const found = languageCode(files[0].key);
  const code = hints.language ?? (isPython2(files[0]) ? 'python2' : found);
  if (code !== found)
    throw cannotRun(path, `is in ${code === 'python2' ? 'Python 2' : code}, which tiltyard does not run`);
  return {
    name,
    files: files.map((file) => ({ ...file, text: withConstants(file.text, constants) })) as Source['files'],
  };
}
