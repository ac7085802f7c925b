// One problem of each kind. Whatever students must not have holds the word CANARY, in its text or its name.
import { answering, validator } from '../support/package.ts';

const canary = (what) => `// CANARY: ${what}, long enough to be told from any other file\n`;
const RIGHT = answering('2 * n');
const WRONG = answering('3 * n');
const doubling = (factor) => `export const double = (n: number) => ${factor} * n;\n`;

const own = (config, files) => ({
  'p/problem.yaml': `title: Double\nlimits: { time: 20 }\n${config}`,
  'p/statement.md': '# Double\n\nPrint $2n$. <!-- CANARY: a comment -->\n',
  'p/editorial.md': canary('the editorial'),
  'p/solutions/accepted/CANARY.js': canary('an example'),
  ...files,
});

const CASES = {
  'p/testcases/sample/01.in': '4\n',
  'p/testcases/sample/01.out': '8\n',
  'p/testcases/CANARY-group/CANARY-case.in': '"CANARY input"\n',
  'p/testcases/CANARY-group/CANARY-case.out': '"CANARY answer"\n',
  'p/generator.ts': canary('the generator'),
  'p/reference.ts': canary('the reference'),
  'p/brute-force.ts': canary('the brute force'),
};
const GROUPS = 'groups: [{ name: CANARY-group, points: 100, hint: CANARY hint }]\n';

export const KINDS = {
  plain: {
    files: own(`comparison: float\ntolerance: 0.1\n${GROUPS}`, {
      ...CASES,
      'p/testcases/sample/01.yaml': 'args: [factor.txt]\ndescription: CANARY\n',
      'p/testcases/sample/01.files/factor.txt': '2',
      'p/testcases/CANARY-group/CANARY-case.files/factor.txt': 'CANARY',
    }),
    right: answering("require('fs').readFileSync(process.argv[2], 'utf8') * n + 0.01"),
    wrong: WRONG,
  },
  checker: {
    files: own(GROUPS, { ...CASES, 'p/checker.js': canary('the checker') + validator('end(Number(text) === 8);') }),
    right: RIGHT,
    wrong: WRONG,
  },
  call: {
    files: own(`call: double\n${GROUPS}`, CASES),
    right: doubling(2),
    wrong: doubling(3),
  },
  driver: {
    files: own(GROUPS, {
      ...CASES,
      'p/driver.ts':
        "import { double } from 'tiltyard/solution';\nimport { n } from './read.ts';\nconsole.log(double(n));",
      'p/read.ts': "export const n = Number(require('fs').readFileSync(0, 'utf8'));",
      'p/unused.ts': canary('a helper'),
    }),
    right: doubling(2),
    wrong: doubling(3),
  },
  'test files': {
    files: {
      'p/problem.yaml': 'provided: [support/]\ngroups: [{ name: CANARY-block, points: 100, hint: CANARY hint }]',
      'p/package.json': '{ "name": "CANARY" }',
      'p/tsconfig.json': '{ "compilerOptions": { "baseUrl": "." }, "include": ["CANARY.test.ts", "sample"] } // CANARY',
      'p/vitest.config.ts': `export default {
        resolve: { tsconfigPaths: true },
        test: { globals: true, clearMocks: true, include: ['CANARY.test.ts', 'sample/*.ts'] },
      };`,
      'p/src/double.ts': canary("the teacher's copy") + doubling(2),
      'p/support/four.ts': 'export const four = 4;',
      'p/support/eight.txt': '8',
      'p/support/answers.ts': 'export const answer = "CANARY".length * 2;',
      'p/support/CANARY.txt': 'CANARY',
      'p/sample/double.test.ts': `import { readFileSync } from 'node:fs';
        import { double } from 'src/double';
        import { four } from '../support/four';
        const spy = vi.fn();
        test('doubles', () => { spy(); expect(double(four)).toBe(Number(readFileSync('support/eight.txt', 'utf8'))); });
        test('starts afresh', () => expect(spy).not.toHaveBeenCalled());`,
      'p/CANARY.test.ts': `import { double } from './src/double';
        import { answer } from './support/answers';
        describe('CANARY-block', () => test('CANARY title', () => expect(double(6)).toBe(answer)));`,
    },
    right: doubling(2),
    wrong: doubling(3),
  },
  'Kattis package': {
    files: {
      'p/problem.yaml': `problem_format_version: 2025-09\nname: Double\nconstants: { factor: 2, key: CANARY }\n`,
      'p/statement/problem.en.tex': 'Print $\\constant{factor}n$. % CANARY\n\\iffalse CANARY \\fi',
      'p/solution/solution.en.tex': 'CANARY',
      'p/attachments/tool.py': 'print(4)',
      'p/data/sample/test_group.yaml': 'output_validator_args: [float_tolerance, "0.1"]',
      'p/data/sample/1.in': '4\n',
      'p/data/sample/1.ans': '8\n',
      'p/data/secret/CANARY.in': '7777777\n',
      'p/data/secret/CANARY.ans': '15555554\n',
      'p/data/secret/CANARY.yaml': 'hint: CANARY',
      'p/generators/gen.py': '# CANARY',
      'p/include/javascript/factor.js': 'module.exports = {{factor}};',
      'p/submissions/accepted/CANARY.js': canary('an example') + RIGHT,
    },
    name: 'mine.js',
    right: answering("require('./factor.js') * n + 0.01"),
    wrong: WRONG,
  },
};

export const INTERACTIVE = own(GROUPS, {
  ...CASES,
  'p/interactor.js': `// SECRET-STRATEGY
    const fs = require('fs');
    fs.writeSync(1, fs.readFileSync(process.argv[2]));
    process.stdin.once('data', (said) => process.exit(Number(said) === 8 ? 42 : 43));`,
});
export const talking = (factor) =>
  `process.stdin.once('data', (n) => { console.log(${factor} * n); process.exit(); });`;
