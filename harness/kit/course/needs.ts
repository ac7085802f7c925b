// Of the files that a public test's process may read, a kit has those that something in it leads to.
import { posix } from 'node:path';
import type { SourceFile } from '../../compile/source.ts';
import { dialectOf } from '../../course/dialects/table.ts';
import { ImportGraph } from '../../course/imports.ts';
import { isSource } from '../../course/ownership.ts';
import { Mentions } from '../../course/visibility.ts';
import { isSettings } from '../../problem/course-files.ts';

const PROSE = /\.(md|pdf|docx?|tex|ipynb)$/i;

/** The imports among these files, whoever's they are. */
export async function graphOf(files: SourceFile[]): Promise<ImportGraph> {
  const [settings, keys] = [files.filter(({ key }) => isSettings(key)), files.map(({ key }) => key)];
  const readings: ConstructorParameters<typeof ImportGraph>[0] = new Map();
  for (const file of files) readings.set(file.key, await dialectOf(file.key)?.read(file, settings));
  return new ImportGraph(readings, keys, keys);
}

/** The `candidates` that the `roots` import or name, directly or through one another. Data may be named by its folder. */
export async function neededBy<F extends SourceFile>(roots: SourceFile[], candidates: F[]): Promise<F[]> {
  const graph = await graphOf([...roots, ...candidates]);
  const isInNamedFolder = (key: string, mentions: Mentions): boolean =>
    !isSource(key) && !PROSE.test(key) && key.includes('/') && mentions.namesStem(posix.dirname(key));
  for (let needed: F[] = []; ; ) {
    const files = [...roots, ...needed];
    const reached = graph.reach(files.map(({ key }) => key));
    const mentions = new Mentions(files.filter(({ key }) => isSource(key) || isSettings(key)));
    const more = candidates.filter(
      ({ key }) => reached.has(key) || mentions.namesFile(key) || isInNamedFolder(key, mentions),
    );
    if (more.length === needed.length) return needed;
    needed = more;
  }
}
