// What is installed where a toolchain looks. A result holds only for as long as that is unchanged.

import type { Sandbox } from '../../sandbox/sandbox.ts';
import { sourceFile } from '../source.ts';
import { Build } from './build.ts';
import type { Toolchain } from './find.ts';
import type { Recipe } from './recipe.ts';
import { digestOfLibraries, type LibraryFolder } from './stamps.ts';

export async function librariesDigest(sandbox: Sandbox, toolchain: Toolchain, recipe: Recipe): Promise<string> {
  const { extensions, compile = [], run } = toolchain.language;
  // Such as a class path, or the folder after -L.
  const named = [...compile, ...run].flatMap((word) => word.replace(/^-[A-Z]/, '').split(/[:=,]/));
  const libraries = named
    .filter((path) => path.length > 1)
    .map((path): LibraryFolder => [path.replace(/\/\*$/, ''), 1]);
  const name = `empty${extensions[0]}`;
  const build = new Build(sandbox, toolchain, { name, files: [sourceFile(name, '')] }, {});
  try {
    build.write();
    libraries.push(...((await recipe.libraries?.(build)) ?? []));
  } finally {
    build.stage.dispose();
  }
  return digestOfLibraries(libraries);
}
