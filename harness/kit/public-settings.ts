import { posix } from 'node:path';
import { jsonIn } from '../compile/languages/node/config.ts';
import type { SourceFile } from '../compile/source.ts';
import { asJson, type Files } from './part.ts';

/** A project's settings may name hidden files, so only what compiling heeds is written out. Nothing for another file. */
export function publicSettings(file: SourceFile): Files[number] | undefined {
  const name = posix.basename(file.key);
  const { extends: base, compilerOptions, type, imports } = jsonIn(file);
  if (/^[jt]sconfig(\.[\w-]+)?\.json$/.test(name)) return [file.key, asJson({ extends: base, compilerOptions })];
  return name === 'package.json' ? [file.key, asJson({ type, imports })] : undefined;
}
