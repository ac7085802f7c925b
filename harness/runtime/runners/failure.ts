import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import type { TestFailure } from './messages.ts';

const MOST_MESSAGE = 4000;
const MOST_FRAMES = 30;
const FRAME = /^\s+at (?:.*?\()?(.+?):(\d+):\d+\)?$/gm;
/** How jest, vitest, mocha, jasmine and node:test each begin to say so. */
const TIMEOUT = /^(\w*Error: |thrown: ")?(Exceeded timeout of|(test|hook) timed out|timeout of \d+ms|Timeout - Async)/i;
const NO_SNAPSHOT = /New snapshot was .*not written/;

interface ErrorLike {
  name?: unknown;
  message?: unknown;
  stack?: unknown;
  cause?: unknown;
  matcherResult?: unknown;
}

function framesIn(stack: string): TestFailure['frames'] {
  return Array.from(stack.matchAll(FRAME), ([, path = '', line]) => ({
    path: path.startsWith('file:///') ? fileURLToPath(path) : path,
    line: Number(line),
  })).slice(0, MOST_FRAMES);
}

/** `isAssertion` is for a runner that knows so. */
export function failureOf(thrown: unknown, isAssertion = false): TestFailure {
  const { name, message, stack, cause, matcherResult } = Object(thrown) as ErrorLike;
  const said = typeof message === 'string' ? message : typeof thrown === 'string' ? thrown : inspect(thrown);
  const isAsserted =
    isAssertion ||
    matcherResult !== undefined ||
    /Assert/.test(String(name)) ||
    /^(Error: )?(expect\(|assert[.(])/.test(said);
  const kind = NO_SNAPSHOT.test(said) ? 'problem' : TIMEOUT.test(said) ? 'timeout' : isAsserted ? 'assertion' : 'error';
  const text = kind === 'error' && typeof name === 'string' && !said.startsWith(name) ? `${name}: ${said}` : said;
  const trace = typeof stack === 'string' ? stack : said;
  // Node puts the place of a syntax error above its message, and in no frame.
  const place = /^(\/.*|file:.*):(\d+)\n/.exec(trace);
  return {
    kind,
    message: [text.replace(FRAME, '').trim(), Object(cause).message]
      .filter(Boolean)
      .join('\nCaused by: ')
      .slice(0, MOST_MESSAGE),
    frames: framesIn(place ? `    at ${place[1]}:${place[2]}:1\n${trace}` : trace),
  };
}
