// What real projects hold besides their program, known by name.
import { parse } from 'node:path';
import { stemOf } from '../source.ts';

const ENVIRONMENT = 'installed packages';
const BUILD = 'build output';

const ENVIRONMENT_MARKS = ['pyvenv.cfg', 'conda-meta'];
const ENVIRONMENT_PARTS =
  /^(lib|lib64|bin|scripts|include|share|etc|library|dlls|tools|man|ssl|pkgs|conda-meta|compiler_compat|.*-linux-gnu)$/i;
const UNOPENED: [RegExp, string][] = [
  [
    /^(\.?venv|virtualenv|site-packages|dist-packages|bower_components|jspm_packages|vcpkg_installed|.*\.egg-info)$/i,
    ENVIRONMENT,
  ],
  [/^(CMakeFiles|cmake-build-.*|__pycache__|htmlcov|lcov-report|.*\.dSYM|nbproject)$/, BUILD],
];

/** Why a folder with these neighbours is not even listed. Such a folder may hold thousands of files. */
export function whyUnopened(name: string, neighbours: string[]): string | undefined {
  // Its parts go, not the environment's folder, since that may be the project's own.
  if (ENVIRONMENT_PARTS.test(name) && ENVIRONMENT_MARKS.some((mark) => neighbours.includes(mark))) return ENVIRONMENT;
  return UNOPENED.find(([sign]) => sign.test(name))?.[1];
}

const TOOL_FILE =
  /(^|\/)((setup|conftest|noxfile|fabfile|manage|__init__)\.py|(gulpfile|gruntfile)\.\w+|(module|package)-info\.java|tempCodeRunnerFile\.\w+|[^/]*\.(d|config|conf|setup)\.[cm]?[jt]s)$/i;
const BUILD_FOLDER = /(^|\/)(dist|build|out|target|obj|debug|release|x64|coverage|javadoc|docs?|generated)\//i;
const TEST_FOLDER = /(^|\/)(_*(unit[-_]?)?tests?_*|specs?|testing|__mocks__|e2e)\//i;
const TEST_NAME = /(^|[-_. ])(unit)?(tests?|tester|testing|specs?)\d*($|[-_. ])/i;
const TEST_CLASS = /^[Tt]ests?[A-Z]|[a-z\d](Tests?|Tester|TestCase|Spec|IT)$/;
const CASE_FILE = /(^|\/)(in|inp|input|out|output|stdin|sample|test)[-_]?\d*(\.\w+)?$|\.(in|inp|out|ans)$/i;

export const isToolFile = (key: string): boolean => TOOL_FILE.test(key);
export const isBuildOutput = (key: string): boolean => BUILD_FOLDER.test(key);
export const isTestByName = (key: string): boolean =>
  TEST_FOLDER.test(key) || TEST_NAME.test(stemOf(key)) || TEST_CLASS.test(stemOf(key));

/** A student's own trial input. Given to the program, it would be read in place of the case. */
export const isCaseFile = (key: string): boolean => CASE_FILE.test(key);

export function hasEntryName(file: string): boolean {
  return /^(main|index|solution|__main__)$/i.test(parse(file).name);
}
