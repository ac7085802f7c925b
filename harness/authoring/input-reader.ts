import { BadValue, readValue } from './values/read.ts';
import { exactly, requireMeant, type Whole } from './whole.ts';

type Range = Record<'min' | 'max', Whole>;

/** Is told the least and the greatest value that one call read, and the bounds that it had. */
export type Observer = (values: Range, bounds: Range) => void;

export class InvalidInput extends Error {}

/** Reads an input strictly: every space and newline has to be asked for. */
export class InputReader {
  readonly #text: string;
  readonly #observer: Observer | undefined;
  #position = 0;
  #lastStart = 0;

  constructor(text: string, observer?: Observer) {
    this.#text = text;
    this.#observer = observer;
  }

  get atEnd(): boolean {
    return this.#position === this.#text.length;
  }

  get atLineEnd(): boolean {
    return this.atEnd || this.#text[this.#position] === '\n';
  }

  /** Reads what `pattern` matches right here. `what` names it in the message, as in "a square". */
  match(pattern: RegExp, what: string): string {
    return this.#take(pattern.sticky ? pattern : new RegExp(pattern, `${pattern.flags}y`)) ?? this.#expected(what);
  }

  /** Reads a whole number from `min` to `max`, with no plus sign or leading zero. One past 2 ** 53 is really a bigint. */
  int(min: number, max: number): number;
  int(min: Whole, max: Whole): bigint;
  int(min: Whole, max: Whole): Whole {
    return this.ints(1, min, max)[0] as Whole;
  }

  /** The same, as a bigint whatever its size. */
  bigint(min: Whole, max: Whole): bigint {
    return BigInt(this.int(min, max));
  }

  /** Reads `count` whole numbers with one space between them. */
  ints(count: number, min: number, max: number): number[];
  ints(count: number, min: Whole, max: Whole): bigint[];
  ints(count: number, min: Whole, max: Whole): Whole[] {
    const bounds = { min: exactly(min, Math.ceil), max: exactly(max, Math.floor) };
    const what = (): string => `a whole number from ${bounds.min} to ${bounds.max}`;
    const wantsBigints = typeof min === 'bigint' || typeof max === 'bigint';
    const values: Whole[] = [];
    while (values.length + 1 <= count) {
      if (values.length > 0) this.space();
      const text = this.#take(/(?:0|-?[1-9]\d*)(?!\d)/y) ?? this.#expected(what());
      const rounded = Number(text);
      // First roughly, so that a flood of digits is never made a bigint.
      if (!(rounded >= Number(min) && rounded <= Number(max))) this.#expected(what());
      const value = wantsBigints || !Number.isSafeInteger(rounded) ? BigInt(text) : rounded;
      if (value < bounds.min || value > bounds.max) this.#expected(what());
      if (value >= bounds.max) requireMeant(max);
      values.push(value);
    }
    this.#observe(values, bounds);
    return values;
  }

  /** Reads a number from `min` to `max` with at most this many decimals, and no exponent. */
  float(min: number, max: number, decimals = 6): number {
    const text = this.#take(/(?!-0(?:\.0+)?(?![\d.]))-?(?:0|[1-9]\d*)(?:\.\d+)?(?![\d.])/y);
    const value = Number(text);
    if (!(value >= min && value <= max) || (text?.split('.')[1]?.length ?? 0) > decimals)
      this.#expected(`a number from ${min} to ${max} with at most ${decimals} decimals`);
    this.#observe([value], { min, max });
    return value;
  }

  /** Rejects the input unless something worked out from it, such as a length or a sum, is from `min` to `max`. */
  within(value: Whole, min: Whole, max: Whole, what: string): void {
    const bounds = { min: exactly(min), max: exactly(max) };
    this.check(
      value >= bounds.min && value <= bounds.max,
      `${what} is ${value}, not from ${bounds.min} to ${bounds.max}`,
    );
    this.#observe([value], bounds);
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

  #take(sticky: RegExp): string | undefined {
    sticky.lastIndex = this.#lastStart = this.#position;
    const found = sticky.exec(this.#text)?.[0];
    this.#position += found?.length ?? 0;
    return found;
  }

  #observe(values: Whole[], bounds: Range): void {
    if (!this.#observer || values.length === 0) return;
    let [min, max] = [values[0] as Whole, values[0] as Whole];
    for (const value of values) {
      if (value < min) min = value;
      if (value > max) max = value;
    }
    this.#observer({ min, max }, bounds);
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
