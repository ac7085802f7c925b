import { existsSync, mkdirSync, readdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { CachedPath } from '../../harness/system/cache/cached-path.ts';
import { CachedRecord } from '../../harness/system/cache/cached-record.ts';
import { cacheFolder, entryPath } from '../../harness/system/cache/store.ts';
import { folderWith, ROOT } from '../support/cli.ts';

const MIB = 1024 * 1024;

beforeEach(() => {
  vi.stubEnv('XDG_CACHE_HOME', folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
});

/** It has a size, and takes no space. */
function sparse(file, mib) {
  mkdirSync(join(file, '..'), { recursive: true });
  writeFileSync(file, '');
  truncateSync(file, mib * MIB);
}

function age(path, hours) {
  const then = new Date(Date.now() - hours * 3_600_000);
  utimesSync(path, then, then);
  return path;
}

function planted(section, name, mib, hours) {
  sparse(entryPath(section, name), mib);
  return age(entryPath(section, name), hours);
}

const add = (name, mib) => new CachedPath('runners', name).write((draft) => sparse(draft, mib));

test('a record is found by its ingredients, and a damaged one is passed over', () => {
  const value = { bytes: Buffer.from('ab'), most: Number.POSITIVE_INFINITY };
  expect(new CachedRecord('tests', ['a', 1]).write(value)).toBe(true);
  expect(new CachedRecord('tests', ['a', 1]).read()).toEqual(value);
  expect(new CachedRecord('tests', ['a', 2]).read()).toBeUndefined();
  for (const size of [12, 0]) {
    truncateSync(entryPath('tests', readdirSync(join(cacheFolder(), 'tests'))[0]), size);
    expect(new CachedRecord('tests', ['a', 1]).read()).toBeUndefined();
  }
});

test('one limit holds for all sections, and what was used longest ago goes first', () => {
  const record = new CachedRecord('measurements', 'read again');
  record.write(1);
  age(entryPath('measurements', readdirSync(join(cacheFolder(), 'measurements'))[0]), 9);
  sparse(entryPath('headers', 'folder/bits/all.gch'), 400);
  const paths = [
    age(entryPath('headers', 'folder'), 5),
    planted('programs', 'a', 400, 4),
    planted('tests', 'b', 400, 3),
  ];
  record.read();
  add('new', 300);
  expect([paths.map(existsSync), record.read()]).toEqual([[false, false, true], 1]);
});

test('a trim waits until much has been written', () => {
  const old = planted('programs', 'old', 2000, 5);
  add('first', 40);
  expect(existsSync(old)).toBe(true);
  add('second', 40);
  expect(existsSync(old)).toBe(false);
});

test('what is in use or still being written stays, and a draft that was left behind goes', () => {
  const paths = [
    planted('headers', 'used', 2000, 5),
    planted('programs', '.draft-1-new', 1, 0.1),
    planted('programs', '.draft-1-left', 1, 5),
    planted('programs', 'record', 1, 0.1),
  ];
  expect(new CachedPath('headers', 'used').use()).toBe(true);
  add('new', 100);
  expect(paths.map(existsSync)).toEqual([true, true, false, false]);
});

test('what is held stays for as long as the process lives', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const paths = [planted('native', 'held', 2000, 0), planted('native', 'idle', 1, 0)];
  new CachedPath('native', 'held').hold();
  vi.advanceTimersByTime(48 * 3_600_000);
  add('new', 100);
  expect(paths.map(existsSync)).toEqual([true, false]);
});

test('a write that fails says so, and leaves nothing', () => {
  const failing = (draft) => {
    writeFileSync(draft, 'half');
    writeFileSync('/dev/null/none', 'rest');
  };
  expect(new CachedPath('runners', 'a').write(failing)).toBe(false);
  expect(readdirSync(join(cacheFolder(), 'runners'))).toEqual([]);
  vi.stubEnv('XDG_CACHE_HOME', '/dev/null/none');
  const record = new CachedRecord('tests', 'a');
  expect([record.write(1), record.read(), new CachedPath('runners', 'a').use()]).toEqual([false, undefined, false]);
});

test('processes that write and trim at once always read a whole record', async () => {
  const contents = `
    import { CachedRecord } from './harness/system/cache/cached-record.ts';
    const record = new CachedRecord('programs', 'shared');
    let whole = 0;
    for (let round = 0; round < 100; round++) {
      record.write(Buffer.alloc(500_000, process.pid));
      if (record.read()?.length === 500_000) whole++;
    }
    console.log(whole);`;
  const outfile = join(folderWith(), 'writer.cjs');
  buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: 'node', outfile, logLevel: 'error' });
  const old = planted('programs', 'old', 2000, 5);
  const runs = await Promise.all([1, 2, 3].map(() => execa(process.execPath, [outfile])));
  expect([runs.map(({ stdout }) => stdout), existsSync(old)]).toEqual([['100', '100', '100'], false]);
  expect(readdirSync(join(cacheFolder(), 'programs'))).toHaveLength(1);
});
