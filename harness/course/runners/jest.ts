import { join } from 'node:path';
import { jsonIn, tsConfigFor } from '../../compile/languages/node/config.ts';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { isScript } from '../suite.ts';
import { withoutFlags } from '../test-script.ts';
import { binOf, findOnNode, hasFile, hookFile, manifestFor, SHIMS } from './on-node.ts';
import type { Evidence, Runner } from './runner.ts';

const CONFIG = /^jest\.config\.\w+$/;
const BABEL = ['@babel/preset-typescript', '@babel/plugin-transform-modules-commonjs'];
const LENT = [...BABEL, 'jest-environment-jsdom', 'jsdom'].map((name) => [name]);
const JESTS_OWN = ['@jest/globals', 'expect'].map((name) => [
  'jest',
  '@jest/core',
  'jest-runtime',
  '@jest/globals',
  name,
]);
/** These say how to run and report, which is ours to say. */
const OVERRULED =
  '--watch --watchAll --coverage --collectCoverage --bail -b --runInBand -i --updateSnapshot -u --onlyChanged -o --ci'.split(
    ' ',
  );
const OVERRULED_WITH_VALUE = ['--maxWorkers', '-w', '--reporters', '--testResultsProcessor', '--cacheDirectory'];

const asModule = (value: unknown): string => `module.exports = ${JSON.stringify(value, null, 2)};\n`;

/** Most tests in use were written before jest 30 dropped these names. */
const RENAMED_MATCHERS = {
  toBeCalled: 'toHaveBeenCalled',
  toBeCalledTimes: 'toHaveBeenCalledTimes',
  toBeCalledWith: 'toHaveBeenCalledWith',
  lastCalledWith: 'toHaveBeenLastCalledWith',
  nthCalledWith: 'toHaveBeenNthCalledWith',
  toReturn: 'toHaveReturned',
  toReturnTimes: 'toHaveReturnedTimes',
  toReturnWith: 'toHaveReturnedWith',
  lastReturnedWith: 'toHaveLastReturnedWith',
  nthReturnedWith: 'toHaveNthReturnedWith',
  toThrowError: 'toThrow',
};

/** As jest's manual says to, for TypeScript and for ES modules. */
function babelSettings(): SourceFile {
  const [preset, plugin] = BABEL;
  const text = `const renamed = new Map(Object.entries(${JSON.stringify(RENAMED_MATCHERS)}));
const isExpect = (node) => node?.name === 'expect' || (node && isExpect(node.object ?? node.callee));
const MemberExpression = ({ node }) => {
  if (renamed.has(node.property.name) && isExpect(node)) node.property.name = renamed.get(node.property.name);
};
module.exports = {
  sourceType: 'unambiguous',
  plugins: ['${plugin}', { visitor: { MemberExpression } }],
  overrides: [{ test: /\\.[cm]?tsx?$/, presets: ['${preset}'] }],
};
`;
  return sourceFile('babel.config.cjs', text);
}

function jestSettings({ files, tests }: Evidence): SourceFile {
  const { '*': bases = [], ...aliases } = tsConfigFor('any.ts', files).paths;
  const mapped = Object.entries(aliases).map(([pattern, targets]) => [
    `^${pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replace('*', '(.*?)(?:\\.js)?')}$`,
    targets.map((target) => `<rootDir>/${target.replace('*', () => '$1')}`),
  ]);
  const isUsual = (key: string): boolean => /(^|[./])(test|spec)\.\w+$|(^|\/)__tests__\//.test(key);
  const named = [...tests].filter(([, reading]) => reading?.usesRunner).map(([key]) => key);
  return sourceFile(
    'jest.config.cjs',
    asModule({
      // jest would find nothing among names such as stack-test.js.
      ...(named.length > 0 && !named.some(isUsual) && { testRegex: '(^|[-_/])(tests?|specs?)[-_./]' }),
      transform: { '\\.[cm]?[jt]sx?$': 'babel-jest' },
      moduleNameMapper: { ...Object.fromEntries(mapped), '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1'] },
      modulePaths: bases.map((base) => `<rootDir>/${base.replace('*', '')}`),
    }),
  );
}

function supply(evidence: Evidence): SourceFile[] {
  if (['jest', 'react-scripts'].some((name) => Object.hasOwn(evidence.dependencies, name))) return [];
  const manifest = jsonIn(evidence.files.find(({ key }) => key === 'package.json'));
  return [
    ...manifestFor(evidence, 'jest', ['jest', 'jest-environment-jsdom', ...BABEL]),
    ...(hasFile(evidence, /^(\.babelrc|babel\.config)/) || manifest.babel ? [] : [babelSettings()]),
    ...(hasFile(evidence, CONFIG) || manifest.jest ? [] : [jestSettings(evidence)]),
  ];
}

export const JEST: Runner = {
  isolatesFiles: true,
  isStartedBy: ({ program, args }) => program === 'jest' || (program === 'react-scripts' && args[0]?.text === 'test'),
  isDeclaredBy: (evidence) =>
    ['jest', 'react-scripts'].some((name) => Object.hasOwn(evidence.dependencies, name)) ||
    hasFile(evidence, CONFIG) ||
    evidence.files.some((file) => file.key === 'package.json' && jsonIn(file).jest !== undefined),
  isShownBy: ({ tests }) => [...tests].some(([key, reading]) => isScript(key) && reading?.usesRunner),
  supply,
  async find(course) {
    const { script, dependencies } = course;
    const isWrapped = script ? script.program === 'react-scripts' : Object.hasOwn(dependencies, 'react-scripts');
    const wrapper = isWrapped ? findOnNode(course, 'react-scripts').found : undefined;
    const lent = wrapper ? undefined : [...LENT, ...JESTS_OWN];
    const { found, ...installed } = findOnNode({ ...course, home: wrapper?.folder ?? course.home }, 'jest', lent);
    const program = wrapper ? join(wrapper.folder, 'scripts', 'test.js') : binOf(found, 'jest');
    const given = withoutFlags(script?.args.slice(wrapper ? 1 : 0) ?? [], OVERRULED, OVERRULED_WITH_VALUE);
    const hook = hookFile('jest');
    const shim = (name: string): SourceFile =>
      sourceFile(`${SHIMS}/${name}.cjs`, `module.exports = require(${JSON.stringify(hook)}).${name};`);
    return {
      ...installed,
      start: ({ plan, temporary }) => ({
        words: [
          ...[process.execPath, `--require=${hook}`, ...(script?.nodeFlags ?? []), program, ...given],
          ...['--runInBand', '--ci', '--watch=false', '--watchAll=false', '--coverage=false', '--watchman=false'],
          ...['--bail=0', '--passWithNoTests', `--cacheDirectory=${temporary}`],
          `--testRunner=${join(plan.root, SHIMS, 'runFile.cjs')}`,
          `--reporters=${join(plan.root, SHIMS, 'Reporter.cjs')}`,
        ],
        env: { TILTYARD_RUNNER: join(found.folder, 'package.json') },
        files: [shim('runFile'), shim('Reporter')],
      }),
    };
  },
};
