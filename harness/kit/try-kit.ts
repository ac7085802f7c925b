import { join } from 'node:path';
import type { LocalJudge } from '../judge/local-judge.ts';
import { type Prepared, prepare } from '../judge/rules.ts';
import { listTests } from '../judge/suite/list-tests.ts';
import { InputError } from '../model/errors.ts';
import { loadDefinition, withCases } from '../problem/load-problem.ts';
import { writeWhole } from '../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Kit } from './build-kit.ts';

/** Loads each problem as a student will, and counts its cases. Public tests may lean on something that is hidden. */
export async function tryKit(judge: LocalJudge, kit: Kit, problems: Prepared[]): Promise<number[]> {
  const root = makeTemporaryFolder();
  const count = async (folder: string, { id, allowedPackages }: Prepared): Promise<number> => {
    try {
      const loaded = await prepare({ ...loadDefinition(join(root, folder), root), allowedPackages }, root);
      return (await listTests(judge, withCases(loaded))).cases.length;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `The public part of ${id} does not load by itself, so no kit was written: ${error.message.replaceAll(`${root}/`, '')}`,
        'Make it need no right solution as it loads. If it needs a provided file, give --with provided.',
      );
    }
  };
  try {
    for (const [path, content] of kit.files) writeWhole(join(root, path), content);
    const counts: number[] = [];
    for (const [at, { folder, command }] of kit.entries.entries())
      counts.push(command ? await count(folder, problems[at] as Prepared) : 0);
    return counts;
  } finally {
    removeTemporaryFolder(root);
  }
}
