import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parse } from 'yaml';
import { CLI, folderWith, ROOT } from '../support/cli.ts';

export const readYaml = (path) => parse(readFileSync(join(ROOT, path), 'utf8'));

/** A PATH on which `tiltyard` is the built command, with these flags added. */
export function pathWithTiltyard(flags = '') {
  const bin = folderWith({ tiltyard: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@" ${flags}\n` });
  chmodSync(join(bin, 'tiltyard'), 0o755);
  return bin + delimiter + process.env.PATH;
}
