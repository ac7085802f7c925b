import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { InputError } from '../../model/errors.ts';

/** The name that the WHATWG Encoding Standard has for a label, such as windows-1252 for latin1. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(label);
  // The standard's "replacement" stands for encodings that it refuses to read.
  if (name && name !== 'replacement') return name;
  throw new InputError(
    `--encoding is "${label}", which is not a known encoding.`,
    'Give a label such as windows-1252, windows-1251, shift_jis, gbk or euc-kr.',
  );
}
