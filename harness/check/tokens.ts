/** Where two outputs first part, as a byte offset into each. */
export interface Mismatch {
  expectedAt: number;
  actualAt: number;
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const BLOCK = 4096;
const LONGEST_NUMBER = 1024 * 1024;

export function isSpace(byte: number | undefined): boolean {
  return byte !== undefined && (byte === 32 || (byte >= 9 && byte <= 13));
}

export function skipSpaces(bytes: Buffer, from: number, stopAt?: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== stopAt && isSpace(bytes[at])) at++;
  return at;
}

export function tokenEnd(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && !isSpace(bytes[at])) at++;
  return at;
}

export function commonLength(
  expected: Buffer,
  expectedAt: number,
  actual: Buffer,
  actualAt: number,
  most: number,
): number {
  let length = 0;
  while (length < most && expected[expectedAt + length] === actual[actualAt + length]) {
    // A stretch that has matched this long is likely to go on, and native code compares it far faster.
    if (++length % BLOCK !== 0) continue;
    const isSameBlock = (): boolean =>
      expected.compare(
        actual,
        actualAt + length,
        actualAt + length + BLOCK,
        expectedAt + length,
        expectedAt + length + BLOCK,
      ) === 0;
    while (length + BLOCK <= most && isSameBlock()) length += BLOCK;
  }
  return length;
}

/** The start of the token in which two outputs first differ. Everything before it is the same in both. */
export function firstUnequalToken(expected: Buffer, actual: Buffer): number {
  let at = commonLength(expected, 0, actual, 0, Math.min(expected.length, actual.length));
  while (at > 0 && !isSpace(expected[at - 1])) at--;
  return at;
}

export function numberIn(token: Buffer): number {
  const text = token.length <= LONGEST_NUMBER ? token.toString('latin1') : '';
  const value = DECIMAL.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : Number.NaN;
}

/** Absolute or relative, whichever is kinder. */
export function isWithin(expected: number, actual: number, tolerance: number): boolean {
  // Two units of rounding, so that a decimal error of exactly the tolerance passes.
  const allowed = (tolerance + (tolerance > 0 ? 2 * Number.EPSILON : 0)) * Math.max(1, Math.abs(expected));
  return Math.abs(expected - actual) <= allowed;
}
