#!/usr/bin/env node
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { cacheFolder } from '../system/cache-folder.ts';
// Runs the command's bundle from V8's compiled code of an earlier run, which saves a third of a short command.
import { quietly } from '../system/quietly.ts';

/** The bundle's hash, from the build: V8 itself checks only that the length is the same. */
declare const BUNDLE_HASH: string;

const bundle = fileURLToPath(new URL('cli.cjs', import.meta.url));
// Only functions that have run get compiled, so each command has a cache of its own.
const cacheFile = cacheFolder('start', `${/^[a-z]{1,12}$/.exec(process.argv[2] ?? '') ?? 'other'}-${process.version}`);

function readCache(): Buffer | undefined {
  const stored = quietly(() => readFileSync(cacheFile));
  const isCurrent = stored?.toString('latin1', 0, BUNDLE_HASH.length) === BUNDLE_HASH;
  return isCurrent ? stored.subarray(BUNDLE_HASH.length) : undefined;
}

function writeCache(script: Script): void {
  try {
    mkdirSync(dirname(cacheFile), { recursive: true, mode: 0o700 });
    writeFileSync(`${cacheFile}.${process.pid}`, Buffer.concat([Buffer.from(BUNDLE_HASH), script.createCachedData()]));
    renameSync(`${cacheFile}.${process.pid}`, cacheFile);
  } catch {
    // An account with no home folder, or no space in it, compiles each time.
    quietly(() => rmSync(`${cacheFile}.${process.pid}`));
  }
}

const code = `(function (require, __filename, __dirname, __moduleUrl) {${readFileSync(bundle, 'latin1')}\n})`;
const script = new Script(code, { filename: bundle, cachedData: readCache() });
if (script.cachedDataRejected !== false) process.on('exit', (exitCode) => exitCode <= 1 && writeCache(script));
script.runInThisContext()(createRequire(bundle), bundle, dirname(bundle), import.meta.url);
