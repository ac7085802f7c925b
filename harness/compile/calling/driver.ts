import { posix } from 'node:path';
import type { Setting } from '../languages/table.ts';
import { readProblemProgram } from '../project/from-disk.ts';
import { type Source, type SourceFile, sourceFile } from '../source.ts';

const MANIFEST = { name: 'tiltyard', exports: { './solution': './.solution.cjs' } };

/** The driver, as a package named tiltyard, in which `tiltyard/solution` asks the host for the solution. */
export async function readDriver(path: string, problem: Setting): Promise<Source> {
  const source = await readProblemProgram(path, problem);
  const added = Object.entries({
    'package.json': JSON.stringify(MANIFEST),
    '.solution.cjs': 'module.exports = __tiltyardSolution();\n',
  }).map(([key, text]): SourceFile => ({ ...sourceFile(key, text), role: 'reached' }));
  const own = source.files.filter(({ key }) => posix.basename(key) !== 'package.json');
  return { ...source, files: [...own, ...added] as Source['files'] };
}
