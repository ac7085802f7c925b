import { basename, relative, sep } from 'node:path';
import { listUnder } from '../compile/project/listing.ts';
import { MAX_FILE_MIB, type SourceFile, sourceFile } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { isFolder, readBytes, shownPath, statOf } from '../system/files.ts';
import { grammarOf } from './grammars.ts';

const FIX = 'Name the file or folder of code that the students were given.';

/** The code that the class was given, from a file or a folder. */
export function readStarter(path: string): SourceFile[] {
  if (!statOf(path)) throw new InputError(`The starter code ${shownPath(path)} does not exist.`, FIX);
  const { files, isCutShort } = isFolder(path) ? listUnder(path) : { files: [path], isCutShort: false };
  if (isCutShort) throw new InputError(`${shownPath(path)} has too many files to be starter code.`, FIX);
  const code = files.filter((file) => grammarOf(file));
  if (code.length === 0) {
    throw new InputError(`${shownPath(path)} has no TypeScript, JavaScript, C, C++, Python or Java code.`, FIX);
  }
  return code.map((file) => {
    const key = relative(path, file).replaceAll(sep, '/') || basename(file);
    return sourceFile(key, readBytes(file, MAX_FILE_MIB), shownPath(file));
  });
}
