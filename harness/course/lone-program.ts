// Where the tests import only one module, a submission's one program stands for it, whatever its name.

import { posix } from 'node:path';
import type { Languages } from '../compile/languages/table.ts';
import type { SourceFile } from '../compile/source.ts';
import type { Project } from '../project/project.ts';
import { shortlistOf } from '../project/shortlist.ts';
import { dialectOf } from './dialects/table.ts';
import { isSource } from './ownership.ts';
import { keyFor } from './place.ts';
import { type Course, isScript, moduleId } from './suite.ts';

/** Test files in several folders may each import it as a neighbour, so it can have several ids. */
export function idsOfOnlyModule({ modules, ownCopies }: Course): string[] {
  const ids = modules.length > 0 ? modules : Object.keys(ownCopies).map(moduleId);
  return new Set(ids.map((id) => posix.basename(id).toLowerCase())).size === 1 ? ids : [];
}

export async function programsFor(
  id: string,
  project: Project,
  languages: Languages,
  signal?: AbortSignal,
): Promise<SourceFile[]> {
  const { preferred } = await shortlistOf(project, languages, { signal });
  // Only a script's id has no extension.
  return preferred.filter(({ key }) => (isSource(id) ? posix.extname(key) === posix.extname(id) : isScript(key)));
}

/** Its neighbours go with it. */
export function placeProgram(ids: string[], program: SourceFile, files: SourceFile[]): Map<string, SourceFile> {
  const [home, top] = [posix.dirname(program.key), posix.dirname(ids[0] as string)];
  const neighbours = files
    .map((file) => [posix.join(top, posix.relative(`/${home}`, `/${file.key}`)), file] as const)
    .filter(([key, file]) => (file !== program || dialectOf(key)?.keepsProgramName) && !ids.includes(moduleId(key)));
  return new Map([...neighbours, ...ids.map((id) => [keyFor(id, program), program] as const)]);
}
