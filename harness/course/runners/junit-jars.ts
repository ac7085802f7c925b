// A Java course's jars, which are used where they lie.
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { phrase, thePath, theShellWord } from '../../model/phrase.ts';
import { requireOwnFiles } from '../../problem/links.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import { filesAt, isFile, realPathOf, shownPath } from '../../system/files.ts';
import { homeOf } from '../npm-packages.ts';
import type { Course } from '../suite.ts';

/** The jars there name each other in their manifests. */
export const SYSTEM_JARS = '/usr/share/java';
/** It has JUnit 4 and 5, and all that they need. */
const ALL_IN_ONE =
  'https://repo1.maven.org/maven2/org/junit/platform/junit-platform-console-standalone/1.11.4/junit-platform-console-standalone-1.11.4.jar';

const jarsAt = (path: string): string[] =>
  filesAt(basename(path) === '*' ? dirname(path) : path)
    .filter((file) => file.endsWith('.jar') && isFile(file))
    .sort();

export function withoutJunit(course: Course, complaint: string): InputError {
  const jar = theShellWord(thePath(join(homeOf(course), 'lib', 'junit.jar')));
  return new InputError(
    'missing-tool',
    complaint,
    phrase`Maven and Gradle are not run, so run "curl --create-dirs -o ${jar} ${ALL_IN_ONE}". Put any other jars that the course needs beside it, or list them under classpath in ${CONFIG_NAME}.`,
  );
}

export function jarsOf(course: Course): string[] {
  const folder = homeOf(course);
  const empty = course.classpath.find((path) => jarsAt(path).length === 0);
  if (empty)
    throw new InputError(
      'bad-problem',
      phrase`classpath lists ${thePath(empty)}, where there is no jar.`,
      'List jars, or their folders.',
    );
  const jars = [...course.classpath, join(folder, 'lib')].flatMap(jarsAt);
  if (jars.length === 0) throw withoutJunit(course, "The course's tests need JUnit, and it has no jar under lib/.");
  requireOwnFiles({ id: shownPath(folder), folder }, jars, [SYSTEM_JARS]);
  return [...new Set(jars.map(realPathOf))];
}
