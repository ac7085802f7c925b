// Each course is run twice on the same work: by its own runner, with the work put into its folder, and through us.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parseXml } from '../../harness/system/xml.ts';
import { folderWithPackages, judgeByTests, manifest } from './support.ts';

const fromJson = (text) =>
  JSON.parse(text).testResults.flatMap(({ assertionResults }) =>
    assertionResults.flatMap(({ title, status }) =>
      ['passed', 'failed'].includes(status) ? `${title} ${status}` : [],
    ),
  );
const JASMINE_REPORTER = `const all = []; module.exports = class { specDone({ description, status }) { all.push([description, status]); }
  jasmineDone() { require('fs').writeFileSync('out', JSON.stringify(all)); } };`;
const fromXml = (element) =>
  element.name === 'testcase'
    ? element.children.some(({ name }) => name === 'skipped')
      ? []
      : [`${element.attributes.name} ${element.children.length > 0 ? 'failed' : 'passed'}`]
    : element.children.flatMap(fromXml);

/** The flags that make each write its results to `out`, and how to read that. */
const OWN = {
  jest: [['--json', '--outputFile=out'], fromJson],
  vitest: [['--reporter=json', '--outputFile=out'], fromJson],
  mocha: [['--reporter=xunit', '--reporter-option=output=out'], (text) => fromXml(parseXml(text, () => {}))],
  jasmine: [
    ['--reporter=./reporter.cjs'],
    (text) => JSON.parse(text).flatMap(([title, status]) => (status === 'pending' ? [] : `${title} ${status}`)),
  ],
};

const SERVER = (reply) =>
  `const app = require('express')(); app.get('/a', (_, response) => response.json(${reply})); module.exports = app;`;
const COMMAND = (factor) => `console.log(process.argv[2] * ${factor});`;

