import { inspect, stripVTControlCharacters } from 'node:util';
import type { TestFailure } from './messages.ts';

const MOST_CHARACTERS = 8000;
export const SKIPPED: TestFailure = { kind: 'assertion', message: 'The test skipped itself.' };

/** As thrown, or as the runner copied it. */
type Thrown = Partial<Record<'name' | 'message' | 'stack' | 'diff' | 'matcherResult' | 'code', unknown>>;

const plain = (text: unknown): string => stripVTControlCharacters(String(text ?? '').slice(0, MOST_CHARACTERS));

export function failureOf(error: unknown): TestFailure {
  if (typeof error === 'string') return { kind: 'error', message: plain(error) };
  const { name, message, stack, diff, matcherResult } = Object(error) as Thrown;
  if (message === undefined) return { kind: 'error', message: plain(`Threw ${inspect(error)}`) };
  const [first = '', ...rest] = plain(message).trim().split('\n');
  // Its frames come last, after a message that may be long.
  const frames = String(stack ?? '').slice(-MOST_CHARACTERS);
  if (/^(Test|Hook) timed out in \d+ms\.$/.test(first)) return { kind: 'timeout', message: first, stack: frames };
  const isAssertion = matcherResult !== undefined || name === 'AssertionError' || first.startsWith('expect(');
  const details = [rest.join('\n'), isAssertion ? plain(diff) : '']
    .map((text) => text.replace(/^\n+/, ''))
    .find(Boolean);
  return {
    kind: isAssertion ? 'assertion' : 'error',
    message: isAssertion || !name ? first : `${name}: ${first}`,
    details,
    stack: frames,
  };
}
