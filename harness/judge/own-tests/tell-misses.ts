// What a student is told of tests that fail on a right solution. Those tests can read that solution, and could put it in any
// text or number that they emit. So all here is our own words, or is quoted from what the student handed in.
import { isAbsolute, relative, sep } from 'node:path';
import { type SourceFile, textOf } from '../../compile/source.ts';
import type { SourceLocation } from '../../model/result.ts';
import { TEST_STEP } from '../../model/test-case.ts';
import { clip } from '../../model/text.ts';
import type { BenchRun, Miss } from './test-bench.ts';

/** Which tests fail is the tests' to choose, so a long list could spell the solution out. */
const MOST_TOLD = 5;
const MOST_TITLES = 3;
const MOST_IN_TITLE = 100;

const WHAT_HAPPENED: Record<Miss['kind'], string> = {
  assertion: 'an assertion fails',
  error: 'it throws an error',
  timeout: 'it takes too long',
  problem: 'its snapshot was not handed in',
  crash: 'it ends the process, or uses too much memory or output',
};

/** As much of a title's start as the file spells out. */
function quoted(title: string, text: string): string {
  let length = Math.min(title.length, MOST_IN_TITLE);
  while (!text.includes(title.slice(0, length))) length--;
  return length === title.length ? title : `${title.slice(0, length)}…`;
}

function locationOf({ failure }: Miss, { session }: BenchRun, file: SourceFile): SourceLocation | undefined {
  const isInFile = (path: string): boolean =>
    isAbsolute(path)
      ? relative(session.root, path).replaceAll(sep, '/') === file.key
      : `/${file.key}`.endsWith(`/${path}`);
  const index = Math.trunc(Number(failure?.frames?.find(({ path }) => isInFile(path))?.line)) - 1;
  const code = textOf(file).split('\n')[index];
  return code === undefined ? undefined : { file: file.path, line: index + 1, code: clip(code.trim(), 160) };
}

function told(miss: Miss, run: BenchRun, files: SourceFile[]): { line: string; location?: SourceLocation } {
  const file = files.find(({ key }) => key === miss.file);
  const location = file && locationOf(miss, run, file);
  const place = file ? `${file.path}${location ? `:${location.line}` : ''}` : 'The tests';
  if (!miss.test) return { line: `${place}: it does not compile or load, or it stops outside any test`, location };
  const titles = file ? miss.test.titles.slice(-MOST_TITLES).map((title) => quoted(String(title), textOf(file))) : [];
  const what = Object.hasOwn(WHAT_HAPPENED, miss.kind) ? WHAT_HAPPENED[miss.kind] : WHAT_HAPPENED.error;
  return { line: `${[place, ...titles].join(TEST_STEP)}: ${what}`, location };
}

export function tellMisses(run: BenchRun, files: SourceFile[]): { details: string; location?: SourceLocation } {
  const all = run.misses.slice(0, MOST_TOLD).map((miss) => told(miss, run, files));
  const more = run.misses.length > MOST_TOLD ? ['More fail than are listed here.'] : [];
  return { details: [...all.map(({ line }) => line), ...more].join('\n'), location: all[0]?.location };
}
