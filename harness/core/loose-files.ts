import { resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { LooseFiles } from '../model/options.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { statOf } from '../system/files.ts';

const LOOSE_ROLES = { against: 'reference', generator: 'generator', validator: 'validator' } as const;

/** The problem, with the programs that the caller named in place of its own. */
export function withLooseFiles(definition: ProblemDefinition, files: LooseFiles): ProblemDefinition {
  const programs = { ...definition.programs };
  for (const [name, role] of Object.entries(LOOSE_ROLES)) {
    const file = files[name as keyof LooseFiles];
    if (file && !statOf(file)) throw new InputError(`${file} does not exist.`, `Give --${name} the path of a program.`);
    if (file) programs[role] = resolve(file);
  }
  return { ...definition, programs };
}
