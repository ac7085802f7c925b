import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { type Source, type SourceFile, sourceFile } from '../harness/compile/source.ts';
import { indexClass, type StudentProfile } from '../harness/similarity/class-index.ts';
import { findSimilar } from '../harness/similarity/find-similar.ts';
import { readFingerprints } from '../harness/similarity/fingerprints.ts';
import { similarityOf } from '../harness/similarity/pairing.ts';
import { readStarter } from '../harness/similarity/starter.ts';
import { isFolder, namesIn } from '../harness/system/files.ts';
import { packageFile } from '../harness/system/installation.ts';
import { madeUpFunctions } from './made-up-code.ts';
import { type Figure, folderWith, KNIGHT_SOLUTION, seconds, sideBySide, tiltyard } from './support.ts';

const COPY_EVERY = 50;
const SAMPLE = 30;

/** 104 lines each: a solution that all share, and six functions. One in fifty has the student before's, disguised. */
function classOf(size: number): [string, string][] {
  const solution = readFileSync(KNIGHT_SOLUTION, 'utf8');
  return Array.from({ length: size }, (_, id) => {
    const isCopy = id % COPY_EVERY === 1;
    return [`student-${id}.ts`, solution + madeUpFunctions(isCopy ? id - 1 : id, 6, 'ts', isCopy).join('')];
  });
}

function sourcesOf(size: number): Map<string, Source> {
  return new Map(classOf(size).map(([name, text]) => [name, { name, files: [sourceFile(name, text)] }]));
}

/** From the difference between two classes, so that the time to start is not multiplied. */
async function msToJudge(size: number): Promise<number> {
  const msFor = async (count: number): Promise<number> =>
    (await tiltyard(['grade', 'knight-moves', folderWith(Object.fromEntries(classOf(count))), '--no-cache'])).ms;
  const base = await msFor(4);
  return (((await msFor(4 + SAMPLE)) - base) / SAMPLE) * size;
}

async function speed(): Promise<Figure[]> {
  const [hundred, thousand] = [sourcesOf(100), sourcesOf(1000)];
  const timed = (sources: Map<string, Source>) => async (): Promise<number> => {
    const start = performance.now();
    await findSimilar('knight-moves', sources, []);
    return performance.now() - start;
  };
  const { pairs } = await findSimilar('knight-moves', thousand, []);
  const { small, big } = await sideBySide(3, { small: timed(hundred), big: timed(thousand) });
  const judging = await msToJudge(1000);
  const found = pairs.filter(({ students }) => {
    const [first = 0, second] = students.map((name) => Number.parseInt(name.slice('student-'.length), 10));
    return first % COPY_EVERY === 0 && second === first + 1;
  }).length;
  return [
    {
      what: `Comparing 1,000 submissions of 100 lines, against judging them (estimated from ${SAMPLE})`,
      measured: `${((100 * big) / judging).toFixed(1)}% (${seconds(big)} against ${seconds(judging)})`,
      target: 'under 10%',
      isMet: big < judging / 10,
    },
    {
      what: 'Comparing 1,000 submissions against 100',
      measured: `${(big / small).toFixed(1)} × (${seconds(big)} against ${seconds(small)})`,
      target: 'under 15 ×',
      isMet: big < 15 * small,
    },
    {
      what: 'Disguised copies among those 1,000',
      measured: `${found} of ${1000 / COPY_EVERY} listed, and ${pairs.length - found} other pairs`,
      target: 'all, and no others',
      isMet: found === 1000 / COPY_EVERY && pairs.length === found,
    },
  ];
}

/** One file of JavaScript on one line, with new names, no types, no comments, and a function that nothing calls. */
function disguised(path: string): SourceFile[] {
  const { outputFiles } = buildSync({
    entryPoints: [isFolder(path) ? join(path, 'main.ts') : path],
    ...{ bundle: true, platform: 'node', format: 'esm', write: false },
    ...{ minifyIdentifiers: true, minifyWhitespace: true },
  } as const);
  return [sourceFile('copy.js', `${outputFiles[0]?.text}${madeUpFunctions(0, 1, 'js', true)}`)];
}

async function profilesOf(programs: SourceFile[][]): Promise<StudentProfile[]> {
  const readings = await Promise.all(programs.map((code) => readFingerprints(code, 1)));
  const hashSets = readings.map(({ fingerprints }) => new Set(fingerprints.map(({ hash }) => hash)));
  return indexClass(hashSets.map((hashes) => ({ family: '', hashes: Int32Array.from(hashes) })));
}

/** Each shipped solution that Node runs is copied in turn, in a class with the others. */
async function ranking(): Promise<Figure> {
  const [copies, others]: [number[], number[]] = [[], []];
  for (const problem of ['knight-moves', 'camelot']) {
    const folder = packageFile('solutions', problem, 'accepted');
    const paths = namesIn(folder).flatMap((name) => (/\.(py|cpp|c|java)$/.test(name) ? [] : join(folder, name)));
    for (const [place, path] of paths.entries()) {
      const [copy, ...originals] = await profilesOf([disguised(path), ...paths.map(readStarter)]);
      const original = originals[place] as StudentProfile;
      copies.push(similarityOf(copy as StudentProfile, original));
      others.push(...originals.slice(0, place).map((other) => similarityOf(other, original)));
    }
  }
  const range = (values: number[]): string =>
    `${Math.round(100 * Math.min(...values))}% to ${Math.round(100 * Math.max(...values))}%`;
  return {
    what: 'Disguised copies of the shipped solutions, against different solutions to one problem',
    measured: `${copies.length} copies ${range(copies)} alike, ${others.length} other pairs ${range(others)}`,
    target: 'every copy above every other pair',
    isMet: Math.min(...copies) > Math.max(...others),
  };
}

export async function similarity(): Promise<Figure[]> {
  return [...(await speed()), await ranking()];
}
