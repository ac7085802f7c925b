import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/cli.ts';

export const READ = "require('fs').readFileSync(0, 'utf8')";

/** A count, then that many numbers; the answer is their sum. `sum` is the expression that works it out. */
export const summing = (sum = 'values.reduce((a, b) => a + b, 0)') =>
  `const [count, ...values] = ${READ}.trim().split(/\\s+/).map(Number); console.log(${sum});`;

/** Wrong once two numbers are over 50. */
export const WRONG_SUM = summing('values.reduce((a, b) => a + b, 0) + Number(values.filter((v) => v > 50).length > 1)');

export const SUM_PROBLEM = {
  'problems/sum/problem.yaml': 'limits: { time: 1, memory: 200 }\n',
  'problems/sum/reference.ts': summing(),
  'problems/sum/generator.ts': `import { defineGenerator } from 'tiltyard/authoring';
    export default defineGenerator({
      cases: { 'sample/01': '2\\n1 2\\n' },
      random: (random) => {
        const count = random.count(1, 500);
        return count + '\\n' + Array.from({ length: count }, () => random.int(1, 100)).join(' ') + '\\n';
      },
    });`,
  'problems/sum/validator.ts': `import { defineValidator } from 'tiltyard/authoring';
    export default defineValidator((input) => {
      const count = input.int(1, 500);
      input.newline();
      input.ints(count, 1, 100);
      input.newline();
    });`,
};

export const shipped = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