const COURSES = {
  'jest, with mocks, snapshots, a setup file, a zone and callbacks': {
    runner: 'jest',
    course: {
      'package.json': manifest('TZ=Asia/Tokyo jest --coverage --watchAll=false', ['jest'], {
        jest: { setupFilesAfterEnv: ['./jest.setup.js'], testPathIgnorePatterns: ['/bonus/'] },
      }),
      'jest.setup.js': 'expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => "odd" }) });',
      'game.test.js': `jest.mock('./dice'); const { roll } = require('./dice'); const game = require('./game');
        test('mocked', () => { roll.mockReturnValue(6); expect(game.play()).toBe('win'); });
        test('snapshot', () => expect(game.board()).toMatchSnapshot());
        test('matcher', () => expect(game.board().length).toBeEven());
        test('zone', () => expect(game.hour(0)).toBe(9));
        test('done first', (done) => game.later((value) => { done(); expect(value).toBe(1); }));
        test('source', () => expect(String(game.play)).not.toContain('//'));
        test.skip('skipped', () => {}); test.todo('todo');
        describe('hooked', () => { beforeAll(() => game.start()); test('after hook', () => {}); });`,
      '__snapshots__/game.test.js.snap':
        '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`snapshot 1`] = `"ab"`;\n',
      'bonus/extra.test.js': "test('bonus', () => require('../game').bonus());",
    },
    right: {
      'dice.js': 'exports.roll = () => 1;',
      'game.js': `const { roll } = require('./dice'); exports.play = () => (roll() === 6 ? 'win' : 'lose'); exports.board = () => 'ab';
        exports.hour = (ms) => new Date(ms).getHours(); exports.later = (back) => back(1); exports.start = () => {};`,
    },
    wrong: {
      'dice.js': 'exports.roll = () => 1;',
      'game.js': `exports.play = () => { // always\n return 'win'; }; exports.board = () => 'abc';
        exports.hour = (ms) => new Date(ms).getUTCHours(); exports.later = (back) => back(2);`,
    },
  },
  'jest, with a DOM and a script that exports nothing': {
    runner: 'jest',
    course: {
      'package.json': manifest('jest --env=jsdom', ['jest', 'jest-environment-jsdom']),
      'page.test.js': `const read = (name) => require('fs').readFileSync(name, 'utf8');
        beforeEach(() => { document.body.innerHTML = read('index.html'); window.eval(read('app.js')); });
        test('has a button', () => expect(document.querySelector('button')).not.toBeNull());
        test('counts', () => { document.querySelector('button').click(); expect(document.querySelector('p').textContent).toBe('1'); });`,
      'index.html': '',
      'app.js': '',
    },
    right: {
      'index.html': '<button></button><p></p>',
      'app.js': "document.querySelector('button').onclick = () => { document.querySelector('p').textContent = 1; };",
    },
    wrong: { 'index.html': '<button></button><p></p>', 'app.js': '// nothing yet' },
  },
  'ts-jest, which checks types': {
    runner: 'jest',
    course: {
      'package.json': manifest('jest', ['jest', 'ts-jest', 'typescript', '@types/jest'], {
        jest: { preset: 'ts-jest' },
      }),
      'tsconfig.json':
        '{ "compilerOptions": { "strict": true, "types": ["jest"], "esModuleInterop": true, "skipLibCheck": true } }',
      'stack.test.ts':
        "import { Stack } from './stack'; test('generic', () => expect(new Stack<number>().size).toBe(0));",
      'size.test.ts': "import { size } from './size'; test('typed', () => expect(size('ab')).toBe(2));",
    },
    right: {
      'stack.ts': 'export class Stack<T> { size = 0; top?: T }',
      'size.ts': 'export const size = (text: string) => text.length;',
    },
    wrong: {
      'stack.ts': 'export class Stack<T> { size = 0; top?: T }',
      'size.ts': 'export const size = (text: string): string => text.length;',
    },
  },
  'vitest, with vi.mock, an alias and a DOM': {
    runner: 'vitest',
    course: {
      'package.json': manifest('vitest run', ['vitest'], { type: 'module' }),
      'vitest.config.js': "export default { resolve: { alias: { '@': new URL('./src', import.meta.url).pathname } } };",
      'src/game.ts': '',
      'src/dice.ts': '',
      'test/game.test.ts': `// @vitest-${'environment'} jsdom
        import { beforeAll, describe, expect, test, vi } from 'vitest'; import * as game from '@/game';
        vi.mock('@/dice', () => ({ roll: () => 6 }));
        test('mocked', () => expect(game.play()).toBe('win'));
        test('draws', () => { game.draw(); expect(document.title).toMatchInlineSnapshot('"game"'); });
        test.fails('must fail', () => expect(game.play()).toBe('lose'));
        test.skip('skipped', () => {});
        test('moves', () => process.chdir('..'));`,
    },
    right: {
      'src/dice.ts': 'export const roll = () => 1;',
      'src/game.ts':
        "import { roll } from '@/dice'; export const play = () => (roll() > 5 ? 'win' : 'lose'), draw = () => { document.title = 'game'; };",
    },
    wrong: {
      'src/dice.ts': 'export const roll = () => 1;',
      'src/game.ts': "export const play = () => 'lose', draw = () => {};",
    },
  },
  'mocha, with a server, a command line, a temporary file and a timeout': {
    runner: 'mocha',
    course: {
      'package.json': manifest('mocha --timeout 20000 test/*.js', ['mocha', 'chai', 'express', 'supertest']),
      'test/all.js': `const { expect } = require('chai'), request = require('supertest'), { execSync } = require('child_process');
        const fs = require('fs'), work = require('../work');
        describe('all', () => {
          it('serves', () => request(require('../server')).get('/a').expect(200, { a: 1 }));
          it('doubles', () => expect(String(execSync('node cli.js 2'))).to.equal('4\\n'));
          it('saves', () => { const file = fs.mkdtempSync(require('os').tmpdir() + '/t') + '/a'; work.save(file); fs.chmodSync(file, 0o600); });
          it('is quick', function () { this.timeout(1000); work.compute(); });
          it.skip('skipped', () => {});
        });`,
    },
    right: {
      'server.js': SERVER('{ a: 1 }'),
      'cli.js': COMMAND(2),
      'work.js': "exports.save = (file) => require('fs').writeFileSync(file, ''); exports.compute = () => {};",
    },
    wrong: {
      'server.js': SERVER('{}'),
      'cli.js': COMMAND(3),
      'work.js':
        "exports.save = (file) => require('fs').writeFileSync(file, ''); exports.compute = () => { for (const end = Date.now() + 1200; Date.now() < end; ); };",
    },
  },
  'jasmine, whose matchers differ from those of jest': {
    runner: 'jasmine',
    course: {
      'package.json': manifest('jasmine', ['jasmine']),
      'spec/support/jasmine.json': '{ "spec_dir": "spec", "spec_files": ["*.js"], "helpers": ["helpers/*.js"] }',
      'spec/helpers/limit.js': 'global.LIMIT = 1;',
      'spec/shopSpec.js': `const shop = require('../shop'); describe('shop', () => {
        it('contains', () => expect(shop.items()).toContain({ id: LIMIT }));
        it('has no other key', () => expect(shop.totals()).toEqual({ sum: 1 }));
        it('says exactly', () => expect(() => shop.sell()).toThrowError('empty'));
        it('takes anything', () => expect(shop.totals()).toEqual(jasmine.objectContaining({ sum: jasmine.anything() })));
        xit('skipped', () => {}); });`,
    },
    right: {
      'shop.js':
        "module.exports = { items: () => [{ id: 1 }], totals: () => ({ sum: 1 }), sell() { throw new Error('empty'); } };",
    },
    wrong: {
      'shop.js':
        "module.exports = { items: () => [], totals: () => ({ sum: 1, tax: undefined }), sell() { throw new Error('not empty'); } };",
    },
  },
};

async function byOwnRunner(runner, files) {
  const [flags, read] = OWN[runner];
  const cwd = await folderWithPackages({ ...files, 'reporter.cjs': JASMINE_REPORTER });
  // The folder's own vitest must not take itself for a part of this run.
  await execa('npm', ['test', '--', ...flags], {
    cwd,
    reject: false,
    extendEnv: false,
    env: { PATH: process.env.PATH },
  });
  return read(readFileSync(join(cwd, 'out'), 'utf8')).sort();
}

test.each(Object.entries(COURSES))('%s', async (_, { runner, course, right, wrong }) => {
  const { results } = await judgeByTests(course, { right, wrong });
  const ours = ({ cases }) =>
    cases.map(({ name, verdict }) => `${name.split(' > ').at(-1)} ${verdict === 'AC' ? 'passed' : 'failed'}`).sort();
  const all = await byOwnRunner(runner, { ...course, ...right });
  expect(all.filter((each) => !each.endsWith('passed'))).toEqual([]);
  expect(ours(results.right)).toEqual(all);
  // A file that does not load has no results of its own, and all of its tests fail.
  const theirs = await byOwnRunner(runner, { ...course, ...wrong });
  const expected = all.map((each) => (theirs.includes(each) ? each : each.replace(/passed$/, 'failed')));
  expect(ours(results.wrong)).toEqual(expected.sort());
  expect(expected).not.toEqual(all);
  expect(results.right.runtime).toMatch(new RegExp(`^${runner} \\d+\\.`));
});
