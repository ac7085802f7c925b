import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under, writeFiles } from '../../support/cli.ts';
import { ECHO } from '../../support/judging.ts';

const testOf = (path, name, check) =>
  `const { test } = require('node:test');\nconst { equal } = require('node:assert');\nconst { top } = require('${path}');\ntest('${name}', () => equal(${check}));\n`;

const COURSE = {
  'echo/sample/1.in': 'a\n',
  'echo/sample/1.out': 'a\n',
  'echo/main/1.in': 'secret\n',
  'echo/main/1.out': 'secret\n',
  'echo/main/2.in': 'secret question\n',
  'echo/main/2.out': 'secret answer\n',
  'stack/sample/a.test.js': testOf('../stack.js', 'last', 'top([1, 2]), 2'),
  'stack/b.test.js': testOf('./stack.js', 'secret', 'top([3, 4, 5]), 5'),
  'stack/starter/stack.js': 'exports.top = () => {};\n',
  'assignment.yaml': `version: 1
title: Homework
problems: [{ problem: ./echo, points: 10 }, { problem: ./stack, points: 20 }, { name: style, points: 5 }]
due: 2020-01-01 12:00
late: { percentPerDay: 10 }
`,
};
const RIGHT = { 'Echo.js': ECHO, 'stack.js': 'exports.top = (items) => items.at(-1);\n' };

async function gradescope(work) {
  const top = folderWith({ ...COURSE, ...under('class/s1', work), ...under('class/s2', RIGHT) });
  const run = await tiltyard(top, ['run', 'assignment.yaml', 'class/s1', '--format', 'gradescope', '--out', 'out']);
  return { top, run, results: JSON.parse(readFileSync(join(top, 'out/results.json'), 'utf8')) };
}

describe('run on an assignment', { timeout: 120_000 }, () => {
  test("Gradescope gets grade's points for each problem, and is left the person's part", async () => {
    const { top, run, results } = await gradescope(RIGHT);
    expect(results.tests).toMatchObject([
      { name: 'echo', score: 5, max_score: 10, status: 'failed' },
      { name: 'stack', score: 20, max_score: 20, status: 'passed' },
    ]);
    expect(results).toMatchObject({
      score: 25,
      output: expect.stringMatching(/^25 of 30 .*\n.*style \(5 points\).*rubric/),
    });
    expect(JSON.stringify(results)).not.toContain('secret');
    expect([run.exitCode, run.stdout]).toEqual([1, expect.stringContaining('1 of 2 problems passed, 25/30 points')]);
    expect(readdirSync(join(top, 'out')).filter((name) => name.startsWith('grade'))).toEqual([]);
    const { report } = await tiltyardJson(top, ['grade', 'assignment.yaml', 'class']);
    expect(report.students[0].problems.map(({ rawScore }) => rawScore)).toEqual([5, 20, null]);
  });

  test('a problem that is skipped earns 0, and a unit test gets advice that fits it', async () => {
    const { results } = await gradescope({ 'stack.js': 'exports.top = (items) => items[1];\n' });
    expect(results).toMatchObject({
      score: 0,
      tests: [{ output: expect.stringContaining('matches echo*') }, { score: 0 }],
    });
    expect(results.tests[1].output).toContain('A test expected something else');
    expect(results.tests[1].output).not.toContain('input');
  });

  test.each([
    ['a misnamed answer', { 'stack.js': RIGHT['stack.js'], 'first.js': ECHO }, 'rename it'],
    ['two answers', { ...RIGHT, 'echo2.js': `${ECHO}\nconsole.error(1);` }, 'not clear which file'],
    ['no program', { 'notes.txt': 'none' }, 'What arrived: notes.txt'],
  ])('%s gives no score, and no tests that Gradescope could add up', async (_, work, reason) => {
    const { run, results } = await gradescope(work);
    expect([run.exitCode, results.score, results.tests]).toEqual([2, undefined, undefined]);
    expect(results.output).toContain(reason);
  });

  test("a kit's README has one command for all of its problems", async () => {
    const top = folderWith({ ...COURSE, ...under('mine', RIGHT) });
    expect((await tiltyard(top, ['kit', 'assignment.yaml', '--out', 'kit'])).exitCode).toBe(0);
    const kit = join(top, 'kit');
    expect(readFileSync(join(kit, 'README.md'), 'utf8')).toContain('    tiltyard run assignment.yaml FOLDER\n');
    expect(readFileSync(join(kit, 'assignment.yaml'), 'utf8')).not.toContain('due');
    const check = (folder) => tiltyard(kit, ['run', 'assignment.yaml', folder]);
    const passed = { exitCode: 0, stdout: expect.stringContaining('2 of 2 problems passed, public cases only') };
    expect(await check('../mine')).toMatchObject(passed);
    expect(await check('.')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('0 of 2 problems passed') });
    writeFiles(kit, { 'echo.js': ECHO, 'public/stack/stack.js': RIGHT['stack.js'] });
    expect(await check('.')).toMatchObject(passed);
  });

  test.each([
    [[], 'one folder'],
    [['mine', '--watch'], '--watch is for one problem'],
    [['missing'], 'missing does not exist'],
  ])('%j is refused', async (args, reason) => {
    const run = await tiltyard(folderWith({ ...COURSE, ...under('mine', RIGHT) }), ['run', 'assignment.yaml', ...args]);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining(reason)]);
  });
});
