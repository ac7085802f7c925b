import { bytesOf } from '../compile/source.ts';
import type { Suite } from '../course/suite.ts';
import { type Files, NOTHING, type Part, under } from './part.ts';

const FOLDER = 'tests';

export function publicTests(suite: Suite): Part {
  if (suite.publicFiles.length === 0) return NOTHING;
  const files = suite.files.filter(({ isPublic, key }) => isPublic && !key.startsWith('../'));
  const placed = (isTest: boolean): Record<string, string> =>
    Object.fromEntries(files.filter((file) => !!file.isTest === isTest).map(({ key }) => [key, `${FOLDER}/${key}`]));
  return {
    settings: { testFiles: { tests: placed(true), provided: placed(false), others: {} } },
    files: under(
      FOLDER,
      files.map((file): Files[number] => [file.key, bytesOf(file)]),
    ),
    notes: [],
  };
}
