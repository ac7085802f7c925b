// The plan in problem.yaml, and the ways in which a problem can be asked for a random input.
import { join, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { firstOfEach } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import { groupOf } from '../model/group.ts';
import { phrase, theOption, thePath, type Wording } from '../model/phrase.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { type GeneratorCall, type PlanLine, SEED_MARK } from '../model/problem-programs.ts';
import type { ProblemConfig } from './config.ts';
import { CONFIG_NAME } from './workspace.ts';

/** Split as a shell would. No shell runs them. */
export function wordsOf(command: string, where: Wording): string[] {
  return parse(command, (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    const sign = 'op' in word ? word.op : '#';
    throw new InputError(
      'bad-usage',
      phrase`${where} has "${sign}", and no shell runs it.`,
      'Remove that, or put it in quotes.',
    );
  });
}

export function planIn(folder: string, { plan }: ProblemConfig): PlanLine[] | undefined {
  if (!plan) return undefined;
  return Object.entries(plan).map(([name, given]) => {
    const { run, count } = typeof given === 'string' ? { run: given, count: undefined } : given;
    const where = phrase`In ${thePath(join(folder, CONFIG_NAME))}, the plan for ${name}`;
    const [program, ...args] = wordsOf(run, where);
    const refuse = (complaint: string, fix: string): never => {
      throw new InputError('bad-file', phrase`${where} ${complaint}.`, fix);
    };
    if (!program) return refuse('is empty', 'Name a generator in the problem, and its arguments.');
    if ((count ?? 1) > 1 && !args.some((each) => each.includes(SEED_MARK)))
      refuse(`would make the same case ${count} times`, `Put ${SEED_MARK} among its arguments.`);
    return {
      name,
      text: [program, ...args].join(' '),
      file: resolve(folder, program),
      args,
      count,
      group: groupOf(name),
    };
  });
}

export const withSeed = (args: string[], seed: number): string[] =>
  args.map((each) => each.replaceAll(SEED_MARK, String(seed)));

/** A generator that the plan calls needs the plan's arguments, unless the user has named it. */
export function randomCallsOf({ programs: { generator }, programRules, request }: ProblemDefinition): GeneratorCall[] {
  const { plan = [], generatorArgs } = programRules;
  const isSeeded = (args: string[]): boolean => args.some((each) => each.includes(SEED_MARK));
  if (generatorArgs) {
    const [file, ...others] = generator ? [generator] : new Set(plan.map((line) => line.file));
    if (others.length > 0)
      throw new InputError(
        'bad-usage',
        'The plan has several generators.',
        phrase`Name one with ${theOption('generator')}.`,
      );
    if (!isSeeded(generatorArgs))
      throw new InputError(
        'bad-usage',
        'Every input would be the same.',
        phrase`Put ${SEED_MARK} in ${theOption('generatorArgs')}.`,
      );
    return file ? [{ file, args: generatorArgs }] : [];
  }
  const isAlone =
    generator && (request.namedPrograms.includes(generator) || !plan.some(({ file }) => file === generator));
  if (isAlone) return [{ file: generator, args: [SEED_MARK] }];
  const seeded = plan.filter(({ args }) => isSeeded(args));
  // Lines that differ only in their names would give the same inputs.
  return firstOfEach(seeded, ({ file, args, group }) => JSON.stringify([file, args, group]));
}

export const hasRandomInputs = (problem: ProblemDefinition): boolean => randomCallsOf(problem).length > 0;
