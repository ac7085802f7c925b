import fc from 'fast-check';
import { expect, test } from 'vitest';
import { c, classOf, gradeIn, js, py } from '../support/class.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const LANGUAGES = {
  js: {
    write: js,
    helper: ['adder.js', 'module.exports = (a, b) => a + b;'],
    use: ["require('./adder')(a, b)"],
    tool: 'node',
  },
  py: {
    write: py,
    helper: ['adder.py', 'def add(a, b): return a + b'],
    use: ['add(a, b)', 'from adder import add'],
    tool: 'python3',
  },
  c: {
    write: c,
    helper: ['adder.c', 'int add(int a, int b) { return a + b; }'],
    use: ['add(a, b)', 'int add(int, int);'],
    tool: 'gcc',
  },
};

/** Each is a wrong program where it is code, so that taking it for the entry shows. `*` is the extension. */
const CLUTTER = [
  ...['test.*', 'tests.*', 'test_main.*', 'main_test.*', 'main.test.*', 'MainTest.*', 'TestMain.*', 'main.spec.*'],
  ...[
    'tests/main.*',
    'test/index.*',
    '__tests__/solution.*',
    'spec/helpers/main.*',
    'dist/main.*',
    'build/main.*',
    'out/index.*',
  ],
  ...[
    'target/main.*',
    'venv/lib/main.*',
    '.venv/main.*',
    'node_modules/x/index.js',
    '.idea/main.*',
    '.history/main_1.*',
  ],
  ...[
    'cmake-build-debug/main.*',
    '__pycache__/main.*',
    'docs/index.js',
    'setup.py',
    'conftest.py',
    'webpack.config.js',
    'types.d.ts',
  ],
  ...[
    'README.md',
    'input.txt',
    'output.txt',
    '1.in',
    'main.exe',
    'main.o',
    'Makefile',
    'package.json',
    'tsconfig.json',
    'notes.txt',
  ],
];

const submission = fc.record({
  extension: fc.constantFrom(...Object.keys(LANGUAGES).filter((each) => each === 'js' || has(LANGUAGES[each].tool))),
  stem: fc.constantFrom('main', 'sum', 'Solution', 'hw 1'),
  folder: fc.constantFrom('', 'src/', 'homework/src/'),
  hasHelper: fc.boolean(),
  isHalfRight: fc.boolean(),
  clutter: fc.subarray(CLUTTER, { minLength: 1, maxLength: 10 }),
});

function filesOf({ extension, stem, folder, hasHelper, isHalfRight }) {
  const { write, helper, use } = LANGUAGES[extension];
  const [sum, top] = hasHelper ? use : ['a + b'];
  return {
    [`${folder}${stem}.${extension}`]: write(isHalfRight ? `${sum} % 10` : sum, top),
    ...(hasHelper && { [folder + helper[0]]: helper[1] }),
  };
}

function clutterOf({ extension, clutter }) {
  return Object.fromEntries(
    clutter
      .map((pattern) => pattern.replace('*', extension))
      .map((path) => [path, LANGUAGES[path.split('.').at(-1)]?.write('a - b') ?? '7 7']),
  );
}

// With no samples, so that the names and the imports alone have to get it right.
test.runIf(HAS_NATIVE)('clutter changes no score', async () => {
  const drawn = fc.sample(submission, { seed: 439, numRuns: 40 });
  const students = drawn.map((each, index) => [`s${index}`, { ...filesOf(each), ...clutterOf(each) }]);
  const results = await gradeIn(
    classOf(Object.fromEntries(students), {
      'sum/1.in': '1 2',
      'sum/1.out': '3',
      'sum/2.in': '20 22',
      'sum/2.out': '42',
    }),
  );
  expect(drawn.map((each, index) => [each, results[`s${index}`].score])).toEqual(
    drawn.map((each) => [each, each.isHalfRight ? 50 : 100]),
  );
});
