import { posix } from 'node:path';
import { jsonIn } from '../compile/languages/node/config.ts';
import { type SourceFile, textOf, wordsIn } from '../compile/source.ts';
import { readSettings } from '../compile/suite/settings.ts';
import { asJson, type Files } from './part.ts';

/** A project's settings may name hidden tests, so only what judging heeds is written out. Nothing for another file. */
export async function publicSettings(file: SourceFile): Promise<Files[number] | undefined> {
  const name = posix.basename(file.key);
  const runner = wordsIn(textOf(file)).has('vitest') ? 'vitest' : undefined;
  if (/^[jt]sconfig(\.[\w-]+)?\.json$/.test(name)) {
    const { extends: base, compilerOptions } = jsonIn(file);
    return [file.key, asJson({ extends: base, compilerOptions, runner })];
  }
  if (/^(jest|vitest|vite)\.config\.\w+$/.test(name))
    return [file.key.replace(/\w+$/, 'json'), asJson({ ...(await readSettings(file)).settings, runner })];
  if (name !== 'package.json') return undefined;
  const { type, imports, dependencies, devDependencies } = jsonIn(file);
  const vitest = Object(devDependencies).vitest ?? Object(dependencies).vitest;
  const { settings: jest } = await readSettings(file);
  return [file.key, asJson({ type, imports, jest, devDependencies: { vitest }, runner })];
}
