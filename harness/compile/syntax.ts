import { setImmediate } from 'node:timers/promises';
import type { Input, Parser, SyntaxNodeRef } from '@lezer/common';

const CHUNK = 1024;
const SLICE_MS = 20;
/** Sound code is read a few times over. Broken code can make a parser read to the end again and again. */
const MOST_READINGS = 50;
/** About one to a token. The tree is then built in one go, deaf to Ctrl-C, so it must not be large. */
const MOST_STEPS = 200_000;
/** A step that looks for a way past an error takes far longer. */
const STEPS_PER_RECOVERY = 10;

let lastPause = 0;

/** Lets Ctrl-C be heard during long work. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastPause < SLICE_MS) return;
  await setImmediate();
  lastPause = performance.now();
  signal?.throwIfAborted();
}

/**
 * Shows each node of the text's syntax tree, with the names of those around it, outermost first. The parsers go on past
 * errors. One that has done too much work is stopped there, which bounds the time. Says whether it saw the whole text.
 */
export async function walkSyntax(
  parser: Parser,
  text: string,
  visit: (node: SyntaxNodeRef, around: string[]) => void,
  signal?: AbortSignal,
): Promise<boolean> {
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
  for (let [steps, work] = [0, 0]; !tree; tree = parse.advance()) {
    // Lezer has the field, but does not declare it.
    work += 'recovering' in parse && parse.recovering ? STEPS_PER_RECOVERY : 1;
    if ((allowance < 0 || work > MOST_STEPS) && parse.stoppedAt === null) parse.stopAt(parse.parsedPos);
    if (++steps % 16 === 0) await yieldToEventLoop(signal);
  }
  const [cursor, around] = [tree.cursor(), [] as string[]];
  for (let steps = 1; ; steps++) {
    if (steps % 1024 === 0) await yieldToEventLoop(signal);
    visit(cursor, around);
    const { name } = cursor;
    if (cursor.firstChild()) around.push(name);
    else for (; !cursor.nextSibling(); around.pop()) if (!cursor.parent()) return parse.stoppedAt === null;
  }
}
