import { withOrWithoutHelpers } from '../toolchain/build.ts';
import { likelyLibraries } from '../toolchain/folders.ts';
import type { Recipe } from '../toolchain/program.ts';

/** A language that only tiltyard.yaml describes. We have no parser for it, so all its files go together. */
export function declaredRecipe(id: string): Recipe {
  return {
    settings: { name: id, extensions: [], run: [] },
    ...{ needsMain: false, linksFiles: true, isUnparsed: true, hints: [], build: withOrWithoutHelpers },
    roleOfImport: () => 'helper',
    libraries: async ({ toolchain }) => likelyLibraries(toolchain),
    outline: async () => ({ imports: [], hasMain: false, isTest: false }),
    thrown: /^Exception in thread "[^"]*" (.*)|^(\w*(?:Error|Exception)\b.*)/gm,
  };
}
