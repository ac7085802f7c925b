// Input validators that are programs: they read the input, and end with 42 if it is valid.

import { parse } from 'node:path';
import type { Program } from '../compile/program.ts';
import { ACCEPTED } from '../judge/graders/protocol.ts';
import type { ValidatorArgs } from '../model/problem.ts';
import { clip } from '../model/text.ts';
import { validatorArgsAmong } from '../problem/cases.ts';
import type { CompiledProblem } from './compiled-problem.ts';

function argsFor({ source }: Program, args: ValidatorArgs): string[] {
  if (Array.isArray(args)) return args;
  const { base, name } = parse(source.name);
  return Object.entries(args).find(([key]) => key === base || key === name)?.[1] ?? [];
}

/** What the first validator to refuse the input says. `extra` follows each validator's own arguments. */
export async function firstComplaint(
  compiled: CompiledProblem,
  input: string | Buffer,
  args: ValidatorArgs = [],
  extra: string[] = [],
): Promise<string | undefined> {
  for (const validator of compiled.validators.usable) {
    const { exitCode, signal, stderr, stdout } = await compiled.run(validator, input, [
      ...argsFor(validator, args),
      ...extra,
    ]);
    if (exitCode === ACCEPTED) continue;
    const said = clip(`${stderr}${stdout}`.trim().split('\n').at(-1) ?? '', 300);
    return `${validator.source.name} ended with ${signal ?? exitCode}, not ${ACCEPTED}${said && `: ${said}`}`;
  }
  return undefined;
}

/** For an input that is in no group: it is valid if some group would take it. */
export async function complaintInEveryGroup(compiled: CompiledProblem, input: string): Promise<string | undefined> {
  const { cases, solutionArgs } = compiled.problem;
  let complaint: string | undefined;
  for (const args of cases ? validatorArgsAmong(cases) : [[]]) {
    complaint = await firstComplaint(compiled, input, args, solutionArgs);
    if (!complaint) break;
  }
  return complaint;
}
