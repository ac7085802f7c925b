import { posix } from 'node:path';
import { withSetupFirst } from '../compile/calling/driver-setup.ts';
import type { ProblemWithLanguages } from '../compile/languages/table.ts';
import { type Source, type SourceFile, sourceFile } from '../compile/source.ts';
import { readProblemProgram } from './from-disk.ts';

const MANIFEST = { name: 'tiltyard', exports: { './solution': './.solution.cjs' } };

/** The driver, as a package named tiltyard, in which `tiltyard/solution` asks the host for the solution. */
export async function readDriver(path: string, problem: ProblemWithLanguages): Promise<Source> {
  const source = await readProblemProgram(path, problem);
  const [entry, ...others] = source.files;
  const waiting = await withSetupFirst(entry);
  const added = Object.entries({
    'package.json': JSON.stringify(MANIFEST),
    '.solution.cjs': `module.exports = __tiltyardSolution(${waiting !== undefined});\n`,
  }).map(([key, text]): SourceFile => ({ ...sourceFile(key, text), role: 'reached' }));
  const own = [waiting ?? entry, ...others].filter(({ key }) => posix.basename(key) !== 'package.json');
  return { ...source, files: [...own, ...added] as Source['files'] };
}
