import { currentReader, type OptionName, type OptionValue, type Reader } from './reader.ts';
import { listed, shellWord } from './text.ts';

/** Text whose paths and options are not worded yet. Where it becomes a string, it is worded for the current reader. */
export class Phrase {
  readonly wordedFor: (reader: Reader) => string;

  constructor(wordedFor: (reader: Reader) => string) {
    this.wordedFor = wordedFor;
  }

  toString(): string {
    return this.wordedFor(currentReader());
  }

  toJSON(): string {
    return this.toString();
  }
}

export type Wording = Phrase | string;

export function wordedFor(reader: Reader, wording: Wording | number | undefined): string {
  return wording instanceof Phrase ? wording.wordedFor(reader) : String(wording);
}

/** A template that keeps the phrases in it unworded. Any other value is only ever text. */
export function phrase(texts: TemplateStringsArray, ...values: (Wording | number | undefined)[]): Phrase {
  return new Phrase((reader) => String.raw({ raw: texts }, ...values.map((value) => wordedFor(reader, value))));
}

export function thePath(path: string): Phrase {
  return new Phrase((reader) => reader.path(path));
}

/** The first few, in order. */
export function thePaths(paths: string[], most?: number): Phrase {
  return new Phrase((reader) =>
    listed(
      paths.map((path) => reader.path(path)),
      most,
    ),
  );
}

export function theOption(name: OptionName, value?: OptionValue | Phrase): Phrase {
  return new Phrase((reader) => reader.option(name, value instanceof Phrase ? value.wordedFor(reader) : value));
}

/** As one argument of a command that may be pasted into a shell. */
export function theShellWord(word: Wording): Phrase {
  return new Phrase((reader) => shellWord(wordedFor(reader, word)));
}

export function joined(parts: Wording[], separator: string): Phrase {
  return new Phrase((reader) => parts.map((part) => wordedFor(reader, part)).join(separator));
}
