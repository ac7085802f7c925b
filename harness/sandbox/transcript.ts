import type { Utterance } from '../model/result.ts';
import { clip } from '../model/text.ts';

const KEPT = { first: 10, last: 10, lineLength: 200, chunkBytes: 4096 };

/** The opening and the end of a conversation of any length. */
export class Transcript {
  readonly #lines: Utterance[] = [];
  #isMidLine = false;
  #hasGap = false;

  add(from: Utterance['from'], bytes: Buffer): void {
    const pieces = bytes.toString('utf8', 0, KEPT.chunkBytes).split('\n');
    const last = this.#lines.at(-1);
    if (this.#isMidLine && last?.from === from) last.text = clip(last.text + pieces.shift(), KEPT.lineLength);
    this.#isMidLine = pieces.at(-1) !== '';
    if (!this.#isMidLine) pieces.pop();
    for (const text of pieces) this.#lines.push({ from, text: clip(text, KEPT.lineLength) });
    const excess = this.#lines.length - KEPT.first - KEPT.last;
    this.#hasGap ||= excess > 0;
    this.#lines.splice(KEPT.first, excess);
  }

  lines(): Utterance[] {
    const after = this.#lines[KEPT.first];
    return after && this.#hasGap ? this.#lines.with(KEPT.first, { ...after, afterGap: true }) : this.#lines;
  }
}
