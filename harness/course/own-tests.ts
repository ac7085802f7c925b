// Which of a submission's files are its tests for a course, and where they lie in it.
import { posix } from 'node:path';
import { MAX_FILE_MIB, type Source, type SourceFile, sourceFile, textOf } from '../compile/source.ts';
import { listed } from '../model/text.ts';
import { isSettings } from '../problem/course-files.ts';
import { mayBeTest } from '../problem/test-files.ts';
import type { Project } from '../project/project.ts';
import { TooLarge } from '../project/source-of.ts';
import { sha256 } from '../system/files.ts';
import type { Reading } from './dialects/dialect.ts';
import { dialectOf, isPackageMarker } from './dialects/table.ts';
import { ImportGraph, readingsOf } from './imports.ts';
import { isSource, isTeachersPlace } from './ownership.ts';
import { Placer } from './place.ts';
import { type Found, withoutAnswers } from './submission.ts';
import { isScript, moduleId, type Suite, type Versions } from './suite.ts';

const MOST_LAYOUTS = 12;
const NOT_A_STUDENTS = /^\.\.\/|(^|\/)(node_modules|\.tiltyard)\//;

/** Git and editors change the ends of lines and the spacing by themselves. */
export const fingerprintOf = (file: SourceFile): string => sha256(textOf(file).replace(/\s+/g, ''));

const paths = (files: SourceFile[]): string => listed(files.map(({ path }) => path));

function isTest(key: string, reading: Reading | undefined, graph: ImportGraph): boolean {
  if (!reading || isSettings(key)) return false;
  const { declaresTests, usesRunner, asserts } = reading;
  if (!mayBeTest(key)) return declaresTests === true && usesRunner;
  // A script may declare its tests under other names than the usual, and only the runner can say.
  return declaresTests !== false || (isScript(key) && (usesRunner || asserts) && !graph.isImported(key));
}

/** One way to put a submission's files in the course. */
interface Layout {
  files: SourceFile[];
  readings: Map<string, Reading | undefined>;
  graph: ImportGraph;
  tests: SourceFile[];
  /** Those of the tests that import the solution. */
  aimed: SourceFile[];
}

async function layoutOf(suite: Suite, right: SourceFile[], placed: SourceFile[]): Promise<Layout> {
  const solution = new Set(right.map(({ key }) => moduleId(key)));
  const teachers = suite.files.filter(({ key }) => !Object.hasOwn(suite.tests, key));
  const fixed = new Set(teachers.filter(({ key }) => !isTeachersPlace(key)).map(({ key }) => moduleId(key)));
  const files = placed.filter(
    ({ key }) => !NOT_A_STUDENTS.test(key) && !solution.has(moduleId(key)) && !fixed.has(moduleId(key)),
  );
  const isOwn = ({ key }: SourceFile): boolean => files.some((file) => file.key === key);
  // The course's settings say where an import leads.
  const importers = [
    ...files.filter(({ key }) => dialectOf(key)),
    ...teachers.filter((file) => !isOwn(file) || !dialectOf(file.key)),
  ];
  const readings = await readingsOf(importers);
  const keys = importers.map(({ key }) => key);
  const graph = new ImportGraph(readings, keys, [...right.map(({ key }) => key), ...keys]);
  const tests = files.filter(({ key }) => isTest(key, readings.get(key), graph));
  const aimed = tests.filter(({ key }) => graph.modulesOf(key).some((id) => solution.has(id)));
  return { files, readings, graph, tests, aimed };
}

/** Where the solution's files put them. Failing that, a folder of its tests may be one of the course's. */
async function bestLayout(suite: Suite, right: SourceFile[], project: Project): Promise<Layout> {
  const placer = new Placer(suite, project, (key) => !isTeachersPlace(key));
  const { placed } = placer.place();
  // Wherever its own solution lies, no test may run on that.
  const own = new Set([...placed].flatMap(([key, file]) => (placer.isWanted(key) ? file : [])));
  const rest = [...placed].flatMap(([key, file]) => (own.has(file) ? [] : { ...file, key }));
  const foldersOf = (keys: string[]): string[] => [...new Set(keys.map((key) => posix.dirname(key)))];
  const homes = foldersOf(Object.keys(suite.tests));
  const rankOf = ({ tests, aimed, graph }: Layout): number[] => [
    aimed.length,
    graph.reach(tests.map(({ key }) => key)).size,
    tests.filter(({ key }) => homes.includes(posix.dirname(key))).length,
  ];
  let best = await layoutOf(suite, right, rest);
  if (best.aimed.length > 0 && best.aimed.every(({ key }) => homes.includes(posix.dirname(key)))) return best;
  const theirs = foldersOf(rest.map(({ key }) => key).filter((key) => mayBeTest(key) && !isPackageMarker(key)));
  const places = [...new Set([...homes, ...foldersOf(right.map(({ key }) => key))])];
  const shifts = theirs.flatMap((from) => places.map((to) => ({ from, to })));
  for (const { from, to } of shifts.slice(0, MOST_LAYOUTS)) {
    const moved = rest.map((file) => ({
      ...file,
      key: posix.join(to, posix.relative(`/_/_/${from}`, `/_/_/${file.key}`)),
    }));
    const layout = await layoutOf(suite, right, moved);
    const before = rankOf(best);
    const [gain = 0] = rankOf(layout).flatMap((rank, at) => rank - (before[at] as number) || []);
    if (gain > 0) best = layout;
  }
  return best;
}

