import { similarityRulesOf } from '../compile/languages/file-facts.ts';
import { codeOf, type Source, type SourceFile } from '../compile/source.ts';
import type { SimilarPair } from '../model/similarity.ts';
import { byName } from '../model/text.ts';
import { type Fingerprinted, indexClass, type StudentProfile } from './class-index.ts';
import { type Fingerprint, readFingerprints, runsPerFingerprint, winnowingWindowFor } from './fingerprints.ts';
import { linksToReport } from './links-to-report.ts';
import { matchesBetween } from './matches.ts';
import { linkAlike, sharedBy } from './pairing.ts';
import { isAllCommon, notesAbout } from './uncompared.ts';

export interface Similarities {
  /** The most alike first. */
  pairs: SimilarPair[];
  /** What was left out of the comparison, or of the list. */
  notes: string[];
}

interface StudentCode {
  id: string;
  code: SourceFile[];
  family: string;
}

/** Keeps only the hashes, since a class's fingerprints with their lines would take many times the memory. */
async function hashAll(
  works: StudentCode[],
  starter: SourceFile[],
  window: number,
  signal?: AbortSignal,
): Promise<(StudentCode & Fingerprinted & { isPartial: boolean })[]> {
  const given = new Set<number>();
  // Every run of the starter, since what winnowing keeps of it depends on the code that a student puts around it.
  for (const file of starter)
    for (const { hash } of (await readFingerprints([file], 1, signal)).fingerprints) given.add(hash);
  const hashed = [];
  for (const work of works) {
    const { fingerprints, isPartial } = await readFingerprints(work.code, window, signal);
    const own = new Set(fingerprints.map(({ hash }) => hash).filter((hash) => !given.has(hash)));
    hashed.push({ ...work, isPartial, hashes: Int32Array.from(own) });
  }
  return hashed;
}

/** Compares the submissions to one problem, which `sources` has by student id. Throws once `signal` is aborted. */
export async function findSimilar(
  problem: string,
  sources: Map<string, Source>,
  starter: SourceFile[],
  signal?: AbortSignal,
  labelOf = (id: string): string => id,
): Promise<Similarities> {
  signal?.throwIfAborted();
  if (sources.size < 2) return { pairs: [], notes: [] };
  const [works, unparsed]: [StudentCode[], string[]] = [[], []];
  for (const [id, source] of [...sources].sort(([left], [right]) => byName(left, right))) {
    const code = codeOf(source);
    const family = code.map(({ key }) => similarityRulesOf(key)?.family).find(Boolean);
    if (family) works.push({ id, code, family });
    else unparsed.push(labelOf(id));
  }
  const window = winnowingWindowFor(works.map(({ code }) => code));
  const runsEach = runsPerFingerprint(window);
  const hashed = await hashAll(works, starter, window, signal);
  const profiles = await indexClass(hashed, signal);
  const links = await linkAlike(profiles, runsEach, signal);

  const idOf = (place: number): string => (works[place] as StudentCode).id;
  const readAgain = async (place: number): Promise<Fingerprint[]> =>
    (await readFingerprints((works[place] as StudentCode).code, window, signal)).fingerprints;
  const pairs: SimilarPair[] = [];
  for (const { places, similarity, group } of linksToReport(links)) {
    const [left, right] = places;
    const counted = new Set(
      sharedBy(profiles[left] as StudentProfile, profiles[right] as StudentProfile).map(({ hash }) => hash),
    );
    pairs.push({
      students: [idOf(left), idOf(right)],
      problem,
      // Rounded down, so that 1 means no difference.
      similarity: Math.floor(100 * similarity) / 100,
      matches: matchesBetween(await readAgain(left), await readAgain(right), counted),
      ...(group && { group: group.map(idOf) }),
    });
  }
  const partial = hashed.flatMap(({ id, isPartial }) => (isPartial ? labelOf(id) : []));
  const allCommon = profiles.flatMap((profile, place) => (isAllCommon(profile, runsEach) ? labelOf(idOf(place)) : []));
  return { pairs, notes: notesAbout({ unparsed, partial, allCommon, links, listedCount: pairs.length }) };
}
