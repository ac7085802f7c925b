// The one place where bytes become text.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { InputError } from '../model/errors.ts';
import { phrase, theOption } from '../model/phrase.ts';

/** The name that the WHATWG Encoding Standard has for a label, such as windows-1252 for latin1. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(label);
  // The standard's "replacement" stands for encodings that it refuses to read.
  if (name && name !== 'replacement') return name;
  throw new InputError(
    'bad-file',
    phrase`${theOption('encoding')} is "${label}", which is not a known encoding.`,
    'Give a label such as windows-1252, windows-1251, shift_jis, gbk or euc-kr.',
  );
}

/** In the encoding that a BOM names, or else the label. */
export function decode(bytes: Uint8Array, label = 'utf-8'): string {
  return legacyHookDecode(bytes, label);
}

/** The same, with LF line ends. */
export function decodeText(bytes: Uint8Array, label?: string): string {
  return decode(bytes, label).replace(/\r\n?/g, '\n');
}

/** A file's name in the encoding that the user gave. UTF-16 is meant for the roster: no name is stored in it. */
export function decodeName(bytes: Buffer, label: string | undefined): string | undefined {
  if (label === undefined || encodingNamed(label).startsWith('utf-16')) return undefined;
  return decode(bytes, label);
}
