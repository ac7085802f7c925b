import { expect, test } from 'vitest';
import { folderWith, tiltyard } from '../support/cli.ts';

test("a command's help names it once, in its usage and its examples, wherever the flag stands", async () => {
  for (const words of [
    ['verify', '--help'],
    ['--help', 'verify'],
  ]) {
    const { stdout } = await tiltyard(folderWith(), words);
    expect(stdout).toMatch(/^tiltyard verify \[problem\.\.\.\]\n/);
    expect(stdout).toMatch(/Examples:\n {2}tiltyard verify {2}/);
  }
});
