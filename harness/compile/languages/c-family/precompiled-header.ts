// <bits/stdc++.h> is three quarters of what g++ does for a contest solution, so it is compiled once and kept.

import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memo } from '../../../model/collections.ts';
import { CachedPath } from '../../../system/cache/cached-path.ts';
import { isCacheWritable } from '../../../system/cache/store.ts';
import { digestOf, isFile, readJsonIfWhole } from '../../../system/files.ts';
import { codeOf, sourceFile } from '../../source.ts';
import type { Build } from '../../toolchain/build.ts';
import { areUnchanged, type Stamps } from '../../toolchain/stamps.ts';

const HEADER = 'bits/stdc++.h';
const STAMPS_FILE = 'stamps.json';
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
  const stamps = readJsonIfWhole<Stamps>(join(folder, STAMPS_FILE));
  return stamps !== undefined && isFile(join(folder, `${HEADER}.gch`)) && areUnchanged(stamps);
}

/** From a source of our own, so that no submission has a hand in what others are compiled with. */
async function precompile(other: Build, cached: CachedPath): Promise<boolean> {
  const build = other.another({ name: HEADER, files: [sourceFile('all.h', `#include <${HEADER}>\n`)] });
  try {
    build.write();
    const run = await build.run(['-c', '-x', 'c++-header', build.stage.files[0]], { outputMiB: MOST_MIB });
    if (run.exitCode !== 0) return false;
    if (!isCurrent(cached.path)) cached.remove();
    cached.write((draft) => {
      mkdirSync(join(draft, 'bits'), { recursive: true });
      cpSync(join(build.out, 'program'), join(draft, `${HEADER}.gch`));
      // A second #include of it ends up here.
      writeFileSync(join(draft, HEADER), `#include_next <${HEADER}>\n`);
      writeFileSync(join(draft, STAMPS_FILE), JSON.stringify(build.takeHeaders()));
    });
    // Another command may have got there first, or the disk may be full.
    return isCurrent(cached.path);
  } finally {
    build.stage.dispose();
  }
}

/** The folder in which g++ finds the precompiled header, if this build can use one. */
export async function precompiledHeaderFor(build: Build): Promise<string | undefined> {
  if (!/^(\S+-)?[gc]\+\+/.test(build.toolchain.version) || !mayUseHeader(build)) return undefined;
  const { language, version, stamps } = build.toolchain;
  const cached = new CachedPath('headers', digestOf([language.compile, version, stamps]));
  const folder = cached.path;
  if (cached.use() && isCurrent(folder)) return folder;
  if (!isCacheWritable()) return undefined;
  // Another call's attempt may be cancelled, which is no failure of this one.
  const isMade = await memo(making, folder, () => precompile(build, cached)).catch(() => false);
  build.signal?.throwIfAborted();
  if (isMade) making.delete(folder);
  return isMade ? folder : undefined;
}
