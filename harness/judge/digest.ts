// What a stored result depends on. The result cache, measured time limits, compiled programs and the queue go by these.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Installation, Language } from '../compile/language.ts';
import type { Source } from '../compile/source.ts';
import { messageOf } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import type { TestCase } from '../model/test-case.ts';
import { type CaseData, readCase } from '../problem/cases.ts';
import { digestOf, filesAt, sha256, statOf, writeWhole } from '../system/files.ts';
import { buildDigest } from '../system/installation.ts';
import { quietly } from '../system/quietly.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Machine } from './machine.ts';
import { arbitersOf, type Rules } from './rules.ts';

const MOST_HASHED_MIB = 4;
const digests = new WeakMap<Source, string>();

/** Its content, wherever it lies. */
export function sourceDigest(source: Source): string {
  if (!digests.has(source)) digests.set(source, digestOf(source.files.map(({ path, ...content }) => content)));
  return digests.get(source) as string;
}

/** Languages count only through `judgeDigest`, so that a change to one spares the results of the others. */
export function rulesDigest(rules: Rules): string {
  const { arbiter, outputChecker, languages, kind, ...rest } = rules;
  const played = kind.type === 'tests' ? kind.suite.digest : kind;
  return digestOf([played, rest, arbitersOf(rules).map((source) => [sourceDigest(source), source.protocol])]);
}

export function caseDigest({ input, answer, files, ...settings }: CaseData): string {
  return digestOf([sha256(input), sha256(answer), settings, files?.map(({ key, content }) => [key, sha256(content)])]);
}

/** By content or, where that would take long, by size and time. */
function installedDigest(path: string): string {
  const files = filesAt(path).map((file) => ({ file, stats: statOf(file) }));
  const isSmall = files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) <= MOST_HASHED_MIB * MIB;
  const contentOf = (file: string): string | undefined => quietly(() => sha256(readFileSync(file)));
  return digestOf(
    files.map(({ file, stats }) => [
      file,
      isSmall && stats?.isFile() ? contentOf(file) : [stats?.size, stats?.mtimeMs],
    ]),
  );
}

export function machineDigest({ record }: Machine): string {
  return digestOf([buildDigest(), record, process.version, process.platform, process.arch]);
}

/** This build, and what the language runs on here. */
export async function judgeDigest(machine: Machine, language: Language, withLibraries: boolean): Promise<string> {
  const describe = async ({ version, settings, paths, libraries }: Installation): Promise<unknown> => [
    version,
    settings,
    paths.map(installedDigest),
    withLibraries && (await libraries?.()),
  ];
  const installation = await language.installation(machine.sandbox).then(describe).catch(messageOf);
  return digestOf([machineDigest(machine), installation]);
}

export type CopiedCase = TestCase & { digest: string };

/** Private copies of cases, so that what is judged is what was digested, whatever happens to the originals. */
export class CaseCopies {
  readonly #copies = new WeakMap<TestCase, CopiedCase>();
  #folder: string | undefined;

  of = (testCase: TestCase | CopiedCase): CopiedCase => {
    if ('digest' in testCase) return testCase;
    const known = this.#copies.get(testCase);
    if (known) return known;
    const data = readCase(testCase);
    const digest = caseDigest(data);
    const [inputFile, answerFile] = [
      this.#store(`${digest}.in`, data.input),
      this.#store(`${digest}.ans`, data.answer),
    ];
    // Many cases may have one large file.
    const solutionFiles = data.files?.map(({ key, content }) => ({ key, file: this.#store(sha256(content), content) }));
    const copy = { ...testCase, inputFile, lacksInput: undefined, answerFile, solutionFiles, digest };
    this.#copies.set(testCase, copy);
    return copy;
  };

  dispose(): void {
    if (this.#folder) removeTemporaryFolder(this.#folder);
  }

  #store(name: string, content: Buffer): string {
    this.#folder ??= makeTemporaryFolder();
    const file = join(this.#folder, name);
    if (!statOf(file)) writeWhole(file, content);
    return file;
  }
}
