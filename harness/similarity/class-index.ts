// Who has which fingerprint. Dolos's own index compares every pair, so its time grows with the square of the class.

import { yieldToEventLoop } from '../compile/syntax.ts';
import { groupBy } from '../model/collections.ts';

/** Up to this many may share code, however small the class, before it counts as what most of the class shares. */
export const ALWAYS_FEW = 4;
/** Dolos's hashes have 25 bits, so a hash and a student's place fit in one exact number, which sorts by both. */
const PLACES = 2 ** 26;

export interface Fingerprinted {
  family: string;
  /** Each once. */
  hashes: Int32Array;
}

/** A fingerprint that several students have, but not most. */
export interface SharedFingerprint {
  hash: number;
  /** Their places, ascending. */
  holders: number[];
  /** 1 where only two have it, falling to 0 as it nears everyone who writes in that language. */
  rarity: number;
}

export interface StudentProfile {
  /** How many of the student's fingerprints count, and how many do not because most of the class has them. */
  size: number;
  common: number;
  /** By ascending hash. */
  shared: SharedFingerprint[];
}

/** The logarithm alone falls so fast that hundreds of identical programs would pass for an idiom. */
function rarityOf(holders: number, peers: number): number {
  return Math.max(1 - Math.log(holders - 1) / Math.log(peers), (1 - holders / peers) / 2);
}

/** Each hash with those who have it, ascending. One sorted array takes a fraction of the memory of a map of lists. */
function* holdersByHash(students: Fingerprinted[]): Generator<[number, number[]]> {
  const entries = new Float64Array(students.reduce((sum, { hashes }) => sum + hashes.length, 0));
  let filled = 0;
  for (const [place, { hashes }] of students.entries()) {
    for (const hash of hashes) entries[filled++] = hash * PLACES + place;
  }
  let [current, holders] = [-1, [] as number[]];
  for (const entry of entries.sort()) {
    const hash = Math.floor(entry / PLACES);
    if (hash !== current && holders.length > 0) yield [current, holders.splice(0)];
    current = hash;
    holders.push(entry % PLACES);
  }
  if (holders.length > 0) yield [current, holders];
}

/** A profile for each student, in their order. */
export async function indexClass(students: Fingerprinted[], signal?: AbortSignal): Promise<StudentProfile[]> {
  const profiles = students.map((): StudentProfile => ({ size: 0, common: 0, shared: [] }));
  const families = groupBy(students, ({ family }) => family);
  const peerCounts = students.map(({ family }) => families.get(family)?.length ?? 0);
  const mostHolders = Math.max(ALWAYS_FEW, students.length / 2);
  let steps = 0;
  for (const [hash, holders] of holdersByHash(students)) {
    if (++steps % 1024 === 0) await yieldToEventLoop(signal);
    const peers = holders.reduce((most, place) => Math.max(most, peerCounts[place] ?? 0), holders.length);
    const shared = holders.length > 1 && { hash, holders, rarity: rarityOf(holders.length, peers) };
    for (const place of holders) {
      const profile = profiles[place] as StudentProfile;
      if (holders.length > mostHolders) profile.common++;
      else {
        profile.size++;
        if (shared) profile.shared.push(shared);
      }
    }
  }
  return profiles;
}
