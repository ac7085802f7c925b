import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson } from '../../harness/report/json.ts';
import { visible } from '../../harness/report/plain-text.ts';
import { SEEDED } from '../support/outputs.ts';

const unit = fc.constantFrom('#', '##', '[', ':', '::', ' ', '\n', '\r', '\x1b', '\x9b', '\u2028', '\\', 'a');
const ACTIVE = /(?!\n)[\p{Cc}\u2028]|##\[|^\s*::/mu;

test('no text can act on a terminal or a CI log, and JSON still reads back the same', () => {
  const holds = (text) => {
    expect(visible(text)).not.toMatch(ACTIVE);
    expect(formatJson(text)).not.toMatch(ACTIVE);
    expect(JSON.parse(formatJson(text))).toBe(text);
  };
  fc.assert(fc.property(fc.string({ unit }), holds), SEEDED);
});

test('characters that take no room, or pass for a space, are spelt out', () => {
  expect(visible('é 語\t\u00a0\u200b\ufeff\ufe0f\u3164')).toBe('é 語\\t\\xa0\\u{200b}\\u{feff}\\u{fe0f}\\u{3164}');
});
