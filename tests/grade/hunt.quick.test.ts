import { expect, test } from 'vitest';
import { huntEffortOf } from '../../harness/grade/hunt.ts';
import { huntText } from '../../harness/report/hunt-summary.ts';

test.each([
  [{}, undefined],
  [{ huntSeconds: 0 }, undefined],
  [{ hunt: true }, { runs: 2000, seconds: 60 }],
  [{ huntRuns: 10 }, { runs: 10, seconds: 60 }],
  [{ huntRuns: 10_000 }, { runs: 10_000, seconds: 300 }],
  [{ hunt: true, huntSeconds: 3 }, { seconds: 3 }],
  [
    { huntRuns: 10, huntSeconds: 3 },
    { runs: 10, seconds: 3 },
  ],
])('the effort for %j', (options, effort) => {
  expect(huntEffortOf(options)).toEqual(effort);
});

test.each([
  [[{}], 'The hunt tried no submission. It takes only those with full marks.'],
  [
    [{ huntedInputs: 7 }, { huntedInputs: 9 }],
    'The hunt found nothing wrong with 2 full-marks submissions, in 7 to 9 inputs each.',
  ],
  [
    [{ huntedInputs: 2, counterexample: {} }, { huntedInputs: 9 }],
    'The hunt broke 1 of 2 full-marks submissions. The rest passed 9 inputs. No grade was changed.',
  ],
])('what a hunt came to: %j', (results, text) => {
  expect(huntText({ hunt: { runs: 9, seconds: 60 }, results })).toBe(text);
});
