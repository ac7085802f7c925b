// <bits/stdc++.h> is three quarters of what g++ does for a contest solution, so it is compiled once and kept.

import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memo } from '../../model/collections.ts';
import { cacheFolder, recall, touch, trimCache } from '../../system/cache-folder.ts';
import { digestOf, isFile } from '../../system/files.ts';
import { quietly } from '../../system/quietly.ts';
import { codeOf, sourceFile } from '../source.ts';
import type { Build } from './build.ts';
import { areUnchanged, type Stamps } from './stamps.ts';

const HEADER = 'bits/stdc++.h';
const STAMPS_FILE = 'stamps.json';
/** Each is about 100 MiB. docs/install.md states this figure. */
const MOST_KEPT = 3;
const MOST_MIB = 512;
/** g++ checks for itself that macros and options fit, but not these, which change how the header is compiled. */
const STEERS_COMPILER = ['pragma', '_Pragma'];

const making = new Map<string, Promise<boolean>>();

/** Only speed hangs on this. Where the header does not come first, g++ passes the precompiled one over. */
function mayUseHeader({ stage }: Build): boolean {
  const texts = codeOf({ name: '', files: stage.files }).map(({ raw }) => raw.replaceAll('#pragma once', ''));
  const openings = texts.map((text) => text.split(HEADER, 1)[0] as string);
  return (
    texts.some((text) => text.includes(HEADER)) &&
    !openings.some((opening) => STEERS_COMPILER.some((word) => opening.includes(word)))
  );
}

function isCurrent(folder: string): boolean {
  const stamps = recall<Stamps>(join(folder, STAMPS_FILE));
  return stamps !== undefined && isFile(join(folder, `${HEADER}.gch`)) && areUnchanged(stamps);
}

/** From a source of our own, so that no submission has a hand in what others are compiled with. */
async function precompile(other: Build, folder: string): Promise<boolean> {
  const draft =
    quietly(() => mkdirSync(join(folder, '..'), { recursive: true, mode: 0o700 }) ?? true) &&
    quietly(() => mkdtempSync(`${folder}-`));
  if (!draft) return false;
  const build = other.another({ name: HEADER, files: [sourceFile('all.h', `#include <${HEADER}>\n`)] });
  try {
    build.write();
    const run = await build.run(['-c', '-x', 'c++-header', build.stage.files[0]], { outputMiB: MOST_MIB });
    if (run.exitCode !== 0) return false;
    mkdirSync(join(draft, 'bits'));
    cpSync(join(build.out, 'program'), join(draft, `${HEADER}.gch`));
    // A second #include of it ends up here.
    writeFileSync(join(draft, HEADER), `#include_next <${HEADER}>\n`);
    writeFileSync(join(draft, STAMPS_FILE), JSON.stringify(build.takeHeaders()));
    if (!isCurrent(folder)) rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
    trimCache(join(folder, '..'), { entries: MOST_KEPT });
    return true;
  } catch {
    other.signal?.throwIfAborted();
    // Another command got there first, or the disk is full.
    return isCurrent(folder);
  } finally {
    build.stage.dispose();
    quietly(() => rmSync(draft, { recursive: true, force: true }));
  }
}

/** The folder in which g++ finds the precompiled header, if this build can use one. */
export async function precompiledHeaderFor(build: Build): Promise<string | undefined> {
  if (!/^(\S+-)?[gc]\+\+/.test(build.toolchain.version) || !mayUseHeader(build)) return undefined;
  const { language, version, stamps } = build.toolchain;
  const folder = cacheFolder('headers', digestOf([language.compile, version, stamps]));
  touch(folder);
  if (isCurrent(folder)) return folder;
  // Another call's attempt may be cancelled, which is no failure of this one.
  const isMade = await memo(making, folder, () => precompile(build, folder)).catch(() => false);
  build.signal?.throwIfAborted();
  if (isMade) making.delete(folder);
  return isMade ? folder : undefined;
}
