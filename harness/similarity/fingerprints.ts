import { similarityRulesOf } from '../compile/languages/file-facts.ts';
import { type SourceFile, textOf } from '../compile/source.ts';
import { byName } from '../model/text.ts';

/** How many tokens in a row must agree to count as a match: a line or two. */
const RUN = 12;
/** Some 5,000 lines. It bounds the time and the memory that one submission can take. */
const MOST_CHARACTERS = 200_000;
/** So few tokens at the edge of a line agree by chance. */
const STRAY_TOKENS = 3;
const CHARACTERS_PER_WINDOW = 1_000_000;
const WIDEST_WINDOW = 16;

/** The hash of one run of tokens, and where the run lies. */
export interface Fingerprint {
  hash: number;
  file: string;
  firstLine: number;
  lastLine: number;
}

export interface CodeFingerprints {
  /** In the order of the code. */
  fingerprints: Fingerprint[];
  /** Some of the code was too long or too broken to read. */
  isPartial: boolean;
}

/** Winnowing keeps at least one of this many neighbouring runs. A small class keeps all, and a large one stays small. */
export function winnowingWindowFor(submissions: SourceFile[][]): number {
  const sizeOf = (code: SourceFile[]): number => code.reduce((sum, { raw }) => sum + raw.length, 0);
  const total = submissions.reduce((sum, code) => sum + Math.min(sizeOf(code), MOST_CHARACTERS), 0);
  return Math.min(1 + Math.floor(total / CHARACTERS_PER_WINDOW), WIDEST_WINDOW);
}

/** How many runs one that was kept stands for, on average. */
export const runsPerFingerprint = (window: number): number => (window + 1) / 2;

/** The line on which a run starts or stops, passing over one that it barely touches. */
function lineOfEnd(lines: number[], end: number, inward: 1 | -1): number {
  const isMidLine = lines[end - inward] === lines[end];
  return lines[isMidLine ? end + inward * STRAY_TOKENS : end] as number;
}

export async function readFingerprints(
  code: SourceFile[],
  window: number,
  signal?: AbortSignal,
): Promise<CodeFingerprints> {
  const { WinnowFilter } = await import('@dodona/dolos-core');
  const fingerprints: Fingerprint[] = [];
  let [room, isPartial] = [MOST_CHARACTERS, false];
  // So that a bundled library is what gets cut, and not the student's own files.
  const smallestFirst = code.toSorted(
    (left, right) => left.raw.length - right.raw.length || byName(left.key, right.key),
  );
  for (const file of smallestFirst) {
    const rules = similarityRulesOf(file.key);
    if (!rules) continue;
    const text = textOf(file);
    const { kinds, lines, isWhole } = await rules.tokensOf(text.slice(0, room), file.key, signal);
    for (const { hash, start, stop } of new WinnowFilter(RUN, window).fingerprints(kinds)) {
      fingerprints.push({
        hash,
        file: file.path,
        firstLine: lineOfEnd(lines, start, 1),
        lastLine: lineOfEnd(lines, stop, -1),
      });
    }
    room -= text.length;
    isPartial ||= !isWhole || room < 0;
    if (room < 0) break;
  }
  return { fingerprints, isPartial };
}
