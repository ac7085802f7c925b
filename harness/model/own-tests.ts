// The cases of a problem that marks the student's own tests.
import { SAMPLE_GROUP } from './group.ts';

/** It earns nothing, and without it no other case does. */
export const RIGHT_CASE = `${SAMPLE_GROUP}/your tests pass on a right solution`;
/** Each of its cases is accepted if the tests catch that version. */
export const FAULTY_GROUP = 'faulty versions';

/** What that first case says where no test ran. */
export const NO_TESTS =
  'No tests of your own were handed in. Unchanged copies of those that you were given do not count.';
export const ALL_SKIPPED = 'All of the tests are skipped.';
