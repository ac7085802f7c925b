import { readFileSync, realpathSync } from 'node:fs';
import { isFile } from '../system/files.ts';

/** Debian's and Fedora's builds keep parts of Node in files of their own, and name them in the build settings. */
function externalParts(): string[] {
  return JSON.stringify(process.config).match(/(?<=[=":])\/[\w./+-]+\.(?:[cm]?js|wasm)\b/g) ?? [];
}

/**
 * The files that Node is made of: those that this very process has mapped. Granting them one by one, never their
 * folders, keeps test data out of reach wherever Node and the workspace are installed.
 */
export function runtimeFiles(): string[] {
  const mapped = readFileSync('/proc/self/maps', 'utf8').match(/\/.*(?:\.so(?:\.\w+)*|\/icudt\w+\.dat)$/gm) ?? [];
  return [...new Set([process.execPath, ...mapped, ...externalParts()])]
    .filter(isFile)
    .map((file) => realpathSync.native(file));
}
