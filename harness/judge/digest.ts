// What a stored result depends on. The result cache, measured time limits, compiled programs and the queue go by these.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Source } from '../compile/source.ts';
import type { Toolchain } from '../compile/toolchain.ts';
import { testedToolchain } from '../compile/toolchain-test.ts';
import { messageOf } from '../model/errors.ts';
import type { Language } from '../model/language.ts';
import { MIB } from '../model/limits.ts';
import type { TestCase } from '../model/problem.ts';
import { type CaseData, readCase } from '../problem/cases.ts';
import { digestOf, isFolder, pathsUnder, sha256, statOf, writeWhole } from '../system/files.ts';
import { buildDigest } from '../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Machine } from './machine.ts';
import type { Rules } from './rules.ts';

/** Its content, wherever it lies. */
export function sourceDigest({ files }: Source): string {
  return digestOf(files.map(({ path, ...content }) => content));
}

/** Languages count only through `judgeDigest`, so that a change to one spares the results of the others. */
export function rulesDigest({ arbiter, languages, ...rest }: Rules): string {
  return digestOf([rest, arbiter && sourceDigest(arbiter)]);
}

export function caseDigest({ input, answer, ...settings }: CaseData): string {
  return digestOf([sha256(input), sha256(answer), settings]);
}

/** Small files by their content, and large ones by their size and time. */
function installedDigest(path: string): string {
  const files = isFolder(path) ? pathsUnder(path).map((name) => join(path, name)) : [path];
  return digestOf(
    files.map((file) => {
      const stats = statOf(file);
      try {
        return [
          file,
          stats?.isFile() && stats.size <= MIB ? sha256(readFileSync(file)) : [stats?.size, stats?.mtimeMs],
        ];
      } catch {
        return file;
      }
    }),
  );
}

/** This build and this machine's toolchain for the language, or for TypeScript and JavaScript. */
export async function judgeDigest({ sandbox, record }: Machine, language: Language | undefined): Promise<string> {
  const describe = ({ version, tools }: Toolchain): unknown => [
    version,
    ...[...Object.values(tools), ...(language?.readable ?? [])].map(installedDigest),
  ];
  const toolchain = language && (await testedToolchain(sandbox, language).then(describe, messageOf));
  return digestOf([buildDigest(), record, process.version, process.platform, process.arch, language, toolchain]);
}

/** Private copies of cases, so that what is judged is what was digested, whatever happens to the originals. */
export class CaseCopies {
  readonly #copies = new WeakMap<TestCase, TestCase & { digest: string }>();
  #folder: string | undefined;

  of = (testCase: TestCase): TestCase & { digest: string } => {
    const known = this.#copies.get(testCase);
    if (known) return known;
    this.#folder ??= makeTemporaryFolder();
    const data = readCase(testCase);
    const digest = caseDigest(data);
    const [inputFile, answerFile] = [join(this.#folder, `${digest}.in`), join(this.#folder, `${digest}.ans`)];
    writeWhole(inputFile, data.input);
    writeWhole(answerFile, data.answer);
    const copy = { ...testCase, inputFile, answerFile, digest };
    this.#copies.set(testCase, copy);
    return copy;
  };

  dispose(): void {
    if (this.#folder) removeTemporaryFolder(this.#folder);
  }
}
