import { join } from 'node:path';
import { withoutFlags } from '../test-script.ts';
import { binOf, findOnNode, hasFile, hookFile, usesAny } from './on-node.ts';
import type { Runner } from './runner.ts';

const OVERRULED = ['--parallel', '--fail-fast', '--stop-on-failure', '--reporter', '--random'];

export const JASMINE: Runner = {
  isStartedBy: ({ program }) => program === 'jasmine',
  isDeclaredBy: (evidence) =>
    Object.hasOwn(evidence.dependencies, 'jasmine') || hasFile(evidence, /^jasmine\.(json|[cm]?js)$/),
  isShownBy: (evidence) => usesAny(evidence, 'jasmine', 'spyOn'),
  async find(course) {
    const { found, ...installed } = findOnNode(course, 'jasmine');
    const { nodeFlags = [], args = [] } = course.script ?? {};
    const given = withoutFlags(args, OVERRULED);
    // With no settings it looks nowhere, and the teacher would name the files.
    const findsTests = given.length > 0 || course.files.some(({ key }) => /(^|\/)spec\/support\/jasmine\./.test(key));
    return {
      ...installed,
      start: ({ plan, tests }) => ({
        words: [
          ...[process.execPath, `--require=${hookFile('jasmine')}`, ...nodeFlags, binOf(found, 'jasmine'), ...given],
          ...(findsTests ? [] : tests.map((key) => join(plan.root, key))),
        ],
        env: { TILTYARD_RUNNER: join(found.folder, 'package.json') },
      }),
    };
  },
};
