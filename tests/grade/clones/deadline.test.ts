import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../../support/cli.ts';
import { ECHO } from '../../support/judging.ts';

const WRONG = 'console.log("wrong");\n';
const [EARLY, IN_TIME, IN_GRACE] = ['2026-02-20T12:00:00Z', '2026-03-01T11:00:00Z', '2026-03-01T12:10:00Z'];
const [DAY_LATE, THREE_DAYS_LATE] = ['2026-03-02T11:00:00Z', '2026-03-04T11:00:00Z'];
const BOTH = { 'one.js': ECHO, 'two.js': ECHO };

function course(adjustments = 'id,problem,due\n') {
  return folderWith({
    'one/01.in': '1\n',
    'one/01.out': '1\n',
    'two/01.in': '2\n',
    'two/01.out': '2\n',
    'adjustments.csv': adjustments,
    'assignment.yaml': `version: 1
problems: [{ problem: ./one, points: 50 }, { problem: ./two, points: 50 }]
due: 2026-03-01 12:00
timeZone: UTC
late: { graceMinutes: 15, percentPerDay: 10 }
adjustments: adjustments.csv
`,
  });
}

function clone(top, id, ...commits) {
  const folder = join(top, 'class', id);
  mkdirSync(folder, { recursive: true });
  const git = (time, ...args) =>
    execFileSync('git', ['-c', 'user.name=s', '-c', 'user.email=s@example.org', ...args], {
      cwd: folder,
      env: { ...process.env, GIT_COMMITTER_DATE: time, GIT_CONFIG_GLOBAL: '/dev/null' },
      stdio: 'pipe',
    }).toString();
  const commit = (time, files) => {
    for (const [path, text] of Object.entries(files))
      if (text === null) rmSync(join(folder, path));
      else writeFiles(folder, { [path]: text });
    git(time, 'add', '-A');
    git(time, 'commit', '-m', 'Work');
  };
  git(EARLY, 'init', '-b', 'main');
  for (const [time, files] of commits) commit(time, files);
  return { folder, git, commit };
}

async function graded(top, flag) {
  const { report } = await tiltyardJson(top, ['grade', 'assignment.yaml', 'class', flag]);
  const notesOf = (id) => report.results.flatMap(({ student, notes }) => (student.id === id ? notes : [])).join(' ');
  return { report, notesOf, scores: Object.fromEntries(report.students.map(({ id, score }) => [id, score])) };
}

/** What is listed as different is what the other flag then gives. */
async function bothWays(top) {
  const [timed, rewound] = [await graded(top, '--git-times'), await graded(top, '--at-deadline')];
  const differences = Object.entries(timed.scores)
    .map(([id, from]) => ({ id, from, to: rewound.scores[id] }))
    .filter(({ from, to }) => from !== to);
  expect(timed.report.changesAtDeadline).toEqual(differences);
  const scores = Object.fromEntries(
    Object.keys(timed.scores).map((id) => [id, [timed.scores[id], rewound.scores[id]]]),
  );
  return { timed, rewound, scores };
}

