import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith, tiltyard, writeFiles } from '../support/cli.ts';
import { filesUnder } from '../support/workspace.ts';

export const writeKit = (folder, ...flags) => tiltyard(folder, ['kit', 'p', '--out', 'out', ...flags]);

/** The kit as a student has it: far from the teacher's files. */
export function handedOut(folder) {
  const copy = folderWith();
  cpSync(join(folder, 'out'), copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}

export function expectNothingHidden(kit) {
  expect(readdirSync(kit, { recursive: true, withFileTypes: true }).filter((each) => each.isSymbolicLink())).toEqual(
    [],
  );
  const leaks = Object.entries(filesUnder(kit)).filter((file) =>
    /CANARY|7777777|15555554|tiltyard-test-/.test(file.join()),
  );
  expect(leaks).toEqual([]);
}

/** Runs the command that the kit's README gives for a problem. */
export function runInKit(kit, code, { name = 'mine.ts', problem = 0, flags = [] } = {}) {
  writeFiles(kit, { [name]: code });
  const files = filesUnder(kit);
  const command = (files['KIT.md'] ?? files['README.md']).match(/(?<=^ {4}tiltyard ).*SOLUTION.*/gm)[problem];
  return tiltyard(kit, [...command.replace('SOLUTION', name).split(' '), ...flags]);
}
