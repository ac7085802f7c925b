import { posix } from 'node:path';
import { type SourceFile, textOf } from '../compile/source.ts';
import { isScript } from '../compile/suite/find-modules.ts';
import { codeFrom, moduleId, type Suite } from '../compile/suite/suite.ts';
import { readSide } from '../judge/suite/read-side.ts';
import type { TestFiles } from '../model/problem.ts';
import { listed } from '../model/text.ts';
import { isPublicFile } from '../problem/test-files.ts';
import type { Guard } from './guard.ts';
import { type Files, NOTHING, type Part, under } from './part.ts';
import { publicSettings } from './public-settings.ts';

const FOLDER = 'tests';
/** An import through a `baseUrl` is known by the teacher's copy of the module. This empty file takes its place. */
const STAND_IN = 'your-module.txt';

/** Not as the end of a longer name. */
const names = (text: string, name: string): boolean =>
  text.split(name).some((before, at, all) => at < all.length - 1 && !/[\w.-]$/.test(before));

/** A provided file may be there for the hidden tests: a script that only they import, or data that no public file names. */
function isPublicProvided({ key }: SourceFile, suite: Suite, reached: Suite['code']): boolean {
  if (Object.hasOwn(reached, key) || isPublicFile(key)) return true;
  if (Object.hasOwn(suite.code, key)) return false;
  if (isScript(key)) return true;
  const name = posix.basename(key);
  const isOnly = suite.provided.filter((each) => posix.basename(each.key) === name).length === 1;
  return Object.values(reached).some(({ file }) => names(textOf(file), isOnly ? name : key));
}

export async function publicTests(
  testFiles: TestFiles,
  suite: Suite,
  guard: Guard,
  withProvided: boolean,
): Promise<Part> {
  const tests = Object.keys(suite.testFiles).filter(isPublicFile);
  if (tests.every((key) => suite.testFiles[key]?.tests.length === 0)) return NOTHING;
  const reached: Suite['code'] = Object.assign({}, ...tests.map((key) => codeFrom(suite, key)));
  const provided = suite.provided.filter((file) => withProvided || isPublicProvided(file, suite, reached));
  const keys = provided.map(({ key }) => key);
  const paths = { ...testFiles.tests, ...testFiles.provided };
  const fix = 'Move what the public tests need into a file of its own, and list that under provided.';
  const copies = [...new Set([...Object.keys(reached), ...keys])].map((key): Files[number] => [
    key,
    guard.read(paths[key] as string, 'which goes with the public tests', fix),
  ]);
  const isAbove = ({ key }: SourceFile): boolean =>
    copies.some(([each]) => `/${each}`.startsWith(posix.join('/', posix.dirname(key), '/')));
  const configs = readSide({ ...testFiles, tests: {}, provided: {} }, []).configs.filter(isAbove);
  const settings = (await Promise.all(configs.map(publicSettings))).filter((each) => each !== undefined);
  const modules = Object.keys(testFiles.others).filter((key) => isScript(key) && suite.modules.includes(moduleId(key)));
  const placed = (all: string[]): Record<string, string> =>
    Object.fromEntries(all.map((key) => [key, `${FOLDER}/${key}`]));
  const others = {
    ...placed(settings.map(([key]) => key)),
    ...Object.fromEntries(modules.map((key) => [key, STAND_IN])),
  };
  const leftOut = suite.provided.flatMap(({ key }) => (keys.includes(key) ? [] : key));
  return {
    settings: { testFiles: { tests: placed(tests), provided: placed(keys), others } },
    files: [...under(FOLDER, [...copies, ...settings]), ...(modules.length > 0 ? ([[STAND_IN, '']] as Files) : [])],
    notes: [
      keys.length > 0 && `Students can read the provided ${listed(keys, 20)}.`,
      leftOut.length > 0 &&
        `Left out, as no public test imports or names them: the provided ${listed(leftOut, 20)}. A solution or test that needs one fails in the kit. To include them, give --with provided.`,
    ].filter((note) => note !== false),
  };
}
