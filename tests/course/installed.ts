// The packages that courses bring are installed once for all tests, outside this project: ts-jest needs an older TypeScript.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { folderWith } from '../support/cli.ts';

export const VERSIONS = {
  '@types/jest': '30.0.0',
  chai: '4.5.0',
  express: '5.3.0',
  jasmine: '5.13.0',
  jest: '30.5.2',
  'jest-environment-jsdom': '30.5.2',
  mocha: '11.8.0',
  supertest: '7.3.2',
  'ts-jest': '29.4.16',
  typescript: '5.9.3',
  vitest: '4.1.12',
};
const MANIFEST = JSON.stringify({ private: true, dependencies: VERSIONS });
const HOME = join(
  tmpdir(),
  `tiltyard-test-packages-${createHash('sha256').update(MANIFEST).digest('hex').slice(0, 12)}`,
);
const MOST_WAITS = 400;

/** The first worker to ask installs them, and the others wait. */
export async function installedPackages() {
  const draft = `${HOME}-${process.ppid}`;
  for (let waits = 0; !existsSync(HOME); waits++) {
    if (waits > MOST_WAITS) throw new Error(`Nothing was installed in ${draft}.`);
    if (mkdirSync(draft, { recursive: true }) === undefined) await setTimeout(500);
    else {
      writeFileSync(join(draft, 'package.json'), MANIFEST);
      await execa('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: draft })
        .then(() => existsSync(HOME) || renameSync(draft, HOME))
        .finally(() => rmSync(draft, { recursive: true, force: true }));
    }
  }
  return join(HOME, 'node_modules');
}

/** A folder holding these files, with the packages installed at its top. */
export async function folderWithPackages(files) {
  const folder = folderWith(files);
  symlinkSync(await installedPackages(), join(folder, 'node_modules'));
  return folder;
}

/** A package.json with this test script, which depends on these of the packages. */
export const manifest = (test, names, more = {}) =>
  JSON.stringify({
    scripts: { test },
    devDependencies: Object.fromEntries(names.map((name) => [name, VERSIONS[name]])),
    ...more,
  });
