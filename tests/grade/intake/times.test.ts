import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isoTimeOf } from '../../../harness/grade/intake/hand-in-time.ts';
import { folderWith } from '../../support/cli.ts';
import { has } from '../../support/tools.ts';
import { zipOf, zipWith } from '../../support/zip.ts';
import { read, readWith } from './support.ts';

test.each([
  ['Sunday, 1 March 2026, 11:59 PM', '2026-03-01T23:59:00'],
  ['Sunday, March 1, 2026, 12:05\u202fAM', '2026-03-01T00:05:00'],
  ['Sunday, 1 March 2026, 12:05 pm', '2026-03-01T12:05:00'],
  ['Dienstag, 2. Dezember 2025, 10:37', '2025-12-02T10:37:00'],
  ['martes, 3 de febrero de 2026, 9:05 p. m.', '2026-02-03T21:05:00'],
  ['dimecres, 7 d’octubre 2026, 18:00', '2026-10-07T18:00:00'],
  ['воскресенье, 1 марта 2026, 23:59', '2026-03-01T23:59:00'],
  ['sunnuntai 1. maaliskuuta 2026, 23.59', '2026-03-01T23:59:00'],
  ['poniedziałek, 2 listopada 2026, 10:00', '2026-11-02T10:00:00'],
  ['petak, 2. listopada 2026, 10:00', '2026-10-02T10:00:00'],
  ['2026年 03月 1日(日曜日) 23:59', '2026-03-01T23:59:00'],
  ['2026년 3월 1일 오후 11:59', '2026-03-01T23:59:00'],
  ['2026年 03月 1日(週日) 下午 11:59', '2026-03-01T23:59:00'],
  ['Sunday, 1 de March de 2026, 23:59', '2026-03-01T23:59:00'],
  ['Sun, Mar 1, 2026 at 11:59 PM', '2026-03-01T23:59:00'],
  ['3 Ionawr 2026 am 09:05 PM', '2026-01-03T21:05:00'],
  ['21/03/2026 23:59', '2026-03-21T23:59:00'],
  ['01.03.2026 23:59', '2026-03-01T23:59:00'],
  ['2026-03-01 23:59:59.123456000 -08:00', '2026-03-01T23:59:59-08:00'],
  ['2026-03-01 23:59:59 +0530', '2026-03-01T23:59:59+05:30'],
  ['2026-03-01T23:59:59Z', '2026-03-01T23:59:59Z'],
])('%s is %s', (text, time) => {
  expect(isoTimeOf(text)).toBe(time);
});

test.each([
  '01/03/2026 10:00',
  '2026-03-01',
  '2026-02-30 10:00',
  '2026-03-01 25:00',
  '2026-03-01 10:00 EST',
  '2026-03-01 EST 10:00',
  '2026年03月1日 星期日 晚上 11:59',
  '2026. március 1., vasárnap, du. 11:59',
  '1 Mart 2026 Pazar, ÖS 11:59',
  'mar. 3 févr. 2026, 10:00',
  '2 listopada 2026, 10:00',
  '1 March 2569, 10:00',
  '1 Smarch 2026, 10:00',
  '46082.5',
  '21/1/69 10:00',
  '26. 3. 21. 23:05',
])('%s is not guessed at', (text) => {
  expect(isoTimeOf(text)).toBeUndefined();
});

test("Blackboard's latest attempt gives the time, and a plain file gives none", async () => {
  const attempt = (id, time) => [`Lab_${id}_attempt_${time}_main.ts`, ''];
  const files = [attempt('s1', '2026-03-01-10-00-00'), attempt('s1', '2026-03-02-00-10-05'), ['s3.ts', '']];
  const { of, notes } = await read(zipWith([...files, attempt('s2', '2026-13-01-10-00-00')]));
  expect([of.s1, of.s2, of.s3].map(({ submitted }) => submitted?.time)).toEqual([
    '2026-03-02T00:10:05',
    undefined,
    undefined,
  ]);
  expect(notes.s2).toContain('cannot be read');
});

describe.runIf(has('git'))('git', () => {
  const TIME = '2026-03-01T23:59:00+01:00';
  function git(cwd, args, input = '') {
    const env = { ...process.env, GIT_COMMITTER_DATE: TIME, GIT_CONFIG_GLOBAL: '/dev/null' };
    const identity = ['-c', 'user.name=s1', '-c', 'user.email=s1@example.org'];
    return execFileSync('git', [...identity, ...args], { cwd, env, input, stdio: 'pipe' })
      .toString()
      .trim();
  }
  function classWithRepository() {
    const folder = folderWith({ 's1/main.ts': '', 's2/main.ts': '', 's3/main.ts': '', 's3/.git/HEAD': 'no' });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Work']]) git(join(folder, 's1'), args);
    return folder;
  }
  const filesIn = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path))]);

  test('is read only if asked, from a folder or a zip', async () => {
    const folder = classWithRepository();
    expect((await read(folder)).of.s1.submitted).toBeUndefined();
    const { of, notes, found } = await readWith(folder, { gitTimes: true });
    expect([of.s1.submitted.time, found.s1]).toEqual([TIME, 'main.ts']);
    expect(notes).toEqual({ s1: '', s2: expect.stringContaining('no .git'), s3: expect.stringContaining('no commit') });
    git(join(folder, 's1'), ['gc']);
    const zipped = zipWith({ 's1.zip': await zipOf(filesIn(join(folder, 's1'))), 's2.ts': '' });
    expect((await readWith(zipped, { gitTimes: true })).of.s1.submitted.time).toBe(TIME);
  });

  test("nothing that a repository's config names is run", async () => {
    const folder = classWithRepository();
    const [repository, program] = [join(folder, 's1'), join(folderWith(), 'program')];
    writeFileSync(program, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
    const signature = '\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n';
    const signed = git(repository, ['cat-file', 'commit', 'HEAD']).replace('\n\n', signature);
    git(repository, ['update-ref', 'HEAD', git(repository, ['hash-object', '-w', '-t', 'commit', '--stdin'], signed)]);
    appendFileSync(join(repository, '.git/config'), `[log]\nshowSignature = true\n[gpg]\nprogram = ${program}\n`);
    expect((await readWith(folder, { gitTimes: true })).of.s1.submitted.time).toBe(TIME);
    expect(existsSync(`${program}.ran`)).toBe(false);
    // As git would have, if run in the repository itself.
    git(repository, ['log']);
    expect(existsSync(`${program}.ran`)).toBe(true);
  });
});
