// The package's solutions, and what their tags demand of them.

import { join, relative, sep } from 'node:path';
import type { ExampleSolution, Requirement } from '../../model/example.ts';
import { isFile } from '../../system/files.ts';
import type { Descriptor } from './descriptor.ts';

export const SOLUTIONS_FOLDER = 'solutions';

const failing = (...required: NonNullable<Requirement['required']>): Requirement => ({
  permitted: ['AC', ...required],
  required,
});

const TAGS = new Map<string, Requirement>([
  ['main', { permitted: ['AC'] }],
  ['accepted', { permitted: ['AC'] }],
  ['rejected', { required: ['WA', 'TLE', 'RTE'], takesPartialCredit: true }],
  ['wrong-answer', { ...failing('WA'), takesPartialCredit: true }],
  ['presentation-error', failing('PE')],
  ['runtime-error', failing('RTE')],
  ['time-limit-exceeded', failing('TLE')],
  ['memory-limit-exceeded', failing('MLE')],
  ['time-limit-exceeded-or-memory-limit-exceeded', failing('TLE', 'MLE')],
  ['time-limit-exceeded-or-accepted', { permitted: ['AC', 'TLE'] }],
]);

/** Its extension would have it run as Python 3. */
export const isPython2 = (type: string): boolean => /^python\.(2|pypy2)\b/.test(type);

function excuseFor(tag: string, { path, type }: { path: string; type: string }): string | undefined {
  if (!TAGS.has(tag)) return `Its tag, "${tag}", promises no verdict.`;
  if (!isFile(path)) return 'It is not in the package.';
  return isPython2(type) ? 'It is in Python 2, which tiltyard does not run.' : undefined;
}

export function solutionsIn(xml: Descriptor): ExampleSolution[] {
  return xml.all('assets/solutions/solution').map((solution) => {
    const [tag, source] = [solution.attributes.tag ?? '', xml.source(solution)];
    const requirement = TAGS.get(tag);
    return {
      name: relative(join(xml.folder, SOLUTIONS_FOLDER), source.path).replaceAll(sep, '/'),
      requirements: requirement ? [requirement] : [],
      isModel: tag === 'main',
      isRight: tag === 'main' || tag === 'accepted',
      excuse: excuseFor(tag, source),
    };
  });
}
