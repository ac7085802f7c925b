import { join } from 'node:path';
import { tsConfigFor } from '../../compile/languages/node/config.ts';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { withoutFlags } from '../test-script.ts';
import { findOnNode, hasFile, hookFile, importsAny, manifestFor, SHIMS, usesAny } from './on-node.ts';
import type { Evidence, Runner } from './runner.ts';

const LENT = [['jsdom'], ['vitest', '@vitest/expect', 'chai']];

const runnerModule = (hook: string): string => `import { createRequire } from 'node:module';
const chaiOf = async () => (await import('vitest')).chai;
const Real = (await import('vitest')).TestRunner ?? (await import('vitest/runners')).VitestTestRunner;
export default createRequire(import.meta.url)(${JSON.stringify(hook)}).watched(Real, chaiOf);
`;

function supply(evidence: Evidence): SourceFile[] {
  if (Object.hasOwn(evidence.dependencies, 'vitest')) return [];
  const hasAliases = Object.keys(tsConfigFor('any.ts', evidence.files).paths).length > 0;
  const isUsual = [...evidence.tests.keys()].some((key) => /\.(test|spec)\.\w+$/.test(key));
  const settings = {
    ...(hasAliases && { resolve: { tsconfigPaths: true } }),
    test: { globals: true, ...(!isUsual && { include: ['**/*{test,spec}*.?(c|m)[jt]s?(x)', '**/__tests__/*'] }) },
  };
  const config = sourceFile('vitest.config.mjs', `export default ${JSON.stringify(settings, null, 2)};\n`);
  return [
    ...manifestFor(evidence, 'vitest run', ['vitest', 'jsdom']),
    ...(hasFile(evidence, /^vite(st)?\.config\.\w*[jt]s$/) ? [] : [config]),
  ];
}

export const VITEST: Runner = {
  isolatesFiles: true,
  writesAmongPackages: true,
  isStartedBy: ({ program }) => program === 'vitest',
  isDeclaredBy: (evidence) =>
    Object.hasOwn(evidence.dependencies, 'vitest') || hasFile(evidence, /^vitest\.config\.\w+$/),
  isShownBy: (evidence) =>
    importsAny(evidence, 'vitest', 'vitest/globals') ||
    usesAny(evidence, 'vi') ||
    (usesAny(evidence, 'expect().to') && !usesAny(evidence, 'before', 'after', 'context', 'jest')),
  supply,
  async find(course) {
    const { found, ...installed } = findOnNode(course, 'vitest', LENT);
    const { nodeFlags = [], args = [] } = course.script ?? {};
    const given = withoutFlags(args, ['--ui', '--update', '-u'], ['--reporter', '--outputFile']);
    const runner = sourceFile(`${SHIMS}/runner.mjs`, runnerModule(hookFile('vitest-worker')));
    return {
      ...installed,
      start: ({ plan }) => ({
        words: [process.execPath, ...nodeFlags, hookFile('vitest'), join(plan.root, runner.key), ...given],
        env: { TILTYARD_RUNNER: join(found.folder, 'package.json') },
        files: [runner],
      }),
    };
  },
};
