import type { Comparison, ValidatorFlags } from '../../model/comparison.ts';
import { InputError } from '../../model/errors.ts';

const SWITCHES = { case_sensitive: 'isCaseSensitive', space_change_sensitive: 'isSpaceSensitive' } as const;
const TOLERANCES = {
  float_absolute_tolerance: ['absoluteTolerance'],
  float_relative_tolerance: ['relativeTolerance'],
  float_tolerance: ['absoluteTolerance', 'relativeTolerance'],
} as const;

/** The default validator with these arguments. In the legacy format a later tolerance replaces an earlier one. */
export function defaultValidator(words: string[], where: string, mayRepeat: boolean): Comparison {
  const flags: ValidatorFlags = {};
  const refuse = (complaint: string, fix: string): InputError =>
    new InputError('bad-problem', `${where}: the default output validator ${complaint}.`, fix);
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (Object.hasOwn(SWITCHES, word)) {
      flags[SWITCHES[word as keyof typeof SWITCHES]] = true;
      continue;
    }
    if (!Object.hasOwn(TOLERANCES, word)) {
      throw refuse(`has no flag "${word}"`, `Use ${Object.keys({ ...SWITCHES, ...TOLERANCES }).join(', ')}.`);
    }
    const value = Number(words[++at] || Number.NaN);
    if (!Number.isFinite(value) || value < 0) throw refuse(`needs a number after ${word}`, 'Give one, such as 1e-6.');
    for (const key of TOLERANCES[word as keyof typeof TOLERANCES]) {
      if (key in flags && !mayRepeat) throw refuse('is given the same tolerance twice', `Remove ${word}.`);
      flags[key] = value;
    }
  }
  return { mode: 'kattis', flags };
}
