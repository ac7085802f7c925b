// The Kattis format's default output validator.
import type { ValidatorFlags } from '../model/comparison.ts';
import { commonLength, type Mismatch, numberIn, skipSpaces, tokenEnd } from './tokens.ts';

const lowered = (byte = 0): number => (byte >= 65 && byte <= 90 ? byte + 32 : byte);

function isSameToken(expected: Buffer, actual: Buffer, flags: ValidatorFlags): boolean {
  const { absoluteTolerance, relativeTolerance, isCaseSensitive } = flags;
  const wanted = (absoluteTolerance ?? relativeTolerance) === undefined ? Number.NaN : numberIn(expected);
  if (!Number.isNaN(wanted)) {
    const allowed = Math.max(absoluteTolerance ?? 0, (relativeTolerance ?? 0) * Math.abs(wanted));
    return Math.abs(numberIn(actual) - wanted) <= allowed;
  }
  if (isCaseSensitive || expected.length !== actual.length) return false;
  return expected.every((byte, at) => lowered(byte) === lowered(actual[at]));
}

export function defaultValidatorMismatch(
  expected: Buffer,
  actual: Buffer,
  flags: ValidatorFlags,
): Mismatch | undefined {
  for (let expectedEnd = 0, actualEnd = 0; ; ) {
    const expectedAt = skipSpaces(expected, expectedEnd);
    const actualAt = skipSpaces(actual, actualEnd);
    if (flags.isSpaceSensitive) {
      const [expectedGap, actualGap] = [expectedAt - expectedEnd, actualAt - actualEnd];
      const same = commonLength(expected, expectedEnd, actual, actualEnd, Math.min(expectedGap, actualGap));
      if (same < Math.max(expectedGap, actualGap))
        return { expectedAt: expectedEnd + same, actualAt: actualEnd + same };
    }
    if (expectedAt === expected.length && actualAt === actual.length) return undefined;
    expectedEnd = tokenEnd(expected, expectedAt);
    actualEnd = tokenEnd(actual, actualAt);
    const length = expectedEnd - expectedAt;
    const isRight =
      (length === actualEnd - actualAt && commonLength(expected, expectedAt, actual, actualAt, length) === length) ||
      isSameToken(expected.subarray(expectedAt, expectedEnd), actual.subarray(actualAt, actualEnd), flags);
    if (!isRight) return { expectedAt, actualAt };
  }
}
