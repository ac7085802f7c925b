import { groupBy } from '../../model/collections.ts';
import { TEST_STEP } from '../../model/test-case.ts';

/** For narrow places, a test's own title, with only as many of the blocks around it as tell it from the others. */
export function shortNames(names: string[], level = 1): Map<string, string> {
  const alike = groupBy(new Set(names), (name) => name.split(TEST_STEP).slice(-level).join(TEST_STEP));
  return new Map(
    [...alike].flatMap(([ending, sharing]): [string, string][] =>
      sharing.length > 1 ? [...shortNames(sharing, level + 1)] : [[sharing[0], ending]],
    ),
  );
}
