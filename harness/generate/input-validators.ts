// Input validators that are programs: they read the input, and end with 42 if it is valid.
import { join, parse } from 'node:path';
import { hasOwnScripts } from '../compile/own-scripts.ts';
import { readPackageProgram } from '../compile/package-source.ts';
import type { Program } from '../compile/program.ts';
import { availabilityOf } from '../judge/examples.ts';
import type { Machine } from '../judge/machine.ts';
import { ACCEPTED } from '../judge/protocol.ts';
import type { ValidatorArgs } from '../model/package.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { clip } from '../model/text.ts';
import type { Toolkit } from './toolkit.ts';

/** A package's input validators: the paths of those that run here, and why each of the others does not. */
export async function findValidators(
  machine: Machine,
  { folder, package: rules }: ProblemDefinition,
): Promise<{ usable: string[]; obstacles: string[] }> {
  const found = { usable: [] as string[], obstacles: [] as string[] };
  for (const path of rules?.inputValidators.map((name) => join(folder, name)) ?? []) {
    const { obstacle } = hasOwnScripts(path) ? {} : await availabilityOf(machine, () => readPackageProgram(path, {}));
    if (obstacle) found.obstacles.push(obstacle);
    else found.usable.push(path);
  }
  return found;
}

function argsFor({ source }: Program, args: ValidatorArgs): string[] {
  if (Array.isArray(args)) return args;
  const { base, name } = parse(source.name);
  return Object.entries(args).find(([key]) => key === base || key === name)?.[1] ?? [];
}

/** What the first validator to refuse the input says. `extra` follows each validator's own arguments. */
export async function firstComplaint(
  toolkit: Toolkit,
  input: string | Buffer,
  args: ValidatorArgs = [],
  extra: string[] = [],
): Promise<string | undefined> {
  for (const validator of toolkit.validators) {
    const { exitCode, signal, stderr, stdout } = await toolkit.run(validator, input, [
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
export async function complaintInEveryGroup(toolkit: Toolkit, input: string): Promise<string | undefined> {
  const { package: rules, solutionArgs } = toolkit.problem;
  let complaint: string | undefined;
  for (const args of rules?.validatorArgs ?? [[]]) {
    complaint = await firstComplaint(toolkit, input, args, solutionArgs);
    if (!complaint) break;
  }
  return complaint;
}
