import type { InputReader } from './input-reader.ts';
import type { Random } from './random.ts';

export type { InputReader, Random };

export type MakeInput = (random: Random) => string;

export interface Generator {
  /** The stored tests by name, `group/name`: the input itself, or how to make it. */
  cases: Record<string, string | MakeInput>;
  /** Any one valid input. Stress tests and the brute-force check draw on it. */
  random?: MakeInput;
}

export type Validator = (input: InputReader) => void;

export function defineGenerator(generator: Generator): Generator {
  return generator;
}

export function defineValidator(validator: Validator): Validator {
  return validator;
}
