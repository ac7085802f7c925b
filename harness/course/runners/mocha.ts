import { join } from 'node:path';
import { withoutFlags } from '../test-script.ts';
import { binOf, findOnNode, hasFile, hookFile, importsAny, usesAny } from './on-node.ts';
import type { Runner } from './runner.ts';

const OVERRULED = ['--watch', '-w', '--parallel', '-p', '--bail', '-b'];
const OVERRULED_WITH_VALUE = ['--reporter', '-R', '--reporter-options', '--reporter-option', '-O'];
const SETTINGS = /^(\.mocharc\.\w+|mocha\.opts)$/;

export const MOCHA: Runner = {
  isStartedBy: ({ program }) => program === 'mocha' || program === '_mocha',
  isDeclaredBy: (evidence) => Object.hasOwn(evidence.dependencies, 'mocha') || hasFile(evidence, SETTINGS),
  isShownBy: (evidence) => importsAny(evidence, 'mocha') || usesAny(evidence, 'before', 'after', 'context'),
  async find(course) {
    const { found, ...installed } = findOnNode(course, 'mocha');
    const { nodeFlags = [], args = [] } = course.script ?? {};
    const given = withoutFlags(args, OVERRULED, OVERRULED_WITH_VALUE);
    // Its settings may ask for either.
    const once = Number.parseInt(found.version, 10) >= 8 ? ['--no-watch', '--no-parallel'] : [];
    // By itself it looks only in test/. Where the tests are elsewhere, the teacher would name them.
    const isTold = given.some(
      ({ text }) => /[./*]/.test(text) || course.files.some(({ key }) => key.startsWith(`${text}/`)),
    );
    const hasSettings = course.files.some(
      ({ key, raw }) => SETTINGS.test(key.replace(/.*\//, '')) || /"spec"\s*:/.test(raw),
    );
    const findsTests = isTold || hasSettings || course.files.some(({ key }) => key.startsWith('test/'));
    return {
      ...installed,
      start: ({ plan, tests }) => ({
        words: [
          ...[process.execPath, ...nodeFlags, binOf(found, 'mocha'), '--require', hookFile('mocha'), ...once, ...given],
          ...(findsTests ? [] : tests.map((key) => join(plan.root, key))),
        ],
        env: { TILTYARD_RUNNER: join(found.folder, 'package.json') },
      }),
    };
  },
};
