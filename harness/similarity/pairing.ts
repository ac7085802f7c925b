import { yieldToEventLoop } from '../compile/syntax.ts';
import { ALWAYS_FEW, type SharedFingerprint, type StudentProfile } from './class-index.ts';

/** Both were chosen on the code in docs/performance.md. The second is in runs of tokens, each counted by its rarity. */
const LEAST_SIMILARITY = 0.5;
export const LEAST_EVIDENCE = 50;
/** From this share on, a part is as good as the whole program. */
export const NEARLY_ALL = 0.9;
/** What a run of the same program counts for at least, where only a few have it. */
const FEW_RARITY = 0.5;
/** These two bound the work for each student, which keeps the whole in step with the size of the class. */
const MOST_NEIGHBOURS = 32;
const MOST_CANDIDATES = 10;

/** Two students, by their places in ascending order. */
export interface Link {
  places: [number, number];
  similarity: number;
  evidence: number;
}

/** A long list is cut to those around the student, which still chains a large group together. */
function neighboursAmong(holders: number[], place: number): number[] {
  if (holders.length <= MOST_NEIGHBOURS) return holders;
  let [low, high] = [0, holders.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((holders[middle] as number) < place) low = middle + 1;
    else high = middle;
  }
  const start = Math.max(0, low - MOST_NEIGHBOURS / 2);
  return holders.slice(start, start + MOST_NEIGHBOURS);
}

/** Those who seem to have most in common with the student. `tally` is scratch space, all zeros before and after. */
function candidatesFor(place: number, { shared }: StudentProfile, tally: Float64Array): number[] {
  const met: number[] = [];
  const tallyOf = (other: number): number => tally[other] as number;
  for (const { holders, rarity } of shared) {
    for (const other of neighboursAmong(holders, place)) {
      if (other === place) continue;
      if (tallyOf(other) === 0) met.push(other);
      tally[other] = tallyOf(other) + rarity;
    }
  }
  const best = met.sort((left, right) => tallyOf(right) - tallyOf(left) || left - right).slice(0, MOST_CANDIDATES);
  for (const other of met) tally[other] = 0;
  return best;
}

export function sharedBy(left: StudentProfile, right: StudentProfile): SharedFingerprint[] {
  let next = 0;
  return left.shared.filter((each) => {
    while ((right.shared[next]?.hash ?? Number.POSITIVE_INFINITY) < each.hash) next++;
    return right.shared[next] === each;
  });
}

/** The share of the two students' code that they have in common, of what counts. */
export function similarityOf(left: StudentProfile, right: StudentProfile, shared = sharedBy(left, right)): number {
  return (2 * shared.length) / (left.size + right.size || 1);
}

/** A few with the same program may be most of those who use its language, which makes it no idiom. */
function weightOf(shared: SharedFingerprint[], similarity: number): number {
  const least = similarity >= NEARLY_ALL ? FEW_RARITY : 0;
  return shared.reduce(
    (sum, { holders, rarity }) => sum + Math.max(rarity, holders.length <= ALWAYS_FEW ? least : 0),
    0,
  );
}

/** The pairs that are alike enough, on enough code that few others have. The most alike come first. */
export async function linkAlike(profiles: StudentProfile[], runsEach: number, signal?: AbortSignal): Promise<Link[]> {
  const [links, tried, tally] = [[] as Link[], new Set<number>(), new Float64Array(profiles.length)];
  for (const [place, profile] of profiles.entries()) {
    await yieldToEventLoop(signal);
    for (const otherPlace of candidatesFor(place, profile, tally)) {
      const places: Link['places'] = [Math.min(place, otherPlace), Math.max(place, otherPlace)];
      const key = places[0] * profiles.length + places[1];
      if (tried.has(key)) continue;
      tried.add(key);
      const other = profiles[otherPlace] as StudentProfile;
      const shared = sharedBy(profile, other);
      const similarity = similarityOf(profile, other, shared);
      const evidence = runsEach * weightOf(shared, similarity);
      if (similarity >= LEAST_SIMILARITY && evidence >= LEAST_EVIDENCE) links.push({ places, similarity, evidence });
    }
  }
  return links.sort((left, right) => right.similarity - left.similarity || right.evidence - left.evidence);
}
