import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { judge } from '../../harness/index.ts';
import { folderWith } from '../support/cli.ts';

test('mocha 12, which is an ES module, marks each test', async () => {
  const folder = folderWith({
    'hw/package.json': JSON.stringify({ scripts: { test: 'mocha' }, devDependencies: { mocha: '12.0.3' } }),
    'hw/test/add.test.js': `const assert = require('assert'), add = require('../add');
      it('of 2', () => assert.equal(add(2, 2), 4));
      it('of 3', () => assert.equal(add(3, 3), 6));`,
    'mine/add.js': 'module.exports = (a, b) => a * b;',
  });
  await execa('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: join(folder, 'hw') });
  const { cases, score } = await judge(join(folder, 'hw'), join(folder, 'mine'));
  expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(score).toBe(50);
});
