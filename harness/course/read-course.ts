// Reads a problem's folder into a course: whose each file is, which are public, and what runs them.

import { basename, relative, resolve, sep } from 'node:path';
import { type SourceFile, sourceFile, textOf } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import type { TestFiles } from '../model/kind.ts';
import { MIB } from '../model/limits.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { type ProblemDefinition, starterOf, type TestsProblem } from '../model/problem.ts';
import { isSettings } from '../problem/course-files.ts';
import { requireOwnFiles } from '../problem/links.ts';
import { mayBeTest, publicnessIn } from '../problem/test-files.ts';
import { listUnder } from '../project/listing.ts';
import { MAX_DATA_MIB, MAX_FILES } from '../project/project.ts';
import { digestOf, isFolder, isInside, readBytes, sha256, shownPath, statOf } from '../system/files.ts';
import { chooseRunner, dependenciesIn, manifestAmong } from './choose-runner.ts';
import type { Reading } from './dialects/dialect.ts';
import { isPackageMarker } from './dialects/table.ts';
import { type ImportGraph, readingsOf } from './imports.ts';
import { isSource, isTeachersPlace, shareOut } from './ownership.ts';
import type { Evidence } from './runners/runner.ts';
import { runnerFor } from './runners/table.ts';
import type { Course, TeacherFile } from './suite.ts';
import { Visibility } from './visibility.ts';

const MOST_MIB = 4 * MAX_DATA_MIB;

export interface ReadCourse {
  course: Course;
  /** The teacher's own copies of what students write. */
  ownCopies: SourceFile[];
  /** As it lies in its own folder. */
  starter?: SourceFile[];
  graph: ImportGraph;
  notices: string[];
}

function reader(problem: ProblemDefinition, texts: TestFiles['texts'] = {}): (key: string, path: string) => SourceFile {
  const homes = [problem.folder, problem.casesFolder];
  let [bytes, count] = [0, 0];
  return (key, path) => {
    // A link in a folder must not bring the user's own files to a submission.
    if (homes.some((home) => isInside(home, path))) requireOwnFiles(problem, [path]);
    const content = (Object.hasOwn(texts, key) ? texts[key] : undefined) ?? readBytes(path, MAX_DATA_MIB);
    bytes += content.length;
    if (bytes <= MOST_MIB * MIB && ++count <= MAX_FILES) return sourceFile(key, content, shownPath(path));
    throw new InputError(
      'too-large',
      phrase`With ${thePath(path)}, the course has over ${MAX_FILES} files or ${MOST_MIB} MiB of code and data.`,
      "Name one exercise's folder, or move out what the tests do not need.",
    );
  };
}

/** A lone file keeps only its name. */
function readStarter(path: string, read: ReturnType<typeof reader>): SourceFile[] {
  if (!statOf(path))
    throw new InputError(
      'not-found',
      phrase`The starter code ${thePath(path)} does not exist.`,
      'Name the file or folder that students were given.',
    );
  if (!isFolder(path)) return [read(basename(path), path)];
  return listUnder(path).files.map((file) => read(relative(path, file).replaceAll(sep, '/'), file));
}

/** As if each file that declares tests imported the scripts that its runner loads for it. */
function withLoaded(readings: Map<string, Reading | undefined>, keys: string[]): Map<string, Reading | undefined> {
  const uses = keys.filter((key) => !mayBeTest(key)).map((key) => ({ name: key, paths: [key], isLocal: true }));
  return new Map(
    Array.from(readings, ([key, reading]) => [
      key,
      reading?.declaresTests && mayBeTest(key) ? { ...reading, imports: [...reading.imports, ...uses] } : reading,
    ]),
  );
}

