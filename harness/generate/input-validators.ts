// Input validators that are programs: they read the input, and end with 42 if it is valid.

import { parse } from 'node:path';
import type { Program } from '../compile/program.ts';
import { ACCEPTED } from '../judge/graders/protocol.ts';
import type { Invocation, ValidatorArgs } from '../model/problem.ts';
import { clip } from '../model/text.ts';
import { validatorArgsAmong } from '../problem/cases.ts';
import type { CompiledProblem } from './compiled-problem.ts';

function argsFor({ source }: Program, args: ValidatorArgs): string[] {
  if (Array.isArray(args)) return args;
  const { base, name } = parse(source.name);
  return Object.entries(args).find(([key]) => key === base || key === name)?.[1] ?? [];
}

/** What the first validator to refuse the input says. The solution's arguments follow each validator's own. */
export async function firstComplaint(
  compiled: CompiledProblem,
  input: string | Buffer,
  args: ValidatorArgs = [],
  { solutionArgs = [], solutionFiles }: Invocation = {},
): Promise<string | undefined> {
  for (const validator of compiled.validators.usable) {
    const { exitCode, signal, stderr, stdout } = await compiled.run(
      validator,
      input,
      [...argsFor(validator, args), ...solutionArgs],
      solutionFiles,
    );
    if (exitCode === ACCEPTED) continue;
    const said = clip(`${stderr}${stdout}`.trim().split('\n').at(-1) ?? '', 300);
    return `${validator.source.name} ended with ${signal ?? exitCode}, not ${ACCEPTED}${said && `: ${said}`}`;
  }
  return undefined;
}

/** For an input that is in no group: it is valid if some group would take it. */
export async function complaintInEveryGroup(
  compiled: CompiledProblem,
  input: string,
  invocation: Invocation,
): Promise<string | undefined> {
  const { cases } = compiled.problem;
  let complaint: string | undefined;
  for (const args of cases ? validatorArgsAmong(cases) : [[]]) {
    complaint = await firstComplaint(compiled, input, args, invocation);
    if (!complaint) break;
  }
  return complaint;
}
