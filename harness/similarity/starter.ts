import { basename, relative, sep } from 'node:path';
import { BUILT_IN_LANGUAGES } from '../compile/languages/built-in.ts';
import { similarityRulesOf } from '../compile/languages/file-facts.ts';
import { MAX_FILE_MIB, type SourceFile, sourceFile } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { listUnder } from '../project/listing.ts';
import { isFolder, readBytes, shownPath, statOf } from '../system/files.ts';

const FIX = 'Name the file or folder of code that the students were given.';

/** The code that the class was given, from a file or a folder. */
export function readStarter(path: string): SourceFile[] {
  if (!statOf(path)) throw new InputError('not-found', phrase`The starter code ${thePath(path)} does not exist.`, FIX);
  const { files, isCutShort } = isFolder(path) ? listUnder(path) : { files: [path], isCutShort: false };
  if (isCutShort)
    throw new InputError('too-large', phrase`${thePath(path)} has too many files to be starter code.`, FIX);
  const code = files.filter((file) => similarityRulesOf(file));
  if (code.length === 0) {
    const compared = BUILT_IN_LANGUAGES.flatMap(({ similarity, extensions }) => (similarity ? extensions : []));
    throw new InputError(
      'bad-file',
      phrase`${thePath(path)} has no comparable code, in files ending in ${compared.join(', ')}.`,
      FIX,
    );
  }
  return code.map((file) => {
    const key = relative(path, file).replaceAll(sep, '/') || basename(file);
    return sourceFile(key, readBytes(file, MAX_FILE_MIB), shownPath(file));
  });
}
