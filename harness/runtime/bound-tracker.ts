// Learns which of a validator's bounds the inputs reach. A bound belongs to the place in the validator that asks for
// it, which only a stack trace tells. Those are slow, so most of a long input is read without one, and whatever such a
// read reaches is credited to every place that it may have come from.

import type { Observer } from '../authoring/input-reader.ts';
import type { Whole } from '../authoring/whole.ts';

const TRACED = { firstReads: 2000, hitsPerRange: 50, inNewRanges: 3000 };
const ENDS = ['min', 'max'] as const;
const UNSCORED = ['sample', 'regression'];

type End = (typeof ENDS)[number];
type DistanceToBounds = Record<End, number>;

export interface MissedBound {
  /** The line of the compiled validator, as in a stack trace. */
  frame: string;
  end: End;
  /** Absent where it depends on the input. */
  bound?: string;
  nearest?: string;
  groups?: string[];
}

/** What one place has read in one group. `bound` is null once it has varied. */
type Readings = Record<End, { bound: Whole | null; gap: number; nearest: Whole }> & { range: string; group: string };

interface CallSite {
  frames: string[];
  groups: Map<string, Readings>;
  lastInput: number;
  mayBeUntraced: boolean;
}

const noGaps = (): DistanceToBounds => ({ min: Number.POSITIVE_INFINITY, max: Number.POSITIVE_INFINITY });

function entryOf<V>(map: Map<string, V>, key: string, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as V;
}

function gapBetween(low: Whole, high: Whole): number {
  const rough = Number(high) - Number(low);
  return rough === 0 && low < high ? 1 : rough;
}

/** The call, and the call that led to it: a helper that passes bounds on serves many places. */
function callersFrames(): string[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, calls): unknown => calls;
  const calls = new Error().stack as unknown as NodeJS.CallSite[];
  Error.prepareStackTrace = prepareStackTrace;
  return calls
    .filter((call) => /program\.[cm]js$/.test(call.getFileName() ?? ''))
    .slice(0, 2)
    .map((call) => `program.cjs:${call.getLineNumber()}:${call.getColumnNumber()}`);
}

export class BoundTracker {
  /** The validator looks at the group, so each group may have bounds of its own. */
  heedsGroup = false;
  readonly #places = new Map<string, CallSite>();
  readonly #groups = new Set<string>();
  /** How near the reads with no trace came, for each fixed range and for all the others together. */
  readonly #untraced = new Map<string, DistanceToBounds>();
  readonly #untracedElsewhere = noGaps();
  #inputs = 0;

  /** Calls `read` with an observer for one input. */
  track<T>(group: string, read: (observer: Observer) => T): T {
    this.#inputs++;
    this.#groups.add(group);
    const spent = new Map<string, number>();
    const afford = (purse: string, most: number): boolean => {
      const count = spent.get(purse) ?? 0;
      return count < most && spent.set(purse, count + 1).size > 0;
    };
    let wasAllTraced = true;
    const result = read((values, bounds) => {
      const range = `${bounds.min} ${bounds.max}`;
      const gaps = { min: gapBetween(bounds.min, values.min), max: gapBetween(values.max, bounds.max) };
      const known = this.#untraced.get(range);
      const isTraced =
        afford('first', TRACED.firstReads) ||
        (known
          ? ENDS.some((end) => gaps[end] === 0 && afford(`${end} ${range}`, TRACED.hitsPerRange))
          : afford('new', TRACED.inNewRanges));
      if (isTraced) return this.#note({ group, range, gaps }, values, bounds);
      wasAllTraced = false;
      const nearest = known ?? this.#untracedElsewhere;
      for (const end of ENDS) nearest[end] = Math.min(nearest[end], gaps[end]);
    });
    for (const place of wasAllTraced ? [] : this.#places.values())
      place.mayBeUntraced ||= place.lastInput < this.#inputs;
    return result;
  }

  missed(): MissedBound[] {
    const places = [...this.#places.values()];
    return places.flatMap((place) => {
      const isHelper = places.some((other) => other !== place && other.frames[0] === place.frames[0]);
      const frame = place.frames.at(isHelper ? -1 : 0) ?? '';
      return ENDS.flatMap((end) => this.#missedAt(place, end).map((each) => ({ frame, end, ...each })));
    });
  }

  #note(
    { group, range, gaps }: { group: string; range: string; gaps: DistanceToBounds },
    ...[values, bounds]: Parameters<Observer>
  ): void {
    const frames = callersFrames();
    const place = entryOf(
      this.#places,
      frames.join(),
      (): CallSite => ({ frames, groups: new Map(), lastInput: 0, mayBeUntraced: false }),
    );
    place.mayBeUntraced ||= place.lastInput === this.#inputs;
    place.lastInput = this.#inputs;
    const at = (end: End): Readings[End] => ({ bound: bounds[end], gap: gaps[end], nearest: values[end] });
    const readings = entryOf(place.groups, group, () => {
      entryOf(this.#untraced, range, noGaps);
      return { group, range, min: at('min'), max: at('max') };
    });
    for (const end of ENDS) {
      const bound = String(readings[end].bound) === String(bounds[end]) ? bounds[end] : null;
      readings[end] = { ...(gaps[end] < readings[end].gap ? at(end) : readings[end]), bound };
    }
  }

  #missedAt({ groups, mayBeUntraced }: CallSite, end: End): Omit<MissedBound, 'frame' | 'end'>[] {
    const all = [...groups.values()];
    const byBound = [...new Set(all.map((each) => String(each[end].bound)))].map((bound) =>
      all.filter((each) => String(each[end].bound) === bound),
    );
    const isFixed = all.every((each) => each[end].bound !== null) && (this.heedsGroup || byBound.length === 1);
    const isScored = (alike: Readings[]): boolean => alike.some(({ group }) => !UNSCORED.includes(group));
    return (isFixed ? byBound.filter((alike) => byBound.length === 1 || isScored(alike)) : [all]).flatMap((alike) => {
      const { bound, gap, nearest } = alike
        .map((each) => each[end])
        .reduce((best, each) => (each.gap < best.gap ? each : best));
      const hasOneRange = isFixed && alike.every((each) => each.min.bound !== null && each.max.bound !== null);
      const rivals = hasOneRange
        ? alike.map(({ range }) => this.#untraced.get(range) as DistanceToBounds)
        : [...this.#untraced.values(), this.#untracedElsewhere];
      const untracedGap = (mayBeUntraced ? rivals : []).reduce((least, each) => Math.min(least, each[end]), gap);
      if (untracedGap === 0 || !Number.isFinite(gap)) return [];
      return {
        bound: isFixed ? String(bound) : undefined,
        nearest: isFixed && untracedGap === gap ? String(nearest) : undefined,
        groups: this.heedsGroup && alike.length < this.#groups.size ? alike.map(({ group }) => group) : undefined,
      };
    });
  }
}
