// <bits/stdc++.h> is three quarters of what g++ does for a contest solution, so it is compiled once and kept.

import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CachedPath } from '../../../system/cache/cached-path.ts';
import { digestOf, isFile, readJsonIfWhole } from '../../../system/files.ts';
import { codeOf, sourceFile } from '../../source.ts';
import type { Build } from '../../toolchain/build.ts';
import { builtOnce } from '../../toolchain/own-build.ts';
import { areUnchanged, type Stamps } from '../../toolchain/stamps.ts';

const HEADER = 'bits/stdc++.h';
const STAMPS_FILE = 'stamps.json';
const MOST_MIB = 512;
/** g++ checks for itself that macros and options fit, but not these, which change how the header is compiled. */
const STEERS_COMPILER = ['pragma', '_Pragma'];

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

async function precompile(build: Build, cached: CachedPath): Promise<void> {
  const run = await build.run(['-c', '-x', 'c++-header', build.stage.files[0]], { outputMiB: MOST_MIB });
  if (run.exitCode !== 0) return;
  if (!isCurrent(cached.path)) cached.remove();
  cached.write((draft) => {
    mkdirSync(join(draft, 'bits'), { recursive: true });
    cpSync(join(build.out, 'program'), join(draft, `${HEADER}.gch`));
    // A second #include of it ends up here.
    writeFileSync(join(draft, HEADER), `#include_next <${HEADER}>\n`);
    writeFileSync(join(draft, STAMPS_FILE), JSON.stringify(build.takeHeaders()));
  });
}

/** The folder in which g++ finds the precompiled header, if this build can use one. */
export async function precompiledHeaderFor(build: Build): Promise<string | undefined> {
  if (!/^(\S+-)?[gc]\+\+/.test(build.toolchain.version) || !mayUseHeader(build)) return undefined;
  const { language, version, stamps } = build.toolchain;
  const cached = new CachedPath('headers', digestOf([language.compile, version, stamps]));
  return builtOnce(build, {
    cached,
    file: sourceFile('all.h', `#include <${HEADER}>\n`),
    make: (own) => precompile(own, cached),
    isCurrent: () => isCurrent(cached.path),
  });
}
