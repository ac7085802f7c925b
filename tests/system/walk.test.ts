import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathsUnder } from '../../harness/system/files.ts';
import { folderWith } from '../support/cli.ts';

test.runIf(process.platform !== 'win32')('a walk follows links, lists a broken one, and does not go round', () => {
  const folder = folderWith({ 'root/a': '', 'data1/b': '', 'data10/c': '' });
  const links = { 'root/one': '../data1', 'data1/ten': '../data10', 'root/broken': 'nowhere', 'root/self': '.' };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  expect(pathsUnder(join(folder, 'root'))).toEqual(['a', 'broken', 'one/b', 'one/ten/c']);
});
