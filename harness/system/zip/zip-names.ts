import { isUtf8 } from 'node:buffer';
import { type Entry, getFileNameLowLevel } from 'yauzl';
import { decodeName } from './encoding.ts';

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/** With forward slashes. `encoding` is for a name that the zip does not give in Unicode. */
export function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry, encoding?: string): string {
  // macOS writes UTF-8 names and does not say so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  const isUnicode = Boolean(flags & UTF8_FLAG) || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const named = isUnicode ? undefined : decodeName(fileNameRaw, encoding);
  return named?.replaceAll('\\', '/') ?? getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

/** Each step of the path, with the bytes that spell it. */
export function stepsOf(path: string, { fileNameRaw }: Entry): { name: string; bytes: string }[] {
  const names = path.split('/');
  // In Shift JIS and others, a backslash's byte can be half of a letter.
  const splits = [/[\\/]/, '/'].map((separator) => fileNameRaw.toString('latin1').split(separator));
  const spellings = splits.find(({ length }) => length === names.length);
  return names
    .map((name, index) => ({ name, bytes: spellings?.[index] ?? name }))
    .filter(({ name }) => name !== '' && name !== '.');
}
