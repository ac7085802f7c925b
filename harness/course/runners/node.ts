import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { matcherOf } from '../../problem/course-files.ts';
import { packageFile } from '../../system/installation.ts';
import { ownPackage, packageRoots } from '../npm-packages.ts';
import { type Course, isScript } from '../suite.ts';
import { type Word, withoutFlags } from '../test-script.ts';
import { findOnNode, hasFile, hookFile, importsAny, lackIn, SHIMS, tooOldFor } from './on-node.ts';
import type { Evidence, Runner } from './runner.ts';

const OVERRULED = ['--test', '--watch', '--experimental-test-coverage', '--test-update-snapshots', '--test-randomize'];
const OVERRULED_WITH_VALUE = [
  ...['--test-reporter', '--test-reporter-destination', '--test-concurrency', '--test-random-seed'],
  ...['--test-isolation', '--experimental-test-isolation'],
];

const isTyped = (key: string): boolean => /\.[cm]?tsx?$/.test(key);

/** Node alone reads no TypeScript before version 22, and no import that leaves out its extension. */
function supply(evidence: Evidence): SourceFile[] {
  if (hasFile(evidence, /^package\.json$/)) return [];
  const needsTsx = [...evidence.tests].some(
    ([key, reading]) =>
      isTyped(key) || reading?.imports.some(({ name, names, isLocal }) => isLocal && names && !isScript(name)),
  );
  const manifest = needsTsx
    ? {
        scripts: { test: 'tsx --test' },
        devDependencies: { tsx: `^${ownPackage('tsx').version}` },
      }
    : { scripts: { test: 'node --test' } };
  return [sourceFile('package.json', `${JSON.stringify({ private: true, ...manifest }, null, 2)}\n`)];
}

/** Node runs nothing if it is given a name that it cannot find, and a process may have only some of the test files. */
function withoutAbsent(args: Word[], { files, script }: Course, present: string[]): Word[] {
  return args.filter(({ text }) => {
    if (text === '' || text.startsWith('-')) return true;
    const isNamed = matcherOf([posix.join(script?.folder ?? '.', text)]);
    return present.some(isNamed) || !files.some(({ key, isTest }) => isTest && isNamed(key));
  });
}

export const NODE: Runner = {
  isolatesFiles: true,
  // tsx looks for its own command on a socket.
  probesSockets: true,
  isStartedBy: ({ program, args }) => ['node', 'tsx'].includes(program) && args.some(({ text }) => text === '--test'),
  isShownBy: (evidence) => importsAny(evidence, 'node:test'),
  supply,
  async find(course) {
    const { script, files, runsSkipped } = course;
    const tsx = !script || script.program === 'tsx' ? findOnNode(course, 'tsx', []) : undefined;
    const loader = tsx && `--import=${pathToFileURL(join(tsx.found.folder, 'dist', 'loader.mjs')).href}`;
    const needsTsx =
      script !== undefined ||
      files.some(({ key, raw, isTest, isSupplied }) => (isTest && isTyped(key)) || (isSupplied && raw.includes('tsx')));
    const overruled = [...OVERRULED, ...(runsSkipped ? ['--test-only'] : [])];
    const given = withoutFlags(script?.args ?? [], overruled, OVERRULED_WITH_VALUE);
    const reporter = sourceFile(
      `${SHIMS}/reporter.cjs`,
      `module.exports = require(${JSON.stringify(hookFile('node'))}).report;`,
    );
    return {
      label: `node:test ${process.versions.node}`,
      stamp: [process.version, tsx?.stamp],
      readable: tsx ? packageRoots(packageFile()).map(({ folder }) => folder) : [],
      lackIn: lackIn(course),
      tooOldFor,
      start: ({ plan, tests, submitted }) => ({
        words: [
          ...[process.execPath, `--require=${hookFile('node-child')}`, '--test', '--test-concurrency=1'],
          `--test-reporter=${pathToFileURL(join(plan.root, reporter.key)).href}`,
          // The tsx command would need a Unix socket, and does no more than this.
          ...(loader && (needsTsx || submitted.some(isTyped)) ? [loader] : []),
          ...(script ? withoutAbsent(given, course, tests) : tests.filter(isScript).map((key) => join(plan.root, key))),
        ],
        files: [reporter],
      }),
    };
  },
};
