import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, sha256 } from './files.ts';
import { packageFile, VERSION } from './installation.ts';

/** Changes with any change to the harness, even between two builds of one version. */
export function harnessFingerprint(): string {
  const folder = packageFile('harness');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(folder, name));
  return `${VERSION}+${sha256(Buffer.concat(files.filter(isFile).map((file) => readFileSync(file)))).slice(0, 16)}`;
}
