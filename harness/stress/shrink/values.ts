// Edits of a generator's choices that need to know nothing about them. Each reads the best recording as it goes.
import type { Recording } from '../../runtime/problem-host.ts';
import { FRACTIONS } from '../generators/recorder.ts';
import { FEW_CHOICES } from './counts.ts';
import { stretchSizes } from './steps.ts';

const SIMPLEST_TRIED = 200;

export function* withStretchesCleared(best: () => Recording): Generator<number[]> {
  for (const size of stretchSizes(best().choices.length)) {
    for (let start = 0; start + size <= best().choices.length; start += size) {
      const { choices } = best();
      yield choices.toSpliced(start, size);
      yield choices.slice().fill(0, start, start + size);
    }
  }
}

/** A run of choices with one range may be vertices. Closing the gaps between them lets the unused ones go. */
export function* withGapsClosed(best: () => Recording): Generator<number[]> {
  const { choices, bounds } = best();
  for (let start = 0, end = 1; start < choices.length; start = end++) {
    while (end < choices.length && bounds[end] === bounds[start]) end++;
    if (end - start < 2 || end - start > FEW_CHOICES) continue;
    const run = choices.slice(start, end);
    const used = [...new Set(run)].sort((left, right) => left - right);
    yield choices.toSpliced(start, run.length, ...run.map((choice) => used.indexOf(choice)));
  }
}

/** Swaps neighbours, and makes equal the fractions that are nearest each other, as they may give one number. */
export function* swappedOrEqualised(best: () => Recording): Generator<number[]> {
  for (let at = 1; at < best().choices.length; at++) {
    const { choices } = best();
    yield choices.toSpliced(at - 1, 2, ...choices.slice(at - 1, at + 1).reverse());
  }
  const fractions = best().choices.filter((_, at) => best().bounds[at] === FRACTIONS);
  const sorted = [...new Set(fractions)].sort((left, right) => right - left);
  for (const [rank, lower] of sorted.slice(1).entries()) {
    const choices = best().choices;
    yield choices.map((choice) => (choice === sorted[rank] ? lower : choice));
  }
}

/** The very simplest recordings in order, which small steps from a failure may never reach. */
export function* simplestRecordings(best: () => Recording): Generator<number[]> {
  const { bounds } = best();
  if (bounds.length > FEW_CHOICES || bounds.includes(FRACTIONS)) return;
  for (let rank = 0; rank < SIMPLEST_TRIED; rank++) {
    let rest = rank;
    const digits = bounds.toReversed().map((bound) => {
      const digit = rest % bound;
      rest = Math.floor(rest / bound);
      return digit;
    });
    yield digits.reverse();
  }
}
