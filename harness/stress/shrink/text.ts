import { withFewerItems } from './items.ts';
import type { Shrinker } from './shrinker.ts';
import { lowerValues, stretchSizes } from './steps.ts';

const INTEGER = /(?<!\S)-?\d{1,15}(?!\S)/g;
const COUNTS_NEARBY = 3;
const MOST_CHARACTERS_TO_EDIT = 2000;
const LOWEST_CHARACTERS: [RegExp, string[]][] = [
  [/[a-z]/, ['a', 'b']],
  [/[A-Z]/, ['A', 'B']],
  [/\d/, ['0', '1', '2']],
];

type Candidates = Generator<string>;

function replaced(text: string, match: RegExpExecArray, value: number | string): string {
  return text.slice(0, match.index) + value + text.slice(match.index + match[0].length);
}

/** The text as it is, and with each number that may count the removed things lowered to match. */
function* withCountsLowered(before: string, after: string, removed: number, remaining: number): Candidates {
  yield before + after;
  const numbers = [...before.slice(0, 200).matchAll(INTEGER)].slice(0, COUNTS_NEARBY);
  const exact = [...before.matchAll(new RegExp(`(?<!\\S)${removed + remaining}(?!\\S)`, 'g'))].slice(-1);
  for (const number of [...exact, ...numbers]) {
    if (Number(number[0]) >= removed) yield replaced(before, number, Number(number[0]) - removed) + after;
  }
}

/** Shrinks an input as plain text. Only the validator keeps it valid. */
export class TextShrinker {
  readonly #shrinker: Shrinker;

  constructor(shrinker: Shrinker) {
    this.#shrinker = shrinker;
  }

  get #text(): string {
    return this.#shrinker.best;
  }

  get #lines(): string[] {
    return this.#text.split(/(?<=\n)/);
  }

  async run(): Promise<void> {
    const passes = [
      this.#fewerLines,
      this.#fewerBlocks,
      this.#fewerTokens,
      this.#fewerCharacters,
      this.#lowerNumbers,
      this.#lowerCharacters,
    ];
    for (let before: string | undefined; before !== this.#text; ) {
      await this.untilSettled(withFewerItems);
      before = this.#text;
      for (const pass of passes) {
        await this.#try(pass.call(this));
        // Finer passes cost more, so they wait until coarser ones have nothing left to give.
        if (this.#text.length < before.length * 0.9) break;
      }
    }
  }

  /** For edits of one input, which are of no use once another has been adopted. */
  async untilSettled(editsOf: (input: string) => Iterable<string>): Promise<void> {
    for (let before: string | undefined; before !== this.#text; ) {
      before = this.#text;
      await this.#try(editsOf(before), true);
    }
  }

  async #try(candidates: Iterable<string>, isOneEnough = false): Promise<void> {
    for (const batch of this.#shrinker.batches(candidates)) {
      const best = this.#text;
      const isSimpler = (input: string): boolean =>
        input.length < best.length || (input.length === best.length && input < best);
      await this.#shrinker.adoptFirst(batch.filter(isSimpler));
      if (isOneEnough && this.#text !== best) return;
    }
  }

  *#fewerLines(): Candidates {
    for (const size of stretchSizes(this.#lines.length)) {
      for (let end = this.#lines.length; end >= size; end -= size > 4 ? size : 1) {
        const lines = this.#lines;
        if (end > lines.length) continue;
        yield* withCountsLowered(
          lines.slice(0, end - size).join(''),
          lines.slice(end).join(''),
          size,
          lines.length - size - 1,
        );
      }
    }
  }

  /** One of several tests in an input that starts with their number. */
  *#fewerBlocks(): Candidates {
    for (let size = 2; size <= 8 && /^\d+\n/.test(this.#text); size++) {
      for (let start = 1; start + size <= Math.min(this.#lines.length, 100); start++) {
        const [first, ...rest] = this.#lines.toSpliced(start, size);
        yield `${Number(first) - 1}\n${rest.join('')}`;
      }
    }
  }

  /** From one line, or from the same columns of it and of the lines as long as it that follow. */
  *#fewerTokens(): Candidates {
    const tokensOf = (line = ''): string[] => line.trimEnd().split(' ');
    for (let row = 0; row < this.#lines.length; row++) {
      for (const size of stretchSizes(tokensOf(this.#lines[row]).length)) {
        for (let start = 0; ; start += size) {
          const lines = this.#lines;
          const width = tokensOf(lines[row]).length;
          if (start + size > width || size === width) break;
          const cut = (line: string): string =>
            tokensOf(line).length === width ? `${tokensOf(line).toSpliced(start, size).join(' ')}\n` : line;
          const [before, rest] = [lines.slice(0, row).join(''), lines.slice(row)];
          for (const after of new Set([rest.with(0, cut(rest[0] ?? '')).join(''), rest.map(cut).join('')])) {
            yield* withCountsLowered(before, after, size, width - size);
          }
        }
      }
    }
  }

  *#fewerCharacters(): Candidates {
    for (let nth = 0; ; nth++) {
      const wordAt = (): RegExpExecArray | undefined => [...this.#text.matchAll(/\S{3,}/g)][nth];
      if (!wordAt()) return;
      for (const size of stretchSizes(wordAt()?.[0].length ?? 0)) {
        // An even size keeps two-character items, such as squares, whole.
        const even = size > 1 ? size - (size % 2) : 1;
        for (let start = 0, word = wordAt(); word && start + even <= word[0].length; start += even, word = wordAt()) {
          const after = word[0].slice(0, start) + this.#text.slice(word.index + start + even);
          if (even < word[0].length)
            yield* withCountsLowered(this.#text.slice(0, word.index), after, even, word[0].length - even);
        }
      }
    }
  }

  *#lowerNumbers(): Candidates {
    for (let nth = 0; ; nth++) {
      const text = this.#text;
      const number = [...text.matchAll(INTEGER)][nth];
      if (!number) return;
      for (const value of [1, ...lowerValues(Number(number[0]))]) {
        yield replaced(text, number, value);
        yield text.replace(INTEGER, (other) => (other === number[0] ? String(value) : other));
      }
    }
  }

  *#lowerCharacters(): Candidates {
    for (let at = 0; at < this.#text.length && this.#text.length <= MOST_CHARACTERS_TO_EDIT; at++) {
      const lowest = LOWEST_CHARACTERS.find(([kind]) => kind.test(this.#text[at] ?? ''))?.[1] ?? [];
      for (const character of lowest) yield this.#text.slice(0, at) + character + this.#text.slice(at + 1);
    }
  }
}
