import { folderWith } from '../support/cli.ts';

/** Prints the largest of some numbers. */
export const LARGEST = `const [n, ...values] = require('fs').readFileSync(0, 'utf8').split(/\\s+/).map(Number);
let best = values[0];
for (let i = 1; i < n; i++) if (values[i] > best) best = values[i];
console.log(best);
`;

export const GENERATOR = `import { defineGenerator } from 'tiltyard/authoring';
export default defineGenerator({ cases: {}, random: (random) => {
  const n = random.count(1, 40);
  return n + '\\n' + Array.from({ length: n }, () => random.int(1, 50)).join(' ') + '\\n';
} });`;

export const GROUPS = 'limits: { time: 3 }\ngroups:\n  - { name: main, points: 100 }\n';

/** Its one case has the largest number first. */
export const weakProblem = (changes = {}, group = 'main') =>
  folderWith({
    'problems/max/problem.yaml': GROUPS,
    'problems/max/reference.ts': LARGEST,
    'problems/max/generator.ts': GENERATOR,
    [`testcases/max/${group}/1.in`]: '3\n9 2 4\n',
    [`testcases/max/${group}/1.out`]: '9\n',
    ...changes,
  });
