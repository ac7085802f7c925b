// JSON, and the values that JSON lacks, spelt as in JavaScript. No JSON text can be mistaken for one of those.

/** In place of a result. An answer leaves out the parts that do not matter. */
export class Thrown {
  readonly name: string | undefined;
  readonly message: string | undefined;
  /** The places in the compiled solution that it came through. */
  readonly trace: string | undefined;

  constructor(name?: string, message?: string, trace?: string) {
    this.name = name;
    this.message = message;
    this.trace = trace;
  }
}

/** A part of a result that no answer can hold, such as a function. */
export class Unwritable {
  readonly kind: string;

  constructor(kind: string) {
    this.kind = kind;
  }
}

export class BadValue extends Error {
  /** Counted from 1. */
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** Each may hold more than the one before: an answer may say `throws`, and a result may be unwritable. */
export type Usage = 'argument' | 'answer' | 'result';

const WORDS: Record<string, unknown> = { true: true, false: false, null: null, undefined, NaN, Infinity };
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:n|(?:\.\d+)?(?:[eE][+-]?\d+)?)|-Infinity/y;
const SPACE = /\s*/y;
/** JSON.parse would round it without a word. */
const LONG_INTEGER = /(?<![\d.])\d{16}/;

class Reader {
  readonly #text: string;
  readonly #usage: Usage;
  #start = 0;
  #at = 0;

  constructor(text: string, usage: Usage) {
    this.#text = text;
    this.#usage = usage;
  }

  whole(): unknown {
    const value = this.#value();
    return this.#take(/$/y) === undefined ? this.#expected('nothing after the value') : value;
  }

  #value(): unknown {
    const number = this.#take(NUMBER);
    if (number) return this.#number(number);
    const word = this.#take(/(?:true|false|null|undefined|NaN|Infinity)\b/y);
    if (word) return WORDS[word];
    if (this.#take(/\[/y)) return this.#items(/]/y, () => this.#value());
    if (this.#take(/\{/y)) return Object.fromEntries(this.#items(/\}/y, () => this.#property()));
    const creation = this.#take(/new +(?:Map|Set|Date)\(/y);
    if (creation) return this.#created(creation);
    if (this.#usage !== 'argument' && this.#take(/throws\b/y))
      return new Thrown(this.#take(/[\p{L}_$][\p{L}\d_$]*/uy), this.#string(), this.#take(/@/y) && this.#string());
    const unwritable = this.#usage === 'result' && this.#take(/<[^<>]*>/y);
    return unwritable ? new Unwritable(unwritable.slice(1, -1)) : (this.#string() ?? this.#expected('a value'));
  }

  #number(text: string): number | bigint {
    if (text.endsWith('n')) return BigInt(text.slice(0, -1));
    const value = Number(text);
    const isKept = (): boolean => Number.isFinite(value) && (String(value) === text || BigInt(value) === BigInt(text));
    if (!/^-?\d{16,}$/.test(text) || isKept()) return value;
    this.#fail(`a number cannot hold ${text.slice(0, 40)} exactly; end it with "n" for a BigInt`);
  }

  #string(): string | undefined {
    const text = this.#take(STRING);
    try {
      return text && JSON.parse(text);
    } catch {
      this.#expected("a string with only JSON's escapes");
    }
  }

  #property(): [string, unknown] {
    const key = this.#string() ?? this.#expected('a key in double quotes');
    return this.#take(/:/y) ? [key, this.#value()] : this.#expected('":"');
  }

  #items<T>(end: RegExp, read: () => T): T[] {
    const items: T[] = [];
    while (!this.#take(end)) {
      if (items.length > 0 && !this.#take(/,/y)) this.#expected(`"," or "${end.source.at(-1)}"`);
      items.push(read());
    }
    return items;
  }

  #created(opening: string): unknown {
    const [content = []] = this.#items(/\)/y, () => this.#value());
    const isPair = (item: unknown): boolean => Array.isArray(item) && item.length === 2;
    if (opening.endsWith('Set(') && Array.isArray(content)) return new Set(content);
    if (opening.endsWith('Map(') && Array.isArray(content) && content.every(isPair)) return new Map(content);
    if (opening.endsWith('Date(') && typeof content === 'string' && !Number.isNaN(Date.parse(content)))
      return new Date(content);
    this.#fail('expected the form new Set([1, 2]), new Map([["a", 1]]) or new Date("2030-01-31T12:00:00Z")');
  }

  #take(pattern: RegExp): string | undefined {
    SPACE.lastIndex = this.#at;
    SPACE.test(this.#text);
    pattern.lastIndex = this.#start = SPACE.lastIndex;
    const found = pattern.exec(this.#text)?.[0];
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #expected(what: string): never {
    const [rest] = this.#text.slice(this.#start, this.#start + 20).split('\n');
    this.#fail(`expected ${what}, found ${rest ? `\`${rest}\`` : 'the end'}`);
  }

  #fail(message: string): never {
    const before = this.#text.slice(0, this.#start);
    throw new BadValue(message, (this.#start < this.#text.length ? before : before.trimEnd()).split('\n').length);
  }
}

/** Throws a BadValue unless the text is one value. */
export function readValue(text: string, usage: Usage): unknown {
  try {
    if (!LONG_INTEGER.test(text)) return JSON.parse(text);
  } catch {
    // It is more than JSON, or the reader says what is wrong with it.
  }
  try {
    return new Reader(text, usage).whole();
  } catch (error) {
    throw error instanceof RangeError ? new BadValue('it is nested too deeply', 1) : error;
  }
}
