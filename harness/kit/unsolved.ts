// Code that passes every case is the answer, whether or not it is a copy of a file that we know.

import { join } from 'node:path';
import { isSource } from '../course/ownership.ts';
import { readProgram } from '../judge/choose.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { runSolutions } from '../judge/run.ts';
import { snapshotForCall } from '../judge/snapshot.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import { phrase, theOption, thePath, theShellWord } from '../model/phrase.ts';
import type { SolutionResult } from '../model/result.ts';
import { allNamesIn, isFolder, isInside, meantPath, readBytes, realPathOf, writeWhole } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import { withMembers } from './archives.ts';
import { isLeftover } from './leftovers.ts';

/** Judges what students get of one problem: each folder and each file, also in a zip. */
export class Unsolved {
  readonly #judge: LocalJudge;
  readonly #problem: Prepared;
  readonly #declared: string[];
  /** The programs that were judged, by their files. A folder may be the same one as a file in it. */
  readonly #tried = new Set<string>();

  constructor(judge: LocalJudge, problem: Prepared, declaredPublic: string[]) {
    this.#judge = judge;
    this.#problem = problem;
    this.#declared = declaredPublic.map(realPathOf);
  }

  /** `zip` is the file that it was unpacked from. */
  async require(path: string, zip?: string): Promise<void> {
    if (this.#isDeclared(path)) return;
    // What is in a folder comes first, so that a refusal names no more than it must.
    if (isFolder(path)) {
      for (const name of allNamesIn(path)) if (!isLeftover(name)) await this.require(join(path, name), zip);
    } else if (!zip) await this.#requireOfMembers(path);
    const result = await this.#resultOf(path);
    const shown = thePath(zip ?? path);
    const flag = theOption('public', theShellWord(shown));
    if (result?.verdict === 'JE') {
      const cause = (result.diagnostics?.[0] ?? result.cases.at(-1))?.message;
      throw new JudgeError(
        'judge-failed',
        phrase`${shown} could not be tried, so no kit was written. ${cause} To do without, add ${flag}`,
      );
    }
    if (result?.verdict !== 'AC' || result.score < result.maxScore) return;
    throw new InputError(
      'unsafe',
      phrase`${shown} has code that passes every case of ${this.#problem.id}. No kit was written.`,
      phrase`Take the answer out of it or, if students are to have working code, add ${flag}`,
    );
  }

  #isDeclared = (path: string): boolean => this.#declared.some((each) => isInside(each, realPathOf(path)));

  async #requireOfMembers(path: string): Promise<void> {
    const members: [string, Buffer][] = [];
    for await (const [name, content] of withMembers('.', readBytes(path, MAX_CASE_MIB)))
      if (isSource(name)) members.push([name, content]);
    if (members.length === 0) return;
    const scratch = makeTemporaryFolder();
    try {
      for (const [name, content] of members) writeWhole(join(scratch, join('/', name)), content);
      await this.require(scratch, path);
    } finally {
      removeTemporaryFolder(scratch);
    }
  }

  /** Nothing if it is not one program that this machine can run, or if that needs no trying. */
  async #resultOf(path: string): Promise<SolutionResult | undefined> {
    try {
      const source = await readProgram(this.#judge, path, this.#problem);
      const paths = source.files.map((file) => meantPath(file.path));
      // A course's starter code fills in, so every part of it is the same program as the whole.
      const own = source.files.filter(
        ({ key, raw, role }) =>
          role !== 'spare' && !this.#problem.suite?.starter.some((each) => each.key === key && each.raw === raw),
      );
      const identity = own.map((file) => meantPath(file.path)).join('\0');
      const code = paths.filter((each, at) => (at === 0 || isSource(each)) && isInside(meantPath(path), each));
      if (this.#tried.has(identity) || (code.length > 0 && code.every(this.#isDeclared))) return undefined;
      this.#tried.add(identity);
      return (await runSolutions(snapshotForCall(this.#judge, this.#problem), [source], { failFast: true })).results[0];
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
