import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openHarness } from '../../../harness/index.ts';
import { folderWithPackages } from '../../course/support.ts';
import { folderWith, under } from '../../support/cli.ts';

/** Nothing that a student sees may hold it. */
export const SECRET = 'walrus7';

export const clamp = (low = 'n < 0', high = 'n > 9', same = 'n') => `// ${SECRET}
function clamp(n) {
  if (${low}) return 0;
  if (${high}) return 9;
  return ${same};
}
module.exports = { clamp };
`;

export const HEAD = "const test = require('node:test'), assert = require('node:assert'), fs = require('node:fs');\n";
export const IMPORT = "const { clamp } = require('../clamp.js');\n";
export const checks = (...pairs) =>
  pairs.map(([n, to]) => `test('clamps ${n}', () => assert.equal(clamp(${n}), ${to}));\n`).join('');
export const testsOf = (body) => HEAD + IMPORT + body;
export const [LOW, HIGH] = [
  [-1, 0],
  [10, 9],
];

export const WITHOUT_WRONG = {
  'problem.yaml': 'public: [test/basic.test.js]\nlimits: { time: 3 }',
  'test/basic.test.js': testsOf(checks([5, 5])),
  'test/hidden.test.js': testsOf(checks(LOW, HIGH, [0, 0], [9, 9])),
  'solutions/accepted/right.js': clamp(),
};

export const COURSE = {
  ...WITHOUT_WRONG,
  'solutions/wrong-answer/no-floor.js': clamp('false'),
  'solutions/wrong-answer/no-ceiling.js': clamp('n < 0', 'false'),
};

/** `submit` takes files by their paths. */
export async function loaded(course, options = {}) {
  const files = under('hw', course);
  const folder = 'package.json' in course ? await folderWithPackages(files) : folderWith(files);
  const harness = await openHarness({ unconfined: true });
  onTestFinished(harness.close);
  const snapshot = await harness.load(join(folder, 'hw'), { marks: 'tests', ...options });
  const submit = (own, more) =>
    harness.submit(
      snapshot,
      Object.entries(own).map(([path, content]) => ({ path, content })),
      more,
    ).result;
  return { snapshot, submit, mark: (body) => submit({ 'test/mine.test.js': testsOf(body) }) };
}
