import type { Edge, GraphOptions, TreeShape } from './graphs.ts';
import type { InputReader } from './input-reader.ts';
import type { Random } from './random.ts';

export type { Edge, GraphOptions, InputReader, Random, TreeShape };

export type MakeInput = (random: Random) => string;

export interface Generator {
  /** The stored tests by name, `group/name`: the input itself, or how to make it. */
  cases: Record<string, string | MakeInput>;
  /** Any one valid input. Stress tests and the brute-force check draw on it. */
  random?: MakeInput;
}

export interface InputContext {
  /** The group of the case. An input that a hunt makes is in none, and has to keep only the whole problem's limits. */
  group: string | undefined;
}

export type Validator = (input: InputReader, context: InputContext) => void;

export function defineGenerator(generator: Generator): Generator {
  return generator;
}

export function defineValidator(validator: Validator): Validator {
  return validator;
}

/** True, or what is wrong. */
export type Ruling = true | string;

/** Decides whether an output is right, where more than one can be. `answer` is the stored one. */
export type Checker = (texts: { input: string; output: string; answer: string }) => Ruling;

export interface Dialogue {
  /** The case's files, which the solution never sees. */
  input: string;
  answer: string;
  send(line: string | number): void;
  /** The solution's next line. If there is none, the case ends as a wrong answer. */
  receive(): string;
}

export type Interactor = (dialogue: Dialogue) => Ruling;

export function defineChecker(checker: Checker): Checker {
  return checker;
}

export function defineInteractor(interactor: Interactor): Interactor {
  return interactor;
}
