import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption, thePath } from '../../model/phrase.ts';
import { decode, decodeText, encodingNamed } from '../../system/encoding.ts';
import { quietly } from '../../system/quietly.ts';

const MULTIBYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];

/** In the encoding of the original, and with its BOM. */
function encodedLike(original: Buffer, text: string, label = 'utf-8'): Buffer {
  const marked = getBOMEncoding(original);
  const encoding = marked ?? encodingNamed(label);
  if (!encoding.startsWith('utf-')) {
    const encoderOf = MULTIBYTE.includes(encoding) ? createMultibyteEncoder : createSinglebyteEncoder;
    return Buffer.from(encoderOf(encoding)(text));
  }
  const bytes = Buffer.from(marked ? `\ufeff${text}` : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** With LF line ends. A BOM outranks the label. Text that would not give the same bytes again was misread. */
export function decodeSheet(file: string, bytes: Buffer, label = 'utf-8'): string {
  const encoding = encodingNamed(label);
  const text = decode(bytes, encoding);
  if (!text.includes('\0') && quietly(() => encodedLike(bytes, text, label).equals(bytes))) {
    return decodeText(bytes, encoding);
  }
  const isUtf8 = encoding === 'utf-8';
  const example = text.includes('\0') ? 'utf-16le' : 'windows-1252';
  throw new InputError(
    'bad-file',
    phrase`${thePath(file)} is not ${isUtf8 ? 'UTF-8' : label} text.`,
    phrase`Save it as CSV UTF-8, or name its encoding${isUtf8 ? phrase`, as in ${theOption('encoding', example)}` : phrase` with ${theOption('encoding')}`}.`,
  );
}

/** With the line ends, encoding and BOM of the original. */
export function savedLike({ bytes, encoding }: { bytes: Buffer; encoding?: string }, text: string): Buffer {
  const lineEnds = decode(bytes, encoding).matchAll(/\r\n?|\n/g);
  const restored = text.replace(/\n/g, () => lineEnds.next().value?.[0] ?? '\n');
  return encodedLike(bytes, restored, encoding);
}
