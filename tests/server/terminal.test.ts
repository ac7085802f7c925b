import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { adding, PARTLY, RIGHT, SUM, serveHomework, serverTest, serveWith } from './support.ts';

const envOf = (judge, student) => ({ env: { TILTYARD_URL: judge.url, TILTYARD_TOKEN: student.token } });

serverTest('a student signs in once, tries the samples, and submits', async () => {
  const judge = await serveHomework('attempts: { total: 2 }');
  const student = await judge.student('s01', 'Student 01');
  const home = folderWith({
    'right.js': RIGHT['main.js'],
    'partly.js': PARTLY['main.js'],
    'wrong.js': adding('"\\x1b[2J"'),
  });
  const run = (...args) => tiltyard(home, args, { env: { XDG_CONFIG_HOME: join(home, '.config') } });
  expect(await run('submit', 'right.js')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('tiltyard login'),
  });
  expect(await run('login', `${student.link}0`)).toMatchObject({
    exitCode: 2,
    stderr: expect.not.stringContaining(student.token),
  });
  expect((await run('login', student.link)).stdout).toContain('as Student 01');
  expect(statSync(join(home, '.config/tiltyard/login.json')).mode & 0o077).toBe(0);

  const tried = await run('submit', 'wrong.js', '--samples');
  expect([tried.exitCode, tried.stdout.includes('\x1b')]).toEqual([1, false]);
  expect(tried.stdout).toMatch(/sample\/1\n +input +1 2\n +expected +3/);
  expect(await run('submit', 'partly.js')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/WA.*2\/3 cases, 4\/10 points\n.*large\/case 1 WA/),
  });
  expect(await run('submit', 'right.js')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('This submission counts.'),
  });
  expect(await run('submit', 'right.js')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('used the 2 attempts'),
  });
});

serverTest('a file takes along what it imports, a folder goes whole, and an unclear one is asked about', async () => {
  const judge = await serveHomework();
  const student = await judge.student('s01');
  const home = folderWith({
    'mine.js': adding("require('./lib/plus.js')(a, b)"),
    'lib/plus.js': 'module.exports = (a, b) => a + b;',
    'two/one.js': adding(),
    'two/other.js': adding('b + a'),
    'two/.env': 'KEY=made-up',
    'two/node_modules/a/index.js': '',
  });
  const run = (...args) => tiltyard(home, ['submit', ...args], envOf(judge, student));
  expect((await run('mine.js')).stdout).toMatch(/^Submitted lib\/plus.js, mine.js for sum.*\n✓ AC/);
  expect(await run('two')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--entry one.js\n  --entry other.js'),
  });
  expect((await run('two', '--entry', 'other.js')).stdout).toMatch(/^Submitted one.js, other.js for sum.*\n✓ AC/);
  const { report } = await tiltyardJson(home, ['submit', 'mine.js'], envOf(judge, student));
  expect(report).toMatchObject({ version: 1, command: 'submit', id: 3, verdict: 'AC', points: 10 });
});

serverTest('among several problems, it goes to the one that it is named for, or asks', async () => {
  const parts = 'problems: [{ problem: ./sum, points: 1 }, { problem: ./sum, name: sum-again, points: 2 }]';
  const judge = await serveWith({ ...SUM, 'hw.yaml': parts, 'SumAgain.js': adding(), 'a.js': adding() }, ['hw.yaml']);
  const student = await judge.student('s01');
  const run = (...args) => tiltyard(judge.folder, ['submit', ...args], envOf(judge, student));
  expect((await run('SumAgain.js')).stdout).toContain('2/2 points');
  expect((await run('a.js')).stderr).toContain('Add --problem with one of sum-again, sum.');
  expect((await run('a.js', '--problem', 'sum')).stdout).toContain('1/1 points');
  await judge.stop();
  expect(await run('a.js')).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('cannot be reached') });
});

serverTest('the staff are told that their own submission gets no grade', async () => {
  const judge = await serveHomework();
  const { stdout } = await tiltyard(folderWith(RIGHT), ['submit', 'main.js'], envOf(judge, judge.staff));
  expect(stdout).toContain('What the staff submit gets no grade.');
});
