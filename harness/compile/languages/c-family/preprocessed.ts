// What the C preprocessor knows of a program's entry. It lies beside the binary, and so is cached with it.

import { readFileSync, renameSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isFile } from '../../../system/files.ts';
import type { Preprocessed } from '../../program.ts';
import type { Build } from '../../toolchain/build.ts';

const [HEADERS, MACROS] = ['headers.d', 'macros.h'];
const MOST_ALIASES = 10;

/** A failure is left for the compiler proper to report. */
export async function preprocess(build: Build, flags: string[]): Promise<void> {
  const [output, entry] = [join(build.out, 'program'), build.stage.files[0]];
  const run = await build.run([...flags, '-E', '-dM', '-MD', '-MF', join(build.out, HEADERS), entry]);
  if (run.exitCode === 0 && isFile(output)) renameSync(output, join(build.out, MACROS));
}

export function readPreprocessed({ out }: Build): Preprocessed | undefined {
  if (![HEADERS, MACROS].every((name) => isFile(join(out, name)))) return undefined;
  const read = (name: string): string => readFileSync(join(out, name), 'latin1');
  const definitions = read(MACROS).matchAll(/^#define (\w+) (.*)$/gm);
  const macros = new Map(Array.from(definitions, ([, name, value = '']) => [name, value.trim()]));
  const paths = read(HEADERS).replaceAll('\\', '/').split(/\s+/);
  return {
    headers: paths.map((path) => posix.basename(path)),
    macro(name) {
      let value = macros.get(name);
      for (let step = 0; step < MOST_ALIASES; step++) value = macros.get(value) ?? value;
      return value;
    },
  };
}