/** The tests, with no role, and then what they need. */
function filesFor(tests: SourceFile[], { files, readings, graph }: Layout): SourceFile[] {
  const isFixture = ({ key }: SourceFile): boolean =>
    isSettings(key) ? readings.get(key)?.usesRunner === true : isTeachersPlace(key) && !mayBeTest(key);
  const reached = graph.reach([...tests, ...files.filter(isFixture)].map(({ key }) => key));
  const isNeeded = ({ key }: SourceFile): boolean =>
    reached.has(key) || isPackageMarker(key) || (!isSource(key) && !isSettings(key));
  const others = files.filter((file) => !tests.includes(file) && isNeeded(file) && !file.isTooLarge);
  return [
    ...tests.map(({ key, path, raw }) => ({ key, path, raw })),
    ...others.map(({ key, path, raw }): SourceFile => ({ key, path, raw, role: isSource(key) ? 'reached' : 'given' })),
  ];
}

/** Nothing is earned, unless there are tests where they cannot be taken from, such as inside the solution. */
async function withoutTests(name: string, own: SourceFile[], notes: string[]): Promise<Found> {
  const readings = await readingsOf(own.filter(({ key }) => dialectOf(key)));
  const misplaced = own.filter(({ key }) => readings.get(key)?.declaresTests === true);
  if (misplaced.length > 0)
    return {
      candidates: [],
      notes: [
        ...notes,
        `There are tests in ${paths(misplaced)}, but in no file of tests. Name and place them as the course's own tests are, or give a score in the adjustments.`,
      ],
    };
  const files: Source['files'] = [{ ...sourceFile('no tests', ''), role: 'spare' }];
  return { source: { name, files, notes: notes.length > 0 ? notes : ["No tests of the student's own were found."] } };
}

/** With no tests of its own, the source is one spare, empty file. */
export async function placeOwnTests(
  suite: Suite,
  { right, given, isGivenPresumed }: Omit<Versions, 'faulty'>,
  handedIn: Project,
): Promise<Found> {
  const project = withoutAnswers(handedIn, suite);
  const tooLarge = project.files.find(({ key, isTooLarge }) => isTooLarge && mayBeTest(key));
  if (tooLarge)
    throw new TooLarge('too-large', `${tooLarge.path} is larger than ${MAX_FILE_MIB} MiB.`, 'Make it smaller.');
  const layout = await bestLayout(suite, right, project);
  const { graph, aimed } = layout;
  const copies = layout.tests.filter((file) => given.includes(fingerprintOf(file)));
  const written = layout.tests.filter((file) => !copies.includes(file));
  // Some tests import nothing, and start the solution as a program.
  const isForOtherCode = (file: SourceFile): boolean =>
    !aimed.includes(file) &&
    (graph.modulesOf(file.key).length > 0 ||
      [...graph.reach([file.key])].some((key) => key !== file.key && !isTeachersPlace(key)));
  const foreign = written.filter(isForOtherCode);
  const tests = written.filter((file) => !foreign.includes(file));
  const notes = [
    ...(copies.length > 0 && isGivenPresumed
      ? [`Left out, as unchanged copies of the teacher's: ${paths(copies)}.`]
      : []),
    ...(foreign.length > 0
      ? [`Left out, as tests of other code than ${listed(suite.modules)}: ${paths(foreign)}.`]
      : []),
  ];
  if (aimed.length === 0 && tests.length === 0 && foreign.length > 0) return { candidates: [], notes };
  if (tests.length > 0)
    return { source: { name: project.name, files: filesFor(tests, layout) as Source['files'], notes } };
  const own = project.files.filter((file) => !given.includes(fingerprintOf(file)) && !isSettings(file.key));
  return withoutTests(project.name, own, notes);
}
