// What pytest and unittest share.
import { dirname, join, posix } from 'node:path';
import { newerPythonFor } from '../../compile/languages/python/newer.ts';
import { type Source, type SourceFile, textOf } from '../../compile/source.ts';
import { InputError } from '../../model/errors.ts';
import { joined, phrase, thePath, theShellWord } from '../../model/phrase.ts';
import { listed } from '../../model/text.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import { isFile, realPathOf } from '../../system/files.ts';
import { MEMBER_MARK, PYTHON, type PythonReading } from '../dialects/python.ts';
import { homeOf } from '../npm-packages.ts';
import type { Course } from '../suite.ts';
import { type Answer, askPython, HOOKS, type PythonEnvironment, pythonFor } from './python-environment.ts';
import type { Evidence, Installed, Machinery, Sitting } from './runner.ts';

const REQUIREMENTS = ['requirements.txt', 'pyproject.toml'];
/** `pip freeze` lists what some version of pytest needed. The one that is installed has what it needs. */
const PYTESTS_OWN =
  /^(atomicwrites|attrs|colorama|exceptiongroup|importlib-metadata|iniconfig|more-itertools|packaging|pluggy|py|pygments|pyparsing|six|toml|tomli|wcwidth|zipp)$/;

export const isPython = (key: string): boolean => key.endsWith('.py');

export function pythonTests({ tests }: Evidence): PythonReading[] {
  const readings = [...tests].flatMap(([key, reading]) => (isPython(key) ? (reading as PythonReading) : []));
  return readings.filter(({ declaresTests }) => declaresTests !== false);
}

function requireInstalled(course: Course, { command }: PythonEnvironment, answer: Answer, runner: string): void {
  const isMissing = (name: string): boolean => !Object.hasOwn(answer.installed, name);
  for (const [key, names] of Object.entries(answer.required)) {
    const missing = names.filter((name) => isMissing(name) && !(names.includes('pytest') && PYTESTS_OWN.test(name)));
    if (missing.length === 0) continue;
    const path = thePath(join(homeOf(course), key));
    const wanted = key.endsWith('.txt') ? ['-r', theShellWord(path)] : missing;
    const more = runner === 'pytest' && isMissing(runner) && !names.includes(runner) ? [runner] : [];
    throw new InputError(
      'missing-tool',
      phrase`${path} asks for packages that are not installed: ${listed(missing)}.`,
      phrase`Run "${command} -m pip install ${joined([...wanted, ...more], ' ')}".`,
    );
  }
  if (runner === 'pytest' && isMissing(runner))
    throw new InputError(
      'missing-tool',
      "The course's tests need pytest, which is not installed.",
      phrase`Run "${command} -m pip install pytest".`,
    );
}

/** A test that reads a file beside the course's folder would fail for everyone. */
async function requireDataProvided(course: Course): Promise<void> {
  const home = homeOf(course);
  const files = course.files.filter(({ key, raw }) => isPython(key) && raw.includes('../'));
  const readings = (await Promise.all(files.map((file) => PYTHON.read(file, [])))) as PythonReading[];
  const isLacking = (path: string): boolean =>
    isFile(join(home, path)) && !course.files.some(({ key }) => key === posix.normalize(path));
  const lacking = [...new Set(readings.flatMap(({ pathsAbove }) => pathsAbove))].filter(isLacking);
  if (lacking.length === 0) return;
  throw new InputError(
    'bad-problem',
    phrase`The tests name ${listed(lacking)}, outside ${thePath(home)}.`,
    `Add "provided: [${lacking.join(', ')}]" to ${CONFIG_NAME}.`,
  );
}

function tooOldFor(version: string, message: string, files: SourceFile[]): ReturnType<typeof newerPythonFor> {
  const [, undefinedName = ''] = /^NameError: name '(\w+)'/.exec(message) ?? [];
  const build = { toolchain: { version: `Python ${version}` }, stage: { files } as Source };
  const places = files.filter(({ key, raw }) => isPython(key) && raw.includes(undefinedName));
  return places
    .map(({ path }) => newerPythonFor(message, { ...build, locate: () => ({ file: path }) }))
    .find((lack) => lack !== undefined);
}

/** `argsFor` gives the runner's own arguments. */
export async function findOnPython(
  course: Course,
  machinery: Machinery,
  runner: 'pytest' | 'unittest',
  argsFor: (sitting: Sitting) => string[],
): Promise<Installed> {
  await requireDataProvided(course);
  const environment = await pythonFor(course, machinery);
  const lists = course.files.filter(({ key }) => REQUIREMENTS.includes(key));
  const requirements = Object.fromEntries(lists.map((file) => [file.key, textOf(file)]));
  const answer = await askPython(environment, { requirements }, machinery);
  requireInstalled(course, environment, answer, runner);
  const { python, command, readable, env } = environment;
  const keys = [...course.files.map(({ key }) => key), ...Object.keys(course.ownCopies)];
  const isFolder = (path: string): boolean => keys.some((key) => `/${key}`.includes(`/${path}/`));
  return {
    label: `${runner} ${answer.installed[runner] ?? answer.version}`,
    stamp: [answer.version, answer.installed],
    readable,
    path: [dirname(python)],
    async unfound(names) {
      const absolute = names.filter((name) => !name.startsWith('.') && !name.startsWith(MEMBER_MARK));
      const topOf = (name: string): string => name.split('.')[0] as string;
      const { unfound } = await askPython(environment, { modules: absolute.map(topOf) }, machinery);
      const paths = absolute.filter((name) => unfound.includes(topOf(name))).map((name) => name.replaceAll('.', '/'));
      return new Map(paths.filter((path) => !isFolder(path)).map((path) => [path.replaceAll('/', '.'), `${path}.py`]));
    },
    tooOldFor: (message, files) => tooOldFor(answer.version, message, files),
    lackIn(message) {
      const [, name] = /No module named '(\w+)'/.exec(message) ?? [];
      if (!name || isFolder(name) || keys.some((key) => `/${key}`.endsWith(`/${name}.py`))) return undefined;
      return { name, fix: `Run "${command} -m pip install ${name}", or install the package that has that module.` };
    },
    start(sitting) {
      const { tests, submitted, temporary } = sitting;
      const about = { submitted: submitted.filter(isPython), tests, temporary, home: realPathOf(homeOf(course)) };
      return {
        words: [python, join(HOOKS, `tiltyard_${runner}.py`), JSON.stringify(about), ...argsFor(sitting)],
        // The order of a set of strings must not make a mark a matter of chance.
        env: { ...env, PYTHONDONTWRITEBYTECODE: '1', PYTHONHASHSEED: '0' },
      };
    },
  };
}
