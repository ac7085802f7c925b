import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { GradeReport } from '../harness/model/grade.ts';
import type { Report } from '../harness/model/report.ts';
import { packageFile } from '../harness/system/installation.ts';
import { BARE_ENV, CORES, type Figure, folderWith, tiltyard } from './support.ts';

const [STUDENTS, TESTS] = [40, 20];
const MOST_RATIO = 0.75;
const MOST_LOOPING_MS = 60_000;
const SCRIPTS = {
  jest: 'jest',
  'jest with jsdom': 'jest --env=jsdom',
  vitest: 'vitest run --globals',
  'vitest with jsdom': 'vitest run --globals --environment=jsdom',
};

const isVitest = (script: string): boolean => script.startsWith('vitest');

function workOf(script: string, body: string): string {
  return `${isVitest(script) ? 'export const sorted' : 'exports.sorted'} = (values) => {\n  ${body}\n};\n`;
}

function courseFor(script: string): string {
  const tests = Array.from(
    { length: TESTS },
    (_, n) =>
      `  it('sorts list ${n}', () => {\n    expect(sorted([${n + 2}, ${n}, 100])).toEqual([${n}, ${n + 2}, 100]);\n  });`,
  );
  const first = isVitest(script) ? "import { sorted } from './sorted.js';" : "const { sorted } = require('./sorted');";
  const devDependencies = { [script.split(' ')[0] as string]: '*' };
  const folder = folderWith({
    'package.json': JSON.stringify({
      type: isVitest(script) ? 'module' : undefined,
      scripts: { test: script },
      devDependencies,
    }),
    'sorted.js': workOf(script, 'return values;'),
    'sorted.test.js': `${first}\ndescribe('sorted', () => {\n${tests.join('\n')}\n});\n`,
  });
  symlinkSync(packageFile('node_modules'), join(folder, 'node_modules'));
  return folder;
}

/** Each core has a copy of the course, and takes the next student's file into it. */
async function loopOfNpmTest(script: string, works: string[]): Promise<number> {
  const [waiting, lanes, started] = [
    [...works],
    Array.from({ length: CORES }, () => courseFor(script)),
    performance.now(),
  ];
  await Promise.all(
    lanes.map(async (cwd) => {
      for (let work = waiting.pop(); work; work = waiting.pop()) {
        writeFileSync(join(cwd, 'sorted.js'), work);
        await execa('npm', ['test'], { ...BARE_ENV, cwd });
      }
    }),
  );
  return performance.now() - started;
}

async function classFigure(name: string, script: string): Promise<Figure> {
  const works = Array.from({ length: STUDENTS }, (_, n) =>
    workOf(script, `return values.toSorted((a${n}, b) => a${n} - b);`),
  );
  const theirs = await loopOfNpmTest(script, works);
  const students = folderWith(Object.fromEntries(works.map((work, n) => [`s${100 + n}/sorted.js`, work])));
  const { ms, report } = await tiltyard<GradeReport>(['grade', courseFor(script), students]);
  if (report.results.filter(({ score, sandbox }) => score === 100 && sandbox.confined).length !== STUDENTS)
    throw new Error(`Expected ${STUDENTS} students to pass, confined.`);
  return {
    what: `A class of ${STUDENTS} under ${name}, against a loop of npm test`,
    measured: `${(ms / theirs).toFixed(2)} × (${(ms / 1000).toFixed(1)} s against ${(theirs / 1000).toFixed(1)})`,
    target: `at most ${MOST_RATIO} ×`,
    isMet: ms <= MOST_RATIO * theirs,
  };
}

export async function courses(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, script] of Object.entries(SCRIPTS)) figures.push(await classFigure(name, script));
  return figures;
}

export async function looping(): Promise<Figure[]> {
  const script = SCRIPTS['jest with jsdom'];
  const work = folderWith({ 'sorted.js': workOf(script, 'for (;;);') });
  const { ms, report } = await tiltyard<Report>(['run', courseFor(script), work]);
  if (report.results[0]?.cases.filter(({ verdict }) => verdict === 'TLE').length !== TESTS)
    throw new Error(`Expected ${TESTS} tests to run out of time.`);
  return [
    {
      what: `A student who loops in all ${TESTS} tests, under jest with jsdom`,
      measured: `${(ms / 1000).toFixed(1)} s`,
      target: `under ${MOST_LOOPING_MS / 1000} s`,
      isMet: ms < MOST_LOOPING_MS,
    },
  ];
}
