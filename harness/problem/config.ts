import * as z from 'zod/mini';
import { MAX_MEMORY_MIB, MAX_TIME_SECONDS } from '../model/limits.ts';
import { COMPARISON_MODES } from '../model/problem.ts';

import { amount, type Fail, oneOf, readYaml, section } from './yaml-file.ts';

const FORMAT_VERSION = 1;

export const configSchema = section({
  version: z.optional(z.literal(FORMAT_VERSION, `${FORMAT_VERSION}; a later format needs a later tiltyard`)),
  title: z.optional(z.string('text')),
  source: z.optional(z.string('text')),
  limits: z.optional(
    section({
      time: z.optional(amount('seconds', 0.001, MAX_TIME_SECONDS)),
      memory: z.optional(amount('MiB', 1, MAX_MEMORY_MIB)),
      output: z.optional(amount('MiB', 0.001, 1024)),
    }),
  ),
  comparison: z.optional(oneOf(COMPARISON_MODES)),
  tolerance: z.optional(amount('units', 0, 1)),
  oneQueryPerLine: z.optional(z.boolean('true or false')),
  bruteForceMaxBytes: z.optional(amount('bytes', 1, 2 ** 30)),
  groups: z.optional(
    z.array(
      section({
        name: z.string('the name of a folder of cases, in quotes if it is a number'),
        points: amount('points', 0, 1_000_000),
        scoring: z.optional(oneOf(['all-or-nothing', 'per-case'])),
      }),
      'a list of groups',
    ),
  ),
});

export type Config = z.infer<typeof configSchema>;

function crossCheck(config: Config, fail: Fail): void {
  if (config.tolerance !== undefined && config.comparison !== 'float') {
    fail(['tolerance'], 'tolerance has no effect.', 'Add "comparison: float", or remove it.');
  }
  for (const [index, { name }] of (config.groups ?? []).entries()) {
    if (config.groups?.findIndex((group) => group.name === name) === index) continue;
    fail(['groups', index], `the group "${name}" is listed twice.`, 'Remove one.');
  }
}

export function readConfig(file: string): Config {
  return readYaml(file, configSchema, crossCheck);
}
