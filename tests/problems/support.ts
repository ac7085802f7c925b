import type { Generator, Validator } from 'tiltyard/authoring';
import { seededChoices } from '../../harness/authoring/choices.ts';
import { InputReader } from '../../harness/authoring/input-reader.ts';
import { Random } from '../../harness/authoring/random.ts';

export function validate(validator: Validator, text: string): void {
  const input = new InputReader(text);
  validator(input);
  input.end();
}

export function makeCases(generator: Generator): Record<string, string> {
  return Object.fromEntries(
    Object.entries(generator.cases).map(([name, source], seed) => [
      name,
      typeof source === 'string' ? source : source(new Random(seededChoices(seed))),
    ]),
  );
}

export function randomInput(generator: Generator, seed: number, size: number): string {
  if (!generator.random) throw new Error('the generator has no random input');
  return generator.random(new Random(seededChoices(seed), size));
}
