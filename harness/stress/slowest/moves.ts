// The edits of a generator's choices that tend to make an input hard: extreme settings, and long runs of one choice.
import type { ChoiceSource } from '../../authoring/choices.ts';
import type { Recording } from '../../runtime/problem-host.ts';

/** Sizes, shapes and ranges are drawn before what they govern. */
const HEAD = 8;
const FEW_VALUES = 8;

/** The choices of a new input, from those of the best so far. Any that it leaves out are drawn afresh. */
export type Move = (best: Recording) => number[];

/** Which of a choice's values to take, from 0 to 1, by how far along a stretch it is. */
type Fill = (along: number) => number;
const FILLS: Fill[] = [() => 1, () => 0, (along) => along, (along) => 1 - along];

const valueAt = (share: number, bound: number): number => Math.round(share * (bound - 1));

function filled({ choices, bounds }: Recording, fill: Fill, from: number, to: number, stride = 1): number[] {
  return choices.map((choice, at) =>
    at >= from && at < to && (at - from) % stride === 0
      ? valueAt(fill((at - from) / Math.max(1, to - from - 1)), bounds[at] as number)
      : choice,
  );
}

/** Those that are worth trying on any generator, the likeliest first. */
export function* sweep(best: () => Recording): Generator<Move> {
  const fillFrom =
    (fill: Fill, from: number, stride?: number): Move =>
    (each) =>
      filled(each, fill, from, each.choices.length, stride);
  for (const fill of FILLS.slice(0, 2)) for (const from of [1, 2]) yield fillFrom(fill, from);
  for (let at = 0; at < Math.min(HEAD, best().choices.length); at++) {
    const bound = best().bounds[at] as number;
    // Even steps reach each arm of a choice among few that was drawn as a fraction.
    const steps = bound <= FEW_VALUES ? bound - 1 : at < HEAD / 2 ? FEW_VALUES - 1 : 1;
    for (let step = 0; step <= steps && steps > 0; step++)
      yield ({ choices }) =>
        choices.slice(0, HEAD).map((old, place) => (place === at ? valueAt(step / steps, bound) : old));
  }
  for (const from of [1, 2, 3, 4]) for (const fill of FILLS) yield fillFrom(fill, from);
  for (const stride of [2, 3])
    for (let from = 1; from < 2 + stride; from++) for (const fill of FILLS) yield fillFrom(fill, from, stride);
}

/** A stretch of any length, filled or drawn afresh. */
export function randomMove({ choose }: ChoiceSource): Move {
  return (best) => {
    const { length } = best.choices;
    const span = Math.ceil(length / 2 ** choose(Math.min(6, Math.ceil(Math.log2(length + 1)) + 1)));
    const from = choose(length - span + 1);
    const fill = FILLS[choose(FILLS.length + 1)] ?? ((): number => choose(2 ** 32) / 2 ** 32);
    return filled(best, fill, from, from + span, 1 + Math.max(0, choose(5) - 2));
  };
}
