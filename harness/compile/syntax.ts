import { setImmediate } from 'node:timers/promises';
import type { Input, Parser, SyntaxNodeRef } from '@lezer/common';

const CHUNK = 1024;
const SLICE_MS = 20;
/** Sound code is read a few times over. Broken code can make a parser read to the end again and again. */
const MOST_READINGS = 50;

let lastPause = 0;

/** Lets Ctrl-C be heard during long work. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastPause < SLICE_MS) return;
  await setImmediate();
  lastPause = performance.now();
  signal?.throwIfAborted();
}

/**
 * Shows each node of the text's syntax tree, with the names of those around it, outermost first. The parsers go on past
 * errors. One that has read too much for the text's size is stopped there, which keeps the time linear.
 */
export async function walkSyntax(
  parser: Parser,
  text: string,
  visit: (node: SyntaxNodeRef, around: string[]) => void,
  signal?: AbortSignal,
): Promise<void> {
  let allowance = MOST_READINGS * (text.length / CHUNK + 10);
  const input: Input = {
    length: text.length,
    lineChunks: false,
    read: (from, to) => text.slice(from, to),
    chunk(from) {
      allowance--;
      return text.slice(from, from + CHUNK);
    },
  };
  const parse = parser.startParse(input);
  let tree = parse.advance();
  for (let steps = 0; !tree; tree = parse.advance()) {
    if (allowance < 0 && parse.stoppedAt === null) parse.stopAt(parse.parsedPos);
    if (++steps % 16 === 0) await breathe(signal);
  }
  const around: string[] = [];
  tree.iterate({
    enter(node) {
      visit(node, around);
      around.push(node.name);
    },
    leave: () => void around.pop(),
  });
}
