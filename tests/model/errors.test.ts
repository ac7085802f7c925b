import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { commandLineReader } from '../../harness/cli/reader.ts';
import { libraryReader } from '../../harness/library/caller.ts';
import { InputError } from '../../harness/model/errors.ts';
import { phrase, theOption, thePath, wordedFor } from '../../harness/model/phrase.ts';
import { withReader } from '../../harness/model/reader.ts';
import { ROOT } from '../support/cli.ts';

test('one error is worded for each reader, and text in it stays text', () => {
  const error = withReader(
    libraryReader('/course'),
    () =>
      new InputError(
        'bad-file',
        phrase`${thePath('/course/a/1.in')} says ${'/course/a --seed'}.`,
        phrase`Give ${theOption('timeMs')} or ${theOption('teams', false)}.`,
      ),
  );
  expect([error.code, error.message, error.fix]).toEqual([
    'bad-file',
    'a/1.in says /course/a --seed.',
    'Give `timeMs` or `teams: false`.',
  ]);
  const shell = commandLineReader('/course/a');
  expect(wordedFor(shell, error.wording.message)).toBe('1.in says /course/a --seed.');
  expect(wordedFor(shell, error.wording.fix)).toBe('Give --time-limit or --no-teams.');
  expect(wordedFor({ ...shell, path: () => 'A file' }, error.wording.message)).toBe('A file says /course/a --seed.');
});

test('two harnesses keep their own folders after the process has left them', () => {
  const top = mkdtempSync(join(tmpdir(), 'tiltyard-test-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const files = {
    'a/cases/1.in': '',
    'a/cases/1.out': '1\n',
    'a/mine.js': 'console.log(1)',
    'b/cases/1.in': '',
    'b/cases/1.out': '2\n',
    'b/mine.js': 'console.log(3)',
    'main.mjs': `import { openHarness } from '${pathToFileURL(join(ROOT, 'dist', 'index.js'))}';
      process.chdir('a');
      const a = await openHarness();
      process.chdir('../b');
      const b = await openHarness();
      process.chdir('..');
      const results = await Promise.all([a, b].map((each) => each.judge('cases', 'mine.js')));
      const error = await a.judge('cases', 'mine.js', { include: ['lib'] }).catch((error) => error);
      await Promise.all([a.close(), b.close()]);
      console.log(JSON.stringify([...results.map((each) => [each.solution, each.verdict]), [error.code, error.message, error.fix]]));`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), text);
  }
  expect(JSON.parse(execFileSync(process.execPath, ['main.mjs'], { cwd: top, encoding: 'utf8' }))).toEqual([
    ['mine.js', 'AC'],
    ['mine.js', 'WA'],
    ['not-found', 'lib does not exist.', 'Give `include` a file or folder.'],
  ]);
});
