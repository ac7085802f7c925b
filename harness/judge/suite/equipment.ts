// All of this machine that a course's runner uses.
import { dirname, join } from 'node:path';
import { Languages } from '../../compile/languages/table.ts';
import { toolchainFolders } from '../../compile/toolchain/folders.ts';
import {
  homeOf,
  type PackageRoot,
  packageRoots,
  packagesStamp,
  requireDependencies,
} from '../../course/npm-packages.ts';
import type { Installed, Runner } from '../../course/runners/runner.ts';
import { runnerFor } from '../../course/runners/table.ts';
import type { Course } from '../../course/suite.ts';
import { carveOut } from '../../sandbox/carve.ts';
import { CachedPath } from '../../system/cache/cached-path.ts';
import { cacheFolder } from '../../system/cache/store.ts';
import { digestOf, statOf } from '../../system/files.ts';
import { buildDigest, packageFile } from '../../system/installation.ts';
import type { Machine } from '../machine.ts';
import type { Rules } from '../rules.ts';

/** For looking up localhost, the user's name and time zones. */
const SYSTEM_FILES = ['hosts', 'host.conf', 'nsswitch.conf', 'gai.conf', 'passwd', 'group', 'mime.types']
  .map((name) => `/etc/${name}`)
  .concat('/usr/share/zoneinfo');
/** Tools leave compiled copies of the teacher's solution and tests there. */
const CACHES_AMONG_PACKAGES = ['.cache', '.vite', '.vite-temp', '.vitest', '.tmp'];

export interface Equipment extends Installed {
  runner: Runner;
  roots: PackageRoot[];
  /** It changes with the runner and with the course's dependencies. */
  digest: string;
  /** Where V8's code for the runner is kept. Each course has its own, since its tests could forge one. */
  codeCache: CachedPath;
  /** Only for a run with none of a student's code. */
  mayMakeCodeCache?: boolean;
}

/** Throws an InputError, with the command that installs it, for whatever is missing. */
export async function equipmentFor(
  { sandbox, signal, resources }: Machine,
  course: Course,
  rules: Pick<Rules, 'languages' | 'allowedPackages'>,
  secrets: string[] = [],
): Promise<Equipment> {
  requireDependencies(course);
  const runner = runnerFor(course.runner);
  const installed = await runner.find(course, { sandbox, signal, languages: new Languages(rules.languages) });
  const allowed = await resources.packages.of(rules).open();
  const roots = packageRoots(homeOf(course));
  if (allowed) roots.push({ folder: join(allowed.resolveFrom, 'node_modules'), level: Number.POSITIVE_INFINITY });
  const granted = [
    ...toolchainFolders([process.execPath]),
    ...installed.readable,
    ...roots.map(({ folder }) => folder),
    ...(allowed?.readable ?? []),
  ];
  const caches = roots.flatMap(({ folder }) => CACHES_AMONG_PACKAGES.map((name) => join(folder, name)));
  const hooks = [packageFile('dist', 'runtime'), packageFile('harness', 'runtime'), packageFile('package.json')];
  // A package may look for its project's manifest from where it really lies, as ts-jest 24 does.
  const manifest = course.files.filter(({ key }) => key === 'package.json').map(({ key }) => join(course.home, key));
  const digest = digestOf([installed.stamp, packagesStamp(course)]);
  return {
    ...installed,
    runner,
    roots,
    readable: [
      ...carveOut([...new Set(granted)], [...secrets, ...caches, cacheFolder()]),
      ...hooks,
      ...manifest,
      ...SYSTEM_FILES,
    ].filter(statOf),
    path: [...(installed.path ?? []), ...roots.map(({ folder }) => join(folder, '.bin')), dirname(process.execPath)],
    digest,
    codeCache: new CachedPath(
      'runners',
      digestOf([digest, course.home, process.execPath, process.version, buildDigest()]),
    ),
  };
}
