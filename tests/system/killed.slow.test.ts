import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { finishWrites } from '../../harness/system/journal.ts';
import { writeTogether } from '../../harness/system/write-together.ts';
import { CLI, folderWith } from '../support/cli.ts';
import { hasLinks, hasSignals } from '../support/tools.ts';
import { filesUnder } from '../support/workspace.ts';
import { copyOf, folderFor, setsIn, WRITERS } from './writers.ts';

/** Counts the command's writes and renames in its folder, and has it killed before the one numbered KILL_AT. */
const KILLER = `const fs = require('fs');
let count = 0;
for (const name of ['writeFileSync', 'renameSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    const isCounted = String(path).startsWith(process.cwd() + '/');
    if (isCounted && ++count === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
    if (isCounted) console.error(name);
    return real(path, ...rest);
  };
}`;

const settled = WRITERS.filter(({ next }) => next);

test.runIf(hasSignals()).for(settled)(
  'after a kill, the next command finds all that $name writes, or none',
  async (writer) => {
    const folder = await folderFor(writer);
    const [before, killer, temporary] = [
      filesUnder(folder),
      join(folderWith({ 'kill.cjs': KILLER }), 'kill.cjs'),
      folderWith(),
    ];
    const run = (cwd, args, at = 0) =>
      execa(process.execPath, ['-r', killer, CLI, ...args], {
        cwd,
        reject: false,
        timeout: 120_000,
        env: { KILL_AT: String(at), TMPDIR: temporary },
      });
    const undisturbed = copyOf(folder);
    const calls = (await run(undisturbed, writer.args)).stderr.split('\n').filter((line) => line.endsWith('Sync'));
    const [old, whole] = [setsIn(folder, before), setsIn(undisturbed, before)];
    expect(whole).not.toEqual(old);
    // The first rename is the journal's.
    const commit = calls.indexOf('renameSync') + 1;
    for (const at of new Set([3, commit, commit + 1, Math.ceil((commit + calls.length + 1) / 2), calls.length])) {
      const copy = copyOf(folder);
      expect((await run(copy, writer.args, at)).signal).toBe('SIGKILL');
      await run(copy, writer.next);
      expect(setsIn(copy, before), `killed at ${at}`).toEqual(at > commit ? whole : old);
    }
  },
);

test('a journal that arrives in a folder changes nothing outside it', () => {
  const folder = folderWith({ 'mine.txt': 'mine', 'download/.tiltyard-1-a.ready': '[["../mine.txt"]]' });
  expect(() => finishWrites(join(folder, 'download'))).toThrow(/lies elsewhere/);
  expect(filesUnder(folder)['mine.txt']).toBe('mine');
});

test('a set is not begun if a folder is in the way of one of its files', () => {
  const folder = folderWith({ a: 'old', 'b/mine': 'mine' });
  const changes = ['a', 'b'].map((name) => ({ file: join(folder, name), content: 'new' }));
  expect(() => writeTogether(folder, changes)).toThrow(/b is in the way/);
  expect(filesUnder(folder)).toEqual({ a: 'old', 'b/mine': 'mine' });
});

test('a file can take the place of a folder that goes, and the other way round', () => {
  const folder = folderWith({ a: 'old', 'b/c': 'old' });
  const written = ['a/c', 'b'].map((name) => ({ file: join(folder, name), content: 'new' }));
  writeTogether(folder, [...written, ...['a', 'b/c', 'b'].map((name) => ({ file: join(folder, name) }))]);
  expect(filesUnder(folder)).toEqual({ 'a/c': 'new', b: 'new' });
});

test.runIf(hasLinks())('a file that is replaced keeps its permissions, and a link to it stays one', () => {
  const folder = folderWith({ 'kept/grades.csv': 'old' });
  const real = join(folder, 'kept/grades.csv');
  chmodSync(real, 0o600);
  symlinkSync(real, join(folder, 'link'));
  writeTogether(folder, [{ file: join(folder, 'link'), content: 'new' }]);
  expect([readFileSync(real, 'utf8'), statSync(real).mode & 0o777]).toEqual(['new', 0o600]);
});
