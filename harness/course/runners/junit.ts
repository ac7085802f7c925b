import { delimiter, dirname, join, posix } from 'node:path';
import { newerJavaFor } from '../../compile/languages/java/newer.ts';
import { type Source, type SourceFile, sourceFile } from '../../compile/source.ts';
import { stampsOf } from '../../compile/toolchain/stamps.ts';
import { InputError, JudgeError } from '../../model/errors.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import { isFolder } from '../../system/files.ts';
import { JAVA, type JavaReading, OUTLINE_MARK } from '../dialects/java.ts';
import { isTeachersPlace } from '../ownership.ts';
import type { Course } from '../suite.ts';
import { requireNoChoiceOfTests } from './junit-build.ts';
import { askJava, HOOK_CLASSES, type Hook, hookFor, type Jvm, SMALL_JVM } from './junit-hook.ts';
import { jarsOf, SYSTEM_JARS, withoutJunit } from './junit-jars.ts';
import type { Machinery, Runner, Sitting, Start } from './runner.ts';
import { toolchainOf } from './toolchain.ts';

/** What Maven takes for a test. Gradle looks in every class. */
const MAVENS_TESTS = /(^|\/)Test\w*\.java$|(Tests?|TestCase)\.java$/;
const LIBRARY = /^(org|com|net|io|nl|javax|jakarta|javafx)\./;

const isClassFile = (key: string): boolean => JAVA.has(key) && !key.endsWith('-info.java');

async function enginesFor({ files }: Course): Promise<string[]> {
  const readings = await Promise.all(files.filter(({ key }) => JAVA.has(key)).map((file) => JAVA.read(file, [])));
  const imported = (readings as JavaReading[]).flatMap((each) => each.imported);
  const isFour = imported.some((name) =>
    /^org\.junit\.(\*|Test|runner\..*)$|^junit\.framework\.(TestCase|\*)/.test(name),
  );
  const isFive = imported.some((name) => name.startsWith('org.junit.jupiter.'));
  return [...(isFour ? ['Junit4'] : []), ...(isFive || !isFour ? ['Jupiter'] : [])];
}

function start(course: Course, jvm: Jvm, hook: Hook, { plan, temporary, tests, submitted }: Sitting): Start {
  const own = course.files.map(({ key }) => key).filter(isClassFile);
  const isMaven = course.files.some(({ key }) => key === 'pom.xml');
  const order = {
    temporary,
    isMaven,
    engines: jvm.engines,
    isOutlining: submitted.includes(OUTLINE_MARK),
    submitted: submitted.filter(isClassFile),
    services: submitted.filter((key) => key.includes('META-INF/services/org.junit')),
    provided: own.filter((key) => !isTeachersPlace(key)),
    testSources: own.filter(isTeachersPlace).sort(),
    tests: tests.filter((key) => !isMaven || MAVENS_TESTS.test(key)),
  };
  const orderFile = sourceFile('.tiltyard/order.json', JSON.stringify(order));
  return {
    words: [
      ...[jvm.java, ...SMALL_JVM, '-ea', `-Djava.io.tmpdir=${temporary}`, `-Duser.home=${temporary}`],
      ...['-cp', [join(plan.root, HOOK_CLASSES), ...jvm.jars].join(delimiter)],
      ...['tiltyard.Main', join(plan.root, orderFile.key)],
    ],
    files: [...hook.files, orderFile],
  };
}

/** Each name lists the classes that it may mean. One that is not installed belongs where the course has its sources. */
async function unfound(
  course: Course,
  names: string[],
  ask: (all: string[]) => ReturnType<typeof askJava>,
): Promise<Map<string, string>> {
  const installed = await ask(names.flatMap((name) => name.split(' ')));
  if (typeof installed === 'string') throw new JudgeError('judge-failed', `Java does not start: ${installed}`);
  const root = course.files.some(({ key }) => key.startsWith('src/test/java/')) ? 'src/main/java' : '';
  const missing = names.filter((name) => !name.split(' ').some((each) => installed.includes(each)));
  const isOwn = (name: string): boolean =>
    course.files.some(({ raw }) => raw.includes(`package ${name.split('.', 2).join('.')}`));
  const library = missing.find((name) => LIBRARY.test(name) && !isOwn(name));
  if (library && !course.submitted)
    throw new InputError(
      'missing-tool',
      `The tests import ${library}, which is in none of the course's jars.`,
      `Put its jar under lib/. If students write it, list what they write under submitted in ${CONFIG_NAME}.`,
    );
  return new Map(missing.map((name) => [name, posix.join(root, `${name.split(' ')[0]?.replaceAll('.', '/')}.java`)]));
}

async function find(course: Course, machinery: Machinery): ReturnType<Runner['find']> {
  requireNoChoiceOfTests(course);
  const [jars, toolchain] = [jarsOf(course), await toolchainOf('.java', machinery)];
  const java = toolchain.tools[toolchain.language.run[0] as string] as string;
  const readable = [...toolchain.readable, ...jars, ...[SYSTEM_JARS].filter(isFolder)];
  const jvm = { toolchain, java, jars, readable, engines: await enginesFor(course) };
  const hook = await hookFor(jvm, machinery);
  if (typeof hook === 'string')
    throw withoutJunit(course, `The course's jars lack a part of JUnit that its tests need to run: ${hook}`);
  return {
    label: `junit ${hook.version}`,
    stamp: [toolchain.version, stampsOf(jars)],
    readable,
    path: [dirname(java)],
    unfound: (names) => unfound(course, names, (all) => askJava(jvm, hook.files, all, machinery)),
    tooOldFor: (message, files: SourceFile[]) =>
      newerJavaFor(`Error: ${message}`, { toolchain, stage: { files } as Source }),
    start: (sitting) => start(course, jvm, hook, sitting),
  };
}

export const JUNIT: Runner = {
  probesSockets: true,
  isShownBy: ({ tests }) => [...tests].some(([key, reading]) => JAVA.has(key) && reading?.usesRunner),
  find,
};
