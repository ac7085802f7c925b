import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIB } from '../../../harness/model/limits.ts';
import { folderWith } from '../../support/cli.ts';
import { linkTo, TAMPER, zipOf, zipWith } from '../../support/zip.ts';
import { read } from './support.ts';

const many = (count, entry) => Array.from({ length: count }, (_, index) => entry(index));
const nested = async (depth) => zipOf(depth === 1 ? { 'main.ts': '' } : { 'in.zip': await nested(depth - 1) });

test('a link in a zip is not followed', async () => {
  const { found, notes } = await read(
    zipWith({ 's1/main.ts': linkTo('../s2/main.ts'), 's2/main.ts': '', 's3.ts': linkTo('s2/main.ts') }),
  );
  expect(found).toEqual({ s1: 'no-solution', s2: 'main.ts', s3: 'no-solution' });
  expect(notes.s1).toContain('main.ts was left out: it is a link');
});

test.skipIf(process.platform === 'win32')('a link on disk is not followed', async () => {
  const folder = folderWith({ 's1/main.ts': "import './copy'; import './lib/hw'", 's2/hw.ts': '' });
  symlinkSync('../s2/hw.ts', join(folder, 's1/copy.ts'));
  symlinkSync('../s2', join(folder, 's1/lib'));
  symlinkSync('s2', join(folder, 's3'));
  expect((await read(folder)).found).toEqual({ s1: 'main.ts', s2: 'hw.ts', s3: 'no-solution' });
});

test('no path escapes, and nothing is left behind', async () => {
  const outside = folderWith({ 'tmp/.keep': '' });
  const zip = await zipWith({
    '../up.ts': '',
    [join(outside, 'absolute.ts')]: '',
    'C:\\drive.ts': '',
    's1/../s2/main.ts': '',
    's2/hw.ts': '',
    's3.zip': await zipOf({ '..\\..\\up.ts': '', 'main.ts': '' }),
    'Four_4_assignsubmission_file_../up.ts': '',
    [`s5/${'d/'.repeat(100)}main.ts`]: '',
  });
  vi.stubEnv('TMPDIR', join(outside, 'tmp'));
  onTestFinished(() => vi.unstubAllEnvs());
  const { found, warnings, notes } = await read(zip);
  expect(found).toEqual({ s1: 'no-solution', s2: 'hw.ts', s3: 'main.ts', 4: 'no-solution', s5: 'no-solution' });
  expect(warnings).toHaveLength(3);
  expect(notes.s3).toContain('../../up.ts was left out');
  expect(readdirSync(outside, { recursive: true }).sort()).toEqual(['tmp', join('tmp', '.keep')]);
});

test.each([
  ['is not a zip', () => 'text', /s1\.zip cannot be read/],
  ['is cut short', async () => (await nested(1)).subarray(0, 60), /truncated/],
  ['is encrypted', () => zipOf({ 'a.ts': { content: 'x', tamper: TAMPER.encrypted } }), /password/],
  ['is damaged', () => zipOf({ 'a.ts': { content: 'x', tamper: TAMPER.wrongChecksum } }), /checksum/],
  [
    'lies about a size',
    () => zipOf({ 'a.ts': { content: Buffer.alloc(20 * MIB), tamper: TAMPER.claimsTenBytes } }),
    /too many bytes/,
  ],
  ['has a huge program', () => zipOf({ 'a.ts': Buffer.alloc(2 * MIB) }), /^a\.ts is larger than 1 MiB/],
  ['has too much source', () => zipOf(many(17, (n) => [`${n}.ts`, Buffer.alloc(MIB)])), /over 16 MiB/],
  [
    'has too many files',
    () => zipOf(many(2001, (n) => [`${n}.txt`, { content: '', options: { compress: false } }])),
    /over 2000 files/,
  ],
  ['is nested too deep', () => nested(4), /at most 3 deep/],
  ['holds a huge zip', () => zipOf({ 'in.zip': { content: '', tamper: TAMPER.claimsOneGiB } }), /128 MiB/],
  ['holds one path twice', () => zipOf(many(2, (n) => ['main.ts', `${n}`])), /twice/],
  ['has an impossible name', () => zipOf({ [`${'n'.repeat(300)}.ts`]: '' }), /not a usable file name/],
  ['has NUL in a name', () => zipOf({ 'a\0.ts': '' }), /not a usable file name/],
])('a zip that %s affects its owner only', async (_, make, note) => {
  const { found, notes } = await read(zipWith({ 's1.zip': await make(), 's2.zip': await nested(3) }));
  expect(found).toEqual({ s1: 'unreadable', s2: 'main.ts' });
  expect(notes.s1).toMatch(note);
  expect(notes.s1).not.toContain('tiltyard-');
});

test('files that the program does not need are never inflated', async () => {
  const damaged = { content: 'x', tamper: TAMPER.wrongChecksum };
  const { found } = await read(
    zipWith({
      's1/main.ts': 'console.log(1);',
      's1/package-lock.json': damaged,
      's1/dist/main.js': Buffer.alloc(2 * MIB),
      's2.ts': '',
    }),
  );
  expect(found).toEqual({ s1: 'main.ts', s2: 's2.ts' });
});
