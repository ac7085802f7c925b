// The YAML files under data/: testdata.yaml in the legacy format, test_group.yaml and NAME.yaml since.

import * as z from 'zod/mini';
import type { ValidatorArgs } from '../../model/test-case.ts';
import { ARGS } from '../case-args.ts';
import { amount, oneOf, section } from '../yaml-file.ts';
import { number, oneOrMore, text, texts, truth, wordsOf } from './package-yaml.ts';

const named = z.union([text, section({ name: text, flags: z.optional(text) })], 'text, or a name with flags');
const points = amount('points', 0, Number.MAX_SAFE_INTEGER);

const validatorKeys = {
  input_validator_args: z.union([oneOrMore, z.record(text, oneOrMore)], 'a list, or a list for each validator'),
  output_validator_args: oneOrMore,
};
const caseKeys = {
  ...validatorKeys,
  args: ARGS,
  input_visualizer_args: texts,
  output_visualizer_args: texts,
  full_feedback: truth,
};

export const LEGACY_GROUP = z.partial(
  section({
    on_reject: oneOf(['break', 'continue']),
    grading: oneOf(['default', 'custom']),
    grader_flags: text,
    input_validator_flags: named,
    output_validator_flags: named,
    ...validatorKeys,
    accept_score: z.coerce.number('a number'),
    reject_score: z.coerce.number('a number'),
    range: text,
  }),
);

export const TEST_GROUP = z.partial(
  section({
    max_score: z.union([points, z.literal('unbounded')], 'a number of points, or unbounded'),
    score_aggregation: oneOf(['pass-fail', 'sum', 'min']),
    require_pass: oneOrMore,
    static_validation_score: z.union([number, text]),
    static_validator_args: texts,
    ...caseKeys,
  }),
);

export const TEST_CASE = z.partial(section({ ...caseKeys, hint: z.unknown(), description: z.unknown() }));

export type DataSettings = z.infer<typeof LEGACY_GROUP> & z.infer<typeof TEST_GROUP>;

export function inputValidatorArgs(settings: DataSettings): ValidatorArgs {
  const { input_validator_flags: flags, input_validator_args: args } = settings;
  if (typeof flags === 'object') return { [flags.name]: wordsOf(flags.flags) };
  if (typeof args !== 'object' || Array.isArray(args)) return wordsOf(args ?? flags);
  return Object.fromEntries(Object.entries(args).map(([name, words]) => [name, wordsOf(words)]));
}

/** The specification calls a lone text a validator's name; packages use it for arguments. Both work. */
export function outputValidatorArgs(settings: DataSettings, validatorNames: string[]): string[] {
  const { output_validator_flags: flags, output_validator_args: args } = settings;
  if (typeof flags === 'object') return wordsOf(flags.flags);
  return flags && validatorNames.includes(flags) ? [] : wordsOf(args ?? flags);
}
