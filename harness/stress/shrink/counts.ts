// Finds which of a generator's choices say how many of something there are, and removes those things.
import type { ChoiceSource } from '../../authoring/choices.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import { lowerValues } from './steps.ts';

/** Up to this many choices, a stretch is removed at every offset. */
export const FEW_CHOICES = 64;
const MOST_COLUMNS = 4;
const ITEM_ENDS_SOUGHT = 24;

export type Replay = (choices: number[]) => Promise<Recording | undefined>;

/** A lower value for a count, and how many choices fewer the generator then makes. */
export interface Lowering {
  value: number;
  saved: number;
}

/** The lowerings go from the least value up to the one that drops a single item. */
export interface Count {
  at: number;
  lowerings: Lowering[];
}

/** A count shows itself: lower it, and the generator makes fewer choices. */
export async function countAt(at: number, { choices, input }: Recording, replay: Replay): Promise<Count | undefined> {
  const lowerings: Lowering[] = [];
  for (const value of lowerValues(choices[at] ?? 0)) {
    const made = await replay(choices.with(at, value));
    // A fraction has many values for each number that the generator makes of it.
    if (made?.input === input) break;
    const saved = choices.length - (made?.choices.length ?? choices.length);
    if (made && saved <= 0 && lowerings.length === 0) break;
    if (saved > 0 && saved !== lowerings.at(-1)?.saved) lowerings.push({ value, saved });
  }
  return lowerings.length > 0 ? { at, lowerings } : undefined;
}

/** Without a stretch of the items, the last first. Other choices may lie between a count and its items. */
function* withoutStretch(choices: number[], at: number, { value, saved }: Lowering): Generator<number[]> {
  const lowered = choices.with(at, value);
  for (let start = choices.length - saved; start > at + 1; start -= saved) yield lowered.toSpliced(start, saved);
  yield lowered.toSpliced(at + 1, saved);
}

export function* atEveryOffset(choices: number[], at: number, { value, saved }: Lowering): Generator<number[]> {
  for (let start = choices.length - saved; start > at; start--) yield choices.with(at, value).toSpliced(start, saved);
}

/** For lists that are drawn one after another, and have to lose the same places. */
function* fromEachList(choices: number[], { at, lowerings }: Count, lowering: Lowering): Generator<number[]> {
  const lists = lowerings.at(-1)?.saved ?? 0;
  const size = lowering.saved / lists;
  if (lists < 2 || lists > MOST_COLUMNS || !Number.isInteger(size)) return;
  const longest = Math.floor((choices.length - at - 1) / lists);
  for (const length of [longest, longest - 1]) {
    const first = choices.length - lists * length;
    for (let start = 0; start + size <= length; start += size) {
      const isRemoved = (place: number): boolean => place >= start && place < start + size;
      yield choices
        .with(at, lowering.value)
        .filter((_, index) => index < first || !isRemoved((index - first) % length));
    }
  }
}

/** The largest removals first. */
export function* withoutCountedItems(choices: number[], count: Count): Generator<number[]> {
  for (const lowering of count.lowerings) {
    yield* withoutStretch(choices, count.at, lowering);
    yield* fromEachList(choices, count, lowering);
  }
}

/** For items of different lengths, such as whole tests: each lower count shows where one of them ends. */
export async function withoutEachItem(choices: number[], count: Count, replay: Replay): Promise<number[][]> {
  const { at, lowerings } = count;
  const steps = Math.min(choices[at] ?? 0, ITEM_ENDS_SOUGHT);
  const ends = new Set([at + 1, choices.length]);
  for (let step = 0; step < steps; step++) {
    const made = await replay(choices.with(at, Math.floor(((choices[at] as number) / steps) * step)));
    if (made && made.choices.length < choices.length) ends.add(made.choices.length);
  }
  const oneFewer = choices.with(at, (lowerings.at(-1) as Lowering).value);
  const sorted = [...ends].sort((left, right) => left - right);
  return sorted.slice(1).map((end, item) => [...oneFewer.slice(0, sorted[item]), ...oneFewer.slice(end)]);
}

/** Where no item can simply go, one often can once the others have changed. */
export function redrawn({ choices, bounds }: Recording, counts: Count[], random: ChoiceSource): number[] {
  // The first counts are the ones that matter most.
  const { at, lowerings } = counts[random.choose(1 + random.choose(counts.length))] as Count;
  const { value, saved } = lowerings.at(random.choose(2) ? -1 : random.choose(lowerings.length)) as Lowering;
  const start = at + 1 + random.choose(Math.max(1, choices.length - at - saved));
  const [edited, ranges] = [choices.with(at, value).toSpliced(start, saved), bounds.toSpliced(start, saved)];
  const share = 1 + random.choose(4);
  return edited.map((choice, index) =>
    index !== at && random.choose(4) < share ? random.choose(ranges[index] ?? 1) : choice,
  );
}
