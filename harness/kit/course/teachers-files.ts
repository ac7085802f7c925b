// Which of the teacher's own files go into a kit.

import { basename, join, posix } from 'node:path';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { isTeachersPlace } from '../../course/ownership.ts';
import type { Suite, TeacherFile } from '../../course/suite.ts';
import { Mentions, snapshotOwner } from '../../course/visibility.ts';
import type { Prepared } from '../../judge/rules.ts';
import type { TestFiles } from '../../model/kind.ts';
import { testFilesOf } from '../../model/kind.ts';
import { isSettings } from '../../problem/course-files.ts';
import { requireOwnFiles } from '../../problem/links.ts';
import { allNamesIn, filesAt, isFile, isInside } from '../../system/files.ts';
import { isEnvTemplate } from '../leftovers.ts';
import { pathsIn } from '../part.ts';
import type { Handouts } from '../starter.ts';
import { isCredentialFile, isLockFile } from './credentials.ts';
import { neededBy } from './needs.ts';
import { publicPages } from './pages.ts';

const README = /^readme(\.(md|markdown|txt|rst|adoc))?$/i;
const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;
const LIBRARY = /^lib\/.*\.jar$/;

/** Such as a conftest.py among hidden tests. */
function isForHiddenTests(key: string, { tests, publicFiles }: Suite): boolean {
  const isUnder = (test: string): boolean => test.startsWith(`${posix.dirname(key)}/`);
  return Object.keys(tests).some(isUnder) && !publicFiles.some(isUnder);
}

/** What the public tests run with. `starter` may lead to more, such as a class of the teacher's. */
export async function filesToRun(
  { kind }: Prepared,
  suite: Suite,
  starter: SourceFile[],
  { withProvided, isDeclared }: { withProvided: boolean; isDeclared(key: string): boolean },
): Promise<TeacherFile[]> {
  const isProvided = (key: string): boolean => Object.hasOwn(testFilesOf(kind)?.provided ?? {}, key);
  const isAskedFor = ({ key, isTest }: TeacherFile): boolean =>
    !isTest && (isDeclared(key) || (withProvided && isProvided(key) && !snapshotOwner(key) && !isCredentialFile(key)));
  const open = suite.files.filter(
    (file) => !isLockFile(file.key) && (isAskedFor(file) || (file.isPublic && !isCredentialFile(file.key))),
  );
  const pages = publicPages(suite);
  const isRoot = (file: TeacherFile): boolean =>
    isAskedFor(file) ||
    pages.includes(file.key) ||
    (isSettings(file.key)
      ? !isForHiddenTests(file.key, suite)
      : file.isTest || (!file.isImported && (isTeachersPlace(file.key) || isProvided(file.key))));
  const [roots, rest] = [open.filter(isRoot), open.filter((file) => !isRoot(file))];
  return [...roots, ...(await neededBy([...roots, ...starter], rest))];
}

/** The README with its pictures, the jars, and what the teacher has named, where no test uses it. */
export async function filesToRead(problem: Prepared, suite: Suite, handouts: Handouts): Promise<SourceFile[]> {
  const { kind, folder } = problem;
  const paths = Object.entries(pathsIn(testFilesOf(kind) as TestFiles));
  const read = async (entries: [key: string, path: string][], role: string): Promise<SourceFile[]> => {
    const files: SourceFile[] = [];
    requireOwnFiles(
      problem,
      entries.map(([, path]) => path).filter((path) => isInside(folder, path)),
    );
    for (const [key, path] of entries) files.push(sourceFile(key, await handouts.readFile(path, role), path));
    return files;
  };
  const readmes = await read(
    paths.filter(([key]) => README.test(key)),
    "the course's README",
  );
  const mentions = new Mentions(readmes);
  const isUsed = (key: string): boolean =>
    Object.hasOwn(suite.ownCopies, key) || suite.files.some((file) => file.key === key && file.isTest);
  const isWanted = ([key, path]: [string, string]): boolean =>
    LIBRARY.test(key) || (PICTURE.test(key) && mentions.namesFile(key)) || (!isUsed(key) && handouts.isDeclared(path));
  const jars = suite.classpath.flatMap((path) => filesAt(path)).filter((path) => path.endsWith('.jar'));
  const others: [string, string][] = [
    ...paths.filter(isWanted),
    ...jars.map((path): [string, string] => [`lib/${basename(path)}`, path]),
    ...['.gitignore', ...allNamesIn(folder).filter(isEnvTemplate)].map((name): [string, string] => [
      name,
      join(folder, name),
    ]),
  ];
  return [
    ...readmes,
    ...(await read(
      others.filter(([, path]) => isFile(path)),
      'which goes with the course',
    )),
  ];
}
