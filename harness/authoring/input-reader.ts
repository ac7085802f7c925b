import { BadValue, readValue } from './values/read.ts';

export class InvalidInput extends Error {}

/** Reads an input strictly: every space and newline has to be asked for. */
export class InputReader {
  readonly #text: string;
  #position = 0;
  #lastStart = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get atEnd(): boolean {
    return this.#position === this.#text.length;
  }

  get atLineEnd(): boolean {
    return this.atEnd || this.#text[this.#position] === '\n';
  }

  /** Reads what `pattern` matches right here. `what` names it in the message, as in "a square". */
  match(pattern: RegExp, what: string): string {
    const sticky = pattern.sticky ? pattern : new RegExp(pattern, `${pattern.flags}y`);
    sticky.lastIndex = this.#lastStart = this.#position;
    const found = sticky.exec(this.#text)?.[0] ?? this.#expected(what);
    this.#position += found.length;
    return found;
  }

  /** Reads a whole number from `min` to `max`, with no plus sign or leading zero. */
  int(min: number, max: number): number {
    const what = `a whole number from ${min} to ${max}`;
    const value = Number(this.match(/(?:0|-?[1-9]\d*)(?!\d)/y, what));
    return value >= min && value <= max ? value : this.#expected(what);
  }

  /** Reads `count` whole numbers with one space between them. */
  ints(count: number, min: number, max: number): number[] {
    return Array.from({ length: count }, (_, index) => {
      if (index > 0) this.space();
      return this.int(min, max);
    });
  }

  /** Reads a line that holds one value, with its newline: an argument, in a problem that has `call`. */
  value(): unknown {
    const text = this.match(/[^\n]+\n?/y, 'a value');
    try {
      return readValue(text, 'argument');
    } catch (error) {
      if (error instanceof BadValue) this.#reject(error.message);
      throw error;
    }
  }

  space(): void {
    this.match(/ /y, 'a space');
  }

  newline(): void {
    this.match(/\n/y, 'a newline');
  }

  /** Called for you when the validator returns. */
  end(): void {
    this.match(/$/y, 'the end of the input');
  }

  /** Rejects the input, pointing at what was read last, unless `condition` holds. */
  check(condition: boolean, complaint: string): void {
    if (!condition) this.#reject(complaint);
  }

  #expected(what: string): never {
    const rest = this.#text.slice(this.#lastStart, this.#lastStart + 20);
    this.#reject(`expected ${what}, found ${rest === '' ? 'the end of the input' : JSON.stringify(rest)}`);
  }

  #reject(complaint: string): never {
    const lines = this.#text.slice(0, this.#lastStart).split('\n');
    throw new InvalidInput(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${complaint}`);
  }
}
