import { groupBy } from '../model/collections.ts';
import type { Region } from '../model/similarity.ts';
import type { Fingerprint } from './fingerprints.ts';

const MOST_MATCHES = 30;
/** A run that repeats, as in a table, is looked for in only this many places. */
const MOST_PLACES = 16;

type RegionPair = [Region, Region];

function regionOf(run: Fingerprint[]): Region {
  const { file, firstLine } = run[0] as Fingerprint;
  return { file, firstLine, lastLine: (run.at(-1) as Fingerprint).lastLine };
}

/** Goes through the left side, and gives each stretch its longest twin on the right that is still free. */
function* twins(left: Fingerprint[], right: Fingerprint[], counted: Set<number>): Generator<RegionPair> {
  const placesOf = groupBy(right.keys(), (place) => right[place]?.hash);
  const taken = new Uint8Array(right.length);
  const lengthOf = (start: number, place: number): number => {
    for (let length = 0; ; length++) {
      const [ours, theirs] = [left[start + length], right[place + length]];
      if (!ours || ours.hash !== theirs?.hash || !counted.has(ours.hash) || taken[place + length]) return length;
      if (ours.file !== left[start]?.file || theirs.file !== right[place]?.file) return length;
    }
  };
  for (let start = 0; start < left.length; ) {
    let best = { place: 0, length: 0 };
    for (const place of placesOf.get(left[start]?.hash)?.slice(0, MOST_PLACES) ?? []) {
      const length = lengthOf(start, place);
      if (length > best.length) best = { place, length };
    }
    const { place, length } = best;
    taken.fill(1, place, place + length);
    if (length > 0) yield [regionOf(left.slice(start, start + length)), regionOf(right.slice(place, place + length))];
    start += length || 1;
  }
}

const continues = (before: Region, after: Region): boolean =>
  before.file === after.file && after.firstLine >= before.firstLine && after.firstLine <= before.lastLine + 1;

/** The longest parts that two submissions share, in the order of the first. Only `counted` hashes can match. */
export function matchesBetween(left: Fingerprint[], right: Fingerprint[], counted: Set<number>): RegionPair[] {
  const matches: RegionPair[] = [];
  for (const match of twins(left, right, counted)) {
    const last = matches.at(-1);
    if (last && continues(last[0], match[0]) && continues(last[1], match[1])) {
      for (const side of [0, 1] as const) last[side].lastLine = Math.max(last[side].lastLine, match[side].lastLine);
    } else matches.push(match);
  }
  const spanOf = (match: RegionPair): number =>
    Math.max(...match.map(({ firstLine, lastLine }) => lastLine - firstLine));
  const longestFirst = matches.toSorted((one, other) => spanOf(other) - spanOf(one)).slice(0, MOST_MATCHES);
  // Single lines mostly agree by chance, and would clutter the view.
  const longer = longestFirst.filter((match) => spanOf(match) > 0);
  const kept = new Set(longer.length > 0 ? longer : longestFirst);
  return matches.filter((match) => kept.has(match));
}
