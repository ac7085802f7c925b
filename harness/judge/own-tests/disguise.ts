// Tests run beside the code that they test, and can read it. So no run shows a version's own text: each gets a copy that
// behaves the same, is padded at random before every statement, and holds the lines of all the other versions as dead text.
// A test that goes by what the text has or lacks then finds the same in all, and one that goes by the whole fails on a right one.
import { seededChoices } from '../../authoring/choices.ts';
import { Random } from '../../authoring/random.ts';
import { type SourceFile, sourceFile, textOf } from '../../compile/source.ts';
import { dialectOf } from '../../course/dialects/table.ts';
import type { Versions } from '../../course/suite.ts';
import { digestOf } from '../../system/files.ts';

/** Of dead text in one block. A function's text can be read apart from its file's. */
const MOST_IN_BLOCK = 4000;
const MOST_REPEATS = 3;

/** The lines of a file that some versions have, and others lack. */
function tellingLines(key: string, versions: SourceFile[][]): string[] {
  const linesOf = (file: SourceFile): string[] =>
    textOf(file)
      .split(/[\r\n\u2028\u2029]/)
      .map((line) => line.trimEnd());
  const all = versions.map((files) => new Set(files.filter((file) => file.key === key).flatMap(linesOf)));
  const lines = new Set(all.flatMap((own) => [...own]));
  return [...lines].filter((line) => all.some((own) => !own.has(line))).sort();
}

async function disguisedFile(file: SourceFile, telling: string[], random: Random): Promise<SourceFile> {
  const padding = dialectOf(file.key)?.padding;
  if (!padding) return file;
  const noise = (): string => digestOf(random.int(0, 2 ** 30)).slice(0, random.int(4, 24));
  // Neither their order nor their number may say which are the version's own.
  const jumbled = (lines: string[]): string[] =>
    random.shuffle(lines.flatMap((line) => Array.from({ length: random.int(1, MOST_REPEATS) }, () => line)));
  let length = 0;
  const inBlocks = telling.filter((line) => {
    length += line.length;
    return length <= MOST_IN_BLOCK;
  });
  const text = textOf(file);
  // A compiler may drop comments, and a literal escapes quotes and line ends, so a block has the lines both ways.
  const literalOf = (lines: string[]): string =>
    `${JSON.stringify([noise(), ...jumbled(lines)].join(' '))} ${padding.deadLines(jumbled(['', noise(), ...lines]))}`;
  const edits = (await padding.gapsIn(text, file.key))
    .flatMap(({ isFirst, fill }) => fill(literalOf(isFirst ? inBlocks : [])))
    .sort((left, right) => left.from - right.from);
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.to ?? 0, edit.from) + edit.text);
  const ending = padding.deadLines(jumbled(['', noise(), ...telling]));
  return sourceFile(file.key, `${pieces.join('')}${text.slice(edits.at(-1)?.to ?? 0)}\n${ending}\n`);
}

/** The same seed gives the same chances, so that grading again gives the same mark. */
export function randomFor(seed: unknown): Random {
  return new Random(seededChoices(Number.parseInt(digestOf(seed).slice(0, 12), 16)));
}

/** `version` is one of `versions`. */
export async function disguised(
  version: SourceFile[],
  { right, faulty }: Pick<Versions, 'right' | 'faulty'>,
  seed: unknown,
): Promise<SourceFile[]> {
  const random = randomFor(seed);
  const files: SourceFile[] = [];
  for (const file of version) files.push(await disguisedFile(file, tellingLines(file.key, [right, ...faulty]), random));
  return files;
}
