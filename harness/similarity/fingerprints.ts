import { type SourceFile, textOf } from '../compile/source.ts';
import { byName } from '../model/text.ts';
import { grammarOf } from './grammars.ts';
import { tokensOf } from './tokens.ts';

/** How many tokens in a row must agree to count as a match. */
const RUN = 16;
/** Of this many neighbouring runs, at least one is kept. */
export const WINDOW = 4;
/** About 5,000 lines. It bounds the time and the memory that one submission can take. */
export const MOST_KIB = 200;

/** The hashes of a file's runs of tokens, in order, and the lines of each. Typed arrays keep a large class small. */
export interface FilePrints {
  file: string;
  hashes: Int32Array;
  firstLines: Uint32Array;
  lastLines: Uint32Array;
}

export interface Fingerprints {
  files: FilePrints[];
  /** Some of the code was too long or too broken to read. */
  isPartial: boolean;
}

export async function fingerprintsOf(code: SourceFile[], window: number, signal?: AbortSignal): Promise<Fingerprints> {
  const { WinnowFilter } = await import('@dodona/dolos-core');
  const files: FilePrints[] = [];
  let [room, isPartial] = [MOST_KIB * 1024, false];
  for (const file of code.toSorted(
    (left, right) => left.raw.length - right.raw.length || byName(left.key, right.key),
  )) {
    const grammar = grammarOf(file.key);
    if (!grammar) continue;
    const text = textOf(file);
    const { kinds, lines, isWhole } = await tokensOf(text.slice(0, Math.max(room, 0)), grammar, signal);
    room -= text.length;
    isPartial ||= !isWhole || room < 0;
    const prints = new WinnowFilter(RUN, window).fingerprints(kinds);
    files.push({
      file: file.key,
      hashes: Int32Array.from(prints, ({ hash }) => hash),
      firstLines: Uint32Array.from(prints, ({ start }) => lines[start] ?? 0),
      lastLines: Uint32Array.from(prints, ({ stop }) => lines[stop] ?? 0),
    });
  }
  return { files, isPartial };
}

/** Each once, in ascending order. */
export function distinctHashes({ files }: Fingerprints): Int32Array {
  return Int32Array.from(new Set(files.flatMap(({ hashes }) => [...hashes]))).sort();
}
