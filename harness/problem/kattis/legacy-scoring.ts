import { InputError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import type { ScoringGroup } from '../../model/scoring-tree.ts';
import { type DataFolder, isDataFolder } from './data-tree.ts';
import { unsupported } from './files.ts';
import { wordsOf } from './package-yaml.ts';

const VERDICT_RULES = ['worst_error', 'first_error', 'always_accept'] as const;
const AGGREGATIONS = ['sum', 'avg', 'min', 'max'] as const;
const FLAGS: string[] = [...VERDICT_RULES, ...AGGREGATIONS, 'ignore_sample', 'accept_if_any_accepted'];

function rangeOf({ file, settings: { range = '-inf inf' } }: DataFolder): Pick<ScoringGroup, 'min' | 'max'> {
  const [min, max, ...rest] = wordsOf(range).map((word) => Number(word.replace(/inf$/, 'Infinity')));
  if (min === undefined || max === undefined || rest.length > 0 || !(min <= max)) {
    throw new InputError(
      'bad-problem',
      phrase`${thePath(file)}: "${range}" is not a range.`,
      'Give two numbers, such as "0 100".',
    );
  }
  return { min: Number.isFinite(min) ? min : undefined, max: Number.isFinite(max) ? max : undefined };
}

/** Every folder is a group, under the default grader. */
export function legacyScoring(folder: DataFolder, scoreFiles: ScoringGroup['scoreFiles']): ScoringGroup {
  const { name, file, settings } = folder;
  if (settings.grading === 'custom') throw unsupported(file, 'custom graders');
  // no_errors is an older name that problemtools still takes.
  const flags = wordsOf(settings.grader_flags).map((flag) => (flag === 'no_errors' ? 'worst_error' : flag));
  const stray = flags.find((flag) => !FLAGS.includes(flag));
  if (stray)
    throw new InputError(
      'bad-problem',
      phrase`${thePath(file)}: the grader has no flag "${stray}".`,
      `Use ${FLAGS.join(', ')}.`,
    );
  const lastOf = <Flag extends string>(choices: readonly Flag[]): Flag | undefined =>
    flags.findLast((flag): flag is Flag => choices.includes(flag as Flag));
  return {
    name,
    ...rangeOf(folder),
    verdictRule: lastOf(VERDICT_RULES) ?? 'worst_error',
    aggregation: lastOf(AGGREGATIONS) ?? 'sum',
    acceptsIfAny: flags.includes('accept_if_any_accepted'),
    stopsAtReject: settings.on_reject !== 'continue',
    countsOnlyLast: name === '' && flags.includes('ignore_sample'),
    acceptScore: settings.accept_score ?? 1,
    rejectScore: settings.reject_score ?? 0,
    scoreFiles,
    members: folder.members.map((member) => (isDataFolder(member) ? legacyScoring(member, scoreFiles) : member.name)),
  };
}