describe('a class of clones', { timeout: 180_000 }, () => {
  test('only a change to a graded file is late, and only for its problem', async () => {
    const top = course();
    clone(
      top,
      'bot',
      [IN_TIME, BOTH],
      [THREE_DAYS_LATE, { 'README.md': 'Badge', '.github/x.yml': 'x', 'docs/require.html': 'x' }],
    );
    clone(top, 'broken', [IN_TIME, BOTH], [DAY_LATE, { 'one.js': WRONG }]);
    clone(top, 'readme', [IN_TIME, BOTH], [DAY_LATE, { 'README.md': 'Badge' }]);
    clone(top, 'fixed', [IN_TIME, { ...BOTH, 'two.js': WRONG }], [DAY_LATE, { 'two.js': ECHO }]);
    clone(top, 'grace', [EARLY, { 'one.js': WRONG }], [IN_GRACE, BOTH]);
    clone(
      top,
      'helper',
      [IN_TIME, { ...BOTH, 'one.js': "require('./lib.js');", 'lib.js': WRONG }],
      [DAY_LATE, { 'lib.js': ECHO }],
    );
    clone(
      top,
      'renamed',
      [IN_TIME, { 'one.js': ECHO, 'two-a.js': ECHO }],
      [DAY_LATE, { 'two-a.js': null, 'two.js': ECHO }],
    );
    clone(top, 'deleted', [IN_TIME, { ...BOTH, 'two-b.js': WRONG }], [DAY_LATE, { 'two-b.js': null }]);
    const reader = "console.log(require('fs').readFileSync('answer.txt', 'utf8'));";
    clone(top, 'data', [IN_TIME, { ...BOTH, 'one.js': reader, 'answer.txt': '0' }], [DAY_LATE, { 'answer.txt': '1' }]);
    clone(top, 'never', [DAY_LATE, BOTH]);
    const { scores, rewound } = await bothWays(top);
    expect(scores).toEqual({
      bot: [100, 100],
      broken: [50, 100],
      readme: [100, 100],
      fixed: [95, 50],
      grace: [100, 100],
      helper: [95, 50],
      renamed: [95, 100],
      deleted: [95, null],
      data: [95, null],
      never: [90, null],
    });
    expect([rewound.notesOf('broken'), rewound.notesOf('readme')]).toEqual([
      expect.stringContaining('Graded at the commit'),
      expect.not.stringContaining('Graded at'),
    ]);
    expect(rewound.report.results.find(({ solution }) => solution === 'never').status).toBe('none-in-time');
    const { stdout } = await tiltyard(top, ['grade', 'assignment.yaml', 'class', '--git-times']);
    expect(stdout).toContain('broken: 50 → 100');
    expect(stdout).toContain('tiltyard grade assignment.yaml class --git-times --at-deadline');
  });

  test('an extension moves the commit that is graded, for a student or for one problem', async () => {
    const top = course('id,problem,due\nall,,2026-03-02 12:00\nsome,two,2026-03-02 12:00\n');
    for (const id of ['all', 'some', 'none'])
      clone(top, id, [IN_TIME, { 'one.js': WRONG, 'two.js': WRONG }], [DAY_LATE, BOTH]);
    expect((await bothWays(top)).scores).toEqual({ all: [100, 100], some: [95, 50], none: [90, 0] });
  });

  test("a change of mode is none, a file with no name in the code is not free, and a person's part follows the problems", async () => {
    const top = course(
      'id,problem,due,score\nextended,two,2026-03-04 12:00,\nextended + late + mode + unnamed,style,,10\n',
    );
    const settings = join(top, 'assignment.yaml');
    writeFileSync(settings, readFileSync(settings, 'utf8').replace('50 }]', '50 }, { name: style, points: 10 }]'));
    for (const id of ['extended', 'late'])
      clone(top, id, [IN_TIME, { ...BOTH, 'two.js': WRONG }], [THREE_DAYS_LATE, BOTH]);
    const mode = clone(top, 'mode', [IN_TIME, BOTH]);
    chmodSync(join(mode.folder, 'one.js'), 0o755);
    mode.git(DAY_LATE, 'update-index', '--chmod=+x', 'one.js');
    mode.commit(DAY_LATE, {});
    const reader = "console.log(require('fs').readFileSync('answer' + 1 + '.txt', 'utf8'));";
    const work = { ...BOTH, 'one.js': reader, 'answer1.txt': '0' };
    clone(top, 'unnamed', [IN_TIME, work], [DAY_LATE, { 'answer1.txt': '1' }]);
    const { scores, notesOf } = await graded(top, '--git-times');
    expect(scores).toEqual({ extended: 110, late: 92, mode: 110, unnamed: null });
    expect(notesOf('unnamed')).toContain('earned less at the deadline');
  });

  test('a class may be one clone', async () => {
    const top = course();
    clone(top, 's1', [IN_TIME, BOTH], [DAY_LATE, { 'one.js': WRONG }]);
    const { students } = await grade(join(top, 'assignment.yaml'), join(top, 'class'), { atDeadline: true });
    expect(students.map(({ id, score }) => [id, score])).toEqual([['s1', 100]]);
  });

  test('a late merge of commits that were in time costs nothing', async () => {
    const top = course();
    const pulled = clone(top, 'pulled', [EARLY, { 'one.js': WRONG }]);
    pulled.git(EARLY, 'checkout', '-b', 'bot');
    pulled.commit(IN_GRACE, { 'README.md': 'Badge' });
    pulled.git(EARLY, 'checkout', 'main');
    pulled.commit(IN_TIME, BOTH);
    pulled.git(DAY_LATE, 'merge', 'bot', '-m', 'Merge');
    const branched = clone(top, 'branched', [EARLY, { 'one.js': WRONG }]);
    branched.git(EARLY, 'checkout', '-b', 'work');
    branched.commit(IN_TIME, BOTH);
    branched.git(EARLY, 'checkout', 'main');
    branched.git(DAY_LATE, 'merge', '--no-ff', 'work', '-m', 'Merge');
    const { scores, rewound } = await bothWays(top);
    expect(scores).toEqual({ pulled: [100, 100], branched: [100, 100] });
    expect(rewound.notesOf('pulled')).toContain('merged only after the deadline');
  });

  test('what the history cannot date has no score, and a reason', async () => {
    const top = course();
    writeFiles(clone(top, 'edited', [IN_TIME, { ...BOTH, 'one.js': WRONG }]).folder, BOTH);
    writeFiles(clone(top, 'added', [IN_TIME, { 'one.js': ECHO }]).folder, BOTH);
    writeFiles(clone(top, 'crlf', [IN_TIME, { ...BOTH, 'one.js': `${ECHO}\n` }]).folder, { 'one.js': `${ECHO}\r\n` });
    const deep = clone(top, 'deep', [IN_TIME, BOTH], [DAY_LATE, { 'README.md': 'Badge' }]);
    deep.git(EARLY, 'clone', '--depth=1', `file://${deep.folder}`, '../shallow');
    writeFiles(top, { 'class/plain/one.js': ECHO });
    const { scores, timed, rewound } = await bothWays(top);
    expect(scores).toEqual({
      edited: [null, 50],
      added: [null, 50],
      crlf: [100, 100],
      deep: [100, 100],
      shallow: [null, null],
      plain: [null, null],
    });
    expect(timed.notesOf('edited')).toContain('one.js has changes that were never committed');
    expect(timed.notesOf('added')).toContain('two.js is not in the last commit');
    for (const { notesOf } of [timed, rewound]) expect(notesOf('shallow')).toContain('git fetch --unshallow');
  });

  test('a clone is left as it is, runs nothing, and its links lead nowhere', async () => {
    const top = course();
    const program = join(top, 'program');
    writeFileSync(program, '#!/bin/sh\ntouch "$0.ran"\ncat\n', { mode: 0o755 });
    writeFiles(top, { 'right.js': ECHO });
    clone(top, 'other', [IN_TIME, BOTH]);
    const { folder, commit } = clone(top, 'set-up');
    symlinkSync(join(top, 'right.js'), join(folder, 'two.js'));
    commit(IN_TIME, { 'one.js': ECHO, '.gitattributes': '* filter=x diff=x\n' });
    commit(DAY_LATE, { 'one.js': WRONG });
    appendFileSync(
      join(folder, '.git/config'),
      `[core]\nfsmonitor = ${program}\n[filter "x"]\nsmudge = ${program}\nclean = ${program}\n[diff "x"]\ntextconv = ${program}\n`,
    );
    symlinkSync(program, join(folder, '.git/hooks/post-checkout'));
    const stamps = () =>
      readdirSync(folder, { recursive: true }).map((path) => [path, statSync(join(folder, path)).mtimeMs]);
    const before = stamps();
    const { scores, rewound } = await bothWays(top);
    expect(scores).toEqual({ other: [100, 100], 'set-up': [0, 50] });
    expect(rewound.notesOf('set-up')).toContain('two.js was left out: it is a link');
    expect([existsSync(`${program}.ran`), stamps()]).toEqual([false, before]);
  });

  test("a file that a course's tests read is graded, and a README beside it is not", async () => {
    const top = course();
    for (const name of ['01.in', '01.out']) rmSync(join(top, 'two', name));
    writeFiles(top, {
      'two/a.test.js': `const { test } = require('node:test');
const { value } = require('./two.js');
test('same', () => require('node:assert').equal(require('node:fs').readFileSync('words.txt', 'utf8'), value));`,
    });
    const work = { 'one.js': ECHO, 'two/two.js': "exports.value = 'txt';", 'two/words.txt': 'txt' };
    clone(top, 'bot', [IN_TIME, work], [DAY_LATE, { 'two/README.md': 'Badge', 'two/notes.txt': 'Later' }]);
    clone(top, 'words', [IN_TIME, { ...work, 'two/words.txt': 'no' }], [DAY_LATE, work]);
    const { scores } = await bothWays(top);
    expect([scores.bot, scores.words[0]]).toEqual([[100, 100], 95]);
  });

  test('untouched starter code is dated by its own commit', async () => {
    const starter = 'exports.value = 1;';
    const top = folderWith({
      'assignment.yaml':
        'problems: [{ problem: ./hw, points: 100 }]\ndue: 2026-03-01 12:00\ntimeZone: UTC\nlate: { percentPerDay: 10 }',
      'hw/starter/lib.js': starter,
      'hw/a.test.js': `const { test } = require('node:test'), { equal } = require('node:assert'), lib = require('./lib.js');
test('given', () => equal(lib.value, 1));
test('to do', () => equal(lib.other, 2));`,
    });
    clone(top, 's1', [EARLY, { 'lib.js': starter }], [THREE_DAYS_LATE, { 'README.md': 'Badge' }]);
    expect((await graded(top, '--git-times')).scores).toEqual({ s1: 50 });
  });

  test('grading at the deadline needs one', async () => {
    const top = course();
    clone(top, 's1', [IN_TIME, BOTH]);
    const { exitCode, stderr } = await tiltyard(top, ['grade', 'one', 'class', '--at-deadline']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--at-deadline needs a deadline')]);
  });
});