export async function readCourse(
  problem: TestsProblem,
  { tests, provided, others, trail, emptyFolders = [], answers, texts }: TestFiles,
): Promise<ReadCourse> {
  const [paths, read] = [new Map(Object.entries({ ...others, ...provided, ...tests })), reader(problem, texts)];
  const code = [...paths].flatMap(([key, path]) => (isSource(key) || isSettings(key) ? read(key, path) : []));
  const readings = await readingsOf(code);
  const dependencies = dependenciesIn(manifestAmong(code));
  const evidence: Evidence = {
    files: code,
    dependencies,
    tests: new Map([...readings].filter(([key]) => mayBeTest(key))),
  };
  const { notices, ...chosen } = chooseRunner(problem, evidence);
  const runner = runnerFor(chosen.runner);
  const claimed = runner.owns?.(evidence) ?? [];
  const loaded = withLoaded(readings, runner.loads?.(evidence) ?? []);
  const { teachers, graph } = shareOut(problem, [...paths.keys()], loaded, claimed);
  const byKey = new Map(code.map((file) => [file.key, file]));
  const fileAt = (key: string): SourceFile => byKey.get(key) ?? read(key, paths.get(key) as string);
  const ownCopies = [...paths.keys()].filter((key) => !teachers.has(key)).map(fileAt);
  const starterPath = starterOf(problem);
  const starter = starterPath === undefined ? undefined : readStarter(starterPath, reader(problem));
  const takesScripts = runner.takesScripts && ![...evidence.tests.values()].some((reading) => reading?.declaresTests);
  const isProvided = (key: string): boolean => Object.hasOwn(provided, key);
  // A runner's settings may find tests under any name.
  const declaresTests = (key: string): boolean =>
    Boolean(readings.get(key)?.declaresTests && (readings.get(key)?.usesRunner || isProvided(key))) && !isSettings(key);
  const isTest = (key: string): boolean =>
    (declaresTests(key) && !graph.isImported(key) && !claimed.includes(key)) ||
    (isSource(key) && runner.names?.(key)) ||
    (mayBeTest(key) && (!graph.isHelper(key) || (takesScripts === true && !graph.isImported(key))));
  const decoyOf = (key: string): string | undefined => {
    const usual = readings.get(key)?.decoy?.(decoyMark);
    return runner.decoy ? runner.decoy(fileAt(key), decoyMark, usual) : usual;
  };
  const visibility = new Visibility({
    graph,
    teachers: [...teachers],
    code: byKey,
    students: [...ownCopies, ...(starter ?? []).filter(({ key }) => !isTeachersPlace(key))],
    isTest,
    isProvided,
    isDeclaredPublic: publicnessIn(problem),
    isForRunner: (key) => claimed.includes(key) || readings.get(key)?.usesRunner === true,
  });
  const { needed = [], unneeded = [] } = Object.fromEntries(
    groupBy(teachers, (key) =>
      claimed.includes(key) || runner.names?.(key) || visibility.isNeeded(key) ? 'needed' : 'unneeded',
    ),
  );
  const decoyMark = digestOf(code.map(({ raw }) => raw)).slice(0, 8);
  const files = needed.map(
    (key): TeacherFile => ({
      ...fileAt(key),
      isPublic: visibility.isPublic(key),
      isDisputable:
        !problem.kind.submitted &&
        !isProvided(key) &&
        !isSource(key) &&
        !isTeachersPlace(key) &&
        visibility.isNamedByTests(key),
      isTest: isTest(key),
      isImported: graph.isImported(key),
      uses: graph.modulesOf(key),
      decoy: isTest(key) && !graph.isImported(key) ? decoyOf(key) : undefined,
    }),
  );
  const course: Course = {
    ...chosen,
    home: problem.folder,
    trail: trail ?? [basename(problem.folder)],
    files: [
      ...files,
      ...(runner.supply?.(evidence) ?? []).map((file) => ({ ...file, isPublic: true, isSupplied: true })),
    ],
    emptyFolders: [...emptyFolders, ...visibility.foldersInSettings()],
    withheld: unneeded.filter(isSource),
    answers,
    // An empty one only marks a package, and gives nothing away.
    starter: ownCopies.filter((file) => isPackageMarker(file.key) && textOf(file).trim() === ''),
    modules: graph.modules,
    ownCopies: Object.fromEntries(ownCopies.map(({ key, raw }) => [key, sha256(raw)])),
    submitted: problem.kind.submitted,
    dependencies,
    classpath: problem.kind.classpath.map((path) => resolve(problem.folder, path)),
    runsSkipped: problem.kind.runSkipped,
    decoyMark,
  };
  return { course, ownCopies, starter, graph, notices };
}
