import { isUtf8 } from 'node:buffer';
import { type Entry, getFileNameLowLevel } from 'yauzl';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { decodeName } from '../encoding.ts';
import type { ListingRules } from './item.ts';

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/** In Shift JIS, GBK and Big5, a backslash's byte can be the second half of a letter. */
const HALF_A_LETTER = /(?<=[^\0-\x7f])\\/g;

/**
 * With forward slashes. `encoding` is for a name that the zip does not give in Unicode. Without one, a backslash that
 * may be half of a letter starts no folder: that would put two students' files together.
 */
export function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry, listing: ListingRules): string {
  // macOS writes UTF-8 names and does not say so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  const isUnicode = Boolean(flags & UTF8_FLAG) || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const path = getFileNameLowLevel(flags, fileNameRaw, extraFields, true);
  const named = isUnicode ? path : decodeName(fileNameRaw, listing.encoding);
  if (named !== undefined) return named.replaceAll('\\', '/');
  const whole = path.replace(HALF_A_LETTER, '¥');
  // A path with a slash shows which of the two its archiver puts between folders.
  if (listing.isClass && whole !== path && !path.includes('/'))
    throw new InputError(
      'ambiguous',
      `the name "${path}" is not in Unicode, and its backslash could start a folder or be half of a letter.`,
      phrase`Name the encoding, as in ${theOption('encoding')} shift_jis, gbk, big5 or windows-1252.`,
    );
  return whole.replaceAll('\\', '/');
}

/** Each step of the path, with the bytes that spell it. */
export function stepsOf(path: string, { fileNameRaw }: Entry): { name: string; bytes: string }[] {
  const names = path.split('/');
  const splits = [/[\\/]/, /\/|(?<![\x80-\xff])\\/, '/'].map((separator) =>
    fileNameRaw.toString('latin1').split(separator),
  );
  const spellings = splits.find(({ length }) => length === names.length);
  return names
    .map((name, index) => ({ name, bytes: spellings?.[index] ?? name }))
    .filter(({ name }) => name !== '' && name !== '.');
}
