// How the Kattis format calls an output validator, which is also how tiltyard calls any checker that is a program.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { numberIn } from '../../check/tokens.ts';
import { describeCrash, type Program } from '../../compile/program.ts';
import { workingFilesOf } from '../../compile/source.ts';
import { JudgeError } from '../../model/errors.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { Finding } from '../../model/result.ts';
import { clip } from '../../model/text.ts';
import type { CaseData } from '../../problem/cases.ts';
import type { Execution, Job } from '../../sandbox/execute.ts';
import { nodeJob } from '../../sandbox/node-job.ts';
import { decodeText, isFile, readBytes } from '../../system/files.ts';
import { packageFile } from '../../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../system/temporary.ts';
import type { Machine } from '../machine.ts';
import { isAuthored } from '../problem-program.ts';
import type { Rules } from '../rules.ts';

export const [ACCEPTED, REJECTED] = [42, 43];

const oneLine = (text = ''): string =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');

/** One call of a checker or interactor: its files, its command, and what it ruled. */
export class ProtocolCall {
  readonly job: Job;
  readonly #program: Program;
  readonly #sought: string[] | undefined;
  readonly #folder = makeTemporaryFolder();

  static async use<T>(
    machine: Machine,
    program: Program,
    data: CaseData,
    rules: Rules,
    work: (call: ProtocolCall) => Promise<T>,
  ): Promise<T> {
    const call = new ProtocolCall(machine, program, data, rules);
    return work(call).finally(() => removeTemporaryFolder(call.#folder));
  }

  private constructor({ sandbox, signal }: Machine, program: Program, data: CaseData, rules: Rules) {
    const [input, answer, feedback] = ['input', 'answer', 'feedback/'].map((name) => join(this.#folder, name)) as [
      string,
      string,
      string,
    ];
    writeFileSync(input, data.input);
    writeFileSync(answer, data.answer);
    mkdirSync(feedback);
    const host = packageFile('dist', 'runtime', 'protocol-host.cjs');
    this.#program = program;
    this.#sought = rules.soughtMessages;
    this.job = {
      ...(isAuthored(program)
        ? nodeJob(sandbox, host, TOOL_LIMITS, program.script.readable)
        : program.job(sandbox, TOOL_LIMITS)),
      files: workingFilesOf(program.source),
      signal,
    };
    const { command } = this.job;
    command.args.push(
      ...(isAuthored(program) ? ['interactor', program.script.file] : []),
      input,
      answer,
      feedback,
      ...(data.checkerArgs ?? rules.checkerArgs ?? []),
    );
    command.readable.push(this.#folder);
    command.writable = feedback;
  }

  /** Any other ending than yes or no, even exit code 0, is the judge's failure. */
  ruling(run: Execution): Finding {
    if (run.exitCode !== ACCEPTED && run.exitCode !== REJECTED) {
      const { message, location } = describeCrash(this.#program, run);
      const cause = run.stoppedFor ? `It went over its ${run.stoppedFor} limit.` : message;
      const where = location ? `${location.file}:${location.line}` : this.#program.source.name;
      throw new JudgeError(`${where} did not end with ${ACCEPTED} or ${REJECTED}. ${cause}`);
    }
    const [forJudges, forTeam] = ['judgemessage.txt', 'teammessage.txt'].map((name) => this.#feedback(name));
    const shown = (text = ''): string => clip(oneLine(text.slice(0, 4096)), 1000);
    // An authored interactor's reason is written for the student.
    const isSecret = forJudges !== undefined && !isAuthored(this.#program);
    return {
      verdict: run.exitCode === ACCEPTED ? 'AC' : 'WA',
      message: shown(forJudges ?? forTeam) || undefined,
      teamMessage: isSecret ? shown(forTeam) : undefined,
      foundMessages: this.#sought?.filter((each) => oneLine(forJudges).includes(oneLine(each))),
      points: this.#number('score.txt'),
      pointsShare: this.#number('score_multiplier.txt'),
    };
  }

  #feedback(name: string): string | undefined {
    const file = join(this.#folder, 'feedback', name);
    return (isFile(file) && decodeText(readBytes(file, TOOL_LIMITS.outputMiB)).trim()) || undefined;
  }

  #number(name: string): number | undefined {
    if (!isFile(join(this.#folder, 'feedback', name))) return undefined;
    const text = this.#feedback(name) ?? '';
    const value = numberIn(Buffer.from(text));
    if (!Number.isNaN(value)) return value;
    throw new JudgeError(`${this.#program.source.name} wrote "${clip(text, 40)}" to ${name}, which is not a number.`);
  }
}
