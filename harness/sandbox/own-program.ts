import { spawnSync } from 'node:child_process';
import { packageFile } from '../system/installation.ts';

const PATIENCE_MS = 300_000;

/** Runs one of tiltyard's own programs in dist/, unconfined, and waits for it. */
export function runOwnProgramSync(name: string, args: string[]): { stdout: string } | { failure: string } {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [packageFile('dist', name), ...args], {
    encoding: 'utf8',
    timeout: PATIENCE_MS,
    // The caller's loaders and debugger are not meant for it.
    env: { ...process.env, NODE_OPTIONS: undefined },
  });
  return status === 0 ? { stdout } : { failure: error?.message ?? `its process ended with ${signal ?? status}` };
}
