// What is installed where a toolchain looks. A result holds only for as long as that is unchanged.

import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { digestOf, statOf } from '../../system/files.ts';
import { quietly } from '../../system/quietly.ts';
import { sourceFile } from '../source.ts';
import { Build } from './build.ts';
import type { Toolchain } from './find.ts';
import type { Library, Recipe } from './program.ts';

/** Past this, we cannot tell whether anything has changed. */
const MOST_FILES = 200_000;

/** By size and time. Python writes a __pycache__ whenever it likes. */
function stampsUnder(path: string, depth: number, stamps: string[]): void {
  const stats = statOf(path);
  if (stats?.isFile()) stamps.push(`${path} ${stats.size} ${stats.mtimeMs}`);
  else if (stats) stamps.push(path);
  if (depth === 0 || stamps.length > MOST_FILES || !stats?.isDirectory()) return;
  for (const name of quietly(() => readdirSync(path).sort()) ?? [])
    if (name !== '__pycache__') stampsUnder(path + sep + name, depth - 1, stamps);
}

export async function librariesDigest(sandbox: Sandbox, toolchain: Toolchain, recipe: Recipe): Promise<string> {
  const { extensions, compile = [], run } = toolchain.language;
  // Such as a class path, or the folder after -L.
  const named = [...compile, ...run].flatMap((word) => word.replace(/^-[A-Z]/, '').split(/[:=,]/));
  const libraries = named.filter((path) => path.length > 1).map((path): Library => [path.replace(/\/\*$/, ''), 1]);
  const name = `empty${extensions[0]}`;
  const build = new Build(sandbox, toolchain, { name, files: [sourceFile(name, '')] }, {});
  try {
    build.write();
    libraries.push(...((await recipe.libraries?.(build)) ?? []));
  } finally {
    build.stage.dispose();
  }
  const stamps: string[] = [];
  for (const [path, depth] of libraries) if (isAbsolute(path)) stampsUnder(path, depth, stamps);
  return stamps.length > MOST_FILES ? randomUUID() : digestOf(stamps);
}
