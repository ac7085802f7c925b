// What makes plain `pytest` or unittest, in a kit, run the tests that tiltyard does.
import { posix } from 'node:path';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import type { Suite } from '../../course/suite.ts';
import { shellWord } from '../../model/text.ts';

const SETTINGS = /^(\.?pytest\.(ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const FOUND_BY_DEFAULT = /(^|\/)test_[^/]*\.py$|_test\.py$/;

/** They give way to the course's own files of these names. */
export function filesForPytest({ runner, publicFiles, files }: Suite): SourceFile[] {
  if (runner !== 'pytest') return [];
  const hasSettings = files.some(
    ({ key, raw }) => SETTINGS.test(key) && (key.includes('pytest') || raw.includes('pytest')),
  );
  const names = publicFiles.filter((key) => !FOUND_BY_DEFAULT.test(key)).map((key) => posix.basename(key));
  const ini = `[pytest]\npython_files = ${['test_*.py', '*_test.py', ...names].join(' ')}\n`;
  return [
    sourceFile('conftest.py', '# With this file here, pytest lets the tests import from this folder.\n'),
    ...(names.length > 0 && !hasSettings ? [sourceFile('pytest.ini', ini)] : []),
  ];
}

export function pythonCommands({ runner, publicFiles, files }: Suite): string[] | undefined {
  if (runner !== 'pytest' && runner !== 'unittest') return undefined;
  return [
    ...(files.some(({ key }) => key === 'requirements.txt') ? ['python3 -m pip install -r requirements.txt'] : []),
    runner === 'pytest' ? 'pytest' : `python3 -m unittest ${publicFiles.map((key) => shellWord(key)).join(' ')}`,
  ];
}
