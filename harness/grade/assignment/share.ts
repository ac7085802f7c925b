// What one problem gets to see of a student's files.
import type { Languages } from '../../compile/languages/table.ts';
import type { SourceFile } from '../../compile/source.ts';
import { mayBeModule } from '../../course/module-names.ts';
import { FileGraph } from '../../project/file-graph.ts';
import type { Project } from '../../project/project.ts';

export interface Claim {
  /** This problem's files, and those of all the problems. */
  own: string[];
  taken: Set<string>;
  /** What its test files import. */
  modules: string[];
}

/** Only its own files can start the program. It may still import or link any other, even another problem's. */
export async function shareOfProject(
  whole: Project,
  { own, taken, modules }: Claim,
  { languages, signal }: { languages: Languages; signal: AbortSignal },
): Promise<Project> {
  const graph = new FileGraph(whole.files, languages, signal);
  const lacking = modules.filter((id) => !own.some((key) => mayBeModule(id, key)));
  // Where it has none of the modules, its own file is misnamed, and another problem's must not stand in.
  const borrowed = lacking.length < modules.length ? lacking : [];
  const starts = whole.files.filter(({ key }) => own.includes(key) || borrowed.some((id) => mayBeModule(id, key)));
  const reached = new Set(Array.from((await graph.reach(starts)).keys(), ({ path }) => path));
  const isForeign = ({ key, path }: SourceFile): boolean =>
    taken.has(key) && languages.isRunnable(key) && !reached.has(path);
  // No import leads from a header to its source file. Only the linker knows whether that is needed.
  const reserved: string[] = [];
  for (const file of whole.files.filter(isForeign)) {
    const language = languages.of(file.key);
    const isLinked = language?.linksFiles && starts.some(({ key }) => languages.of(key)?.linksFiles);
    if (isLinked && !language.isUnparsed && !(await graph.outlineOf(file)).hasMain) reserved.push(file.key);
  }
  const files = whole.files.filter((file) => !isForeign(file) || reserved.includes(file.key));
  return { ...whole, eligible: own, reserved, files };
}
