import { mkdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { entryCandidates } from '../../compile/entry.ts';
import type { Languages } from '../../compile/languages.ts';
import { collectSource, type Source } from '../../compile/source.ts';
import { InputError, JudgeError, messageOf } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { isInside, shownPath } from '../../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../system/temporary.ts';
import { Unreadable } from './gather.ts';
import { MAX_SOURCE_FILE_MIB } from './limits.ts';
import type { LoadedFile } from './load.ts';

/** Failures that come from a file's name. Any other, such as a full disk, is the machine's. */
const NAME_FAULT = /^(EEXIST|ENOTDIR|EISDIR|ENAMETOOLONG|EINVAL|EILSEQ|ENOENT|ERR_INVALID_ARG_VALUE)$/;

/** One student's files on disk, in the student's own paths. */
export interface Unpacked {
  candidates(): string[];
  collect(name: string, entry: string): Source;
  remove(path: string): void;
}

function write(root: string, { path, bytes }: LoadedFile): void {
  const file = join(root, path);
  if (!isInside(root, file)) throw new Unreadable(`${path} points outside the submission.`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes ?? '', { flag: 'wx' });
    // An empty stand-in of too great a size: compile/ refuses it if, and only if, it has to read it.
    if (!bytes) truncateSync(file, MAX_SOURCE_FILE_MIB * MIB + 1);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!NAME_FAULT.test(code)) throw new JudgeError(`Cannot unpack a submission: ${messageOf(error)}.`);
    throw new Unreadable(`${path} ${code === 'EEXIST' ? 'is in the submission twice' : 'is not a usable file name'}.`);
  }
}

/** The folder holds this student's files and nothing else, and imports cannot leave it. */
export function withUnpacked<T>(files: LoadedFile[], languages: Languages, use: (unpacked: Unpacked) => T): T {
  const root = makeTemporaryFolder();
  const ownPath = (file: string): string => relative(root, resolve(file)).replaceAll(sep, '/');
  try {
    for (const file of files) write(root, file);
    return use({
      candidates: () => entryCandidates(languages, root).map(ownPath),
      collect(name, entry) {
        const source = collectSource(languages, name, join(root, entry), (file) => isInside(root, file));
        for (const file of source.files) file.path = ownPath(file.path);
        return source;
      },
      remove: (path) => rmSync(join(root, path)),
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const shown = shownPath(root);
    throw new Unreadable(error.message.replaceAll(shown + sep, '').replaceAll(shown, 'The submission'));
  } finally {
    removeTemporaryFolder(root);
  }
}
