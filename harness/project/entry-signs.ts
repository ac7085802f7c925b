import type { SourceFile } from '../compile/source.ts';
import { filterAsync } from '../model/collections.ts';
import { hasEntryName } from './clutter.ts';
import type { FileGraph } from './file-graph.ts';

/** What an entry is known by. That differs between a program that is run and a function that is called. */
export interface EntrySigns {
  canStart(file: SourceFile): Promise<boolean>;
  cannotStartReason: string;
  /** A case's input could get to it. An editor's "Hello world" is known by this. */
  takesInput(file: SourceFile): Promise<boolean>;
  /** Its author has shown that it is the one. */
  isMarked(file: SourceFile): Promise<boolean>;
  helpersAmong(files: SourceFile[]): Promise<SourceFile[]>;
}

/** Those that no other leads to; of a circle, the likeliest. Two passes, since one that started a walk may be led to later. */
async function rootsAmong(graph: FileGraph, files: SourceFile[]): Promise<SourceFile[]> {
  const walk = async (order: SourceFile[]): Promise<SourceFile[]> => {
    const seen = new Map<SourceFile, boolean>();
    const starts: SourceFile[] = [];
    for (const file of order) {
      if (seen.has(file)) continue;
      starts.push(file);
      await graph.reach([file], seen);
    }
    return starts;
  };
  const rankOf = (file: SourceFile): number => (hasEntryName(file.key) ? 0 : 2) + Number(!graph.mayRead(file));
  return walk((await walk(files.toSorted((left, right) => rankOf(left) - rankOf(right)))).reverse());
}

/** `manifestEntry` is the file that the project's own manifest starts. */
export function signsOfProgram(graph: FileGraph, manifestEntry: SourceFile | undefined): EntrySigns {
  const { languages } = graph;
  const canStart = async (file: SourceFile): Promise<boolean> =>
    !languages.of(file.key)?.needsMain || (await graph.outlineOf(file)).hasMain;
  return {
    canStart,
    cannotStartReason: 'has no main function',
    async takesInput(entry) {
      for (const file of (await graph.reach([entry])).keys()) if (graph.mayRead(file)) return true;
      // A file that is linked in may do the reading.
      const neighbours = graph.files.filter(({ key }) => languages.of(key) === languages.of(entry.key));
      return (await filterAsync(neighbours, async (file) => graph.mayRead(file) && !(await canStart(file)))).length > 0;
    },
    // A manifest may start a server or a demo, so it does not outweigh a usual name.
    isMarked: async (file) => file === manifestEntry || hasEntryName(file.key),
    async helpersAmong(files) {
      const roots = await rootsAmong(graph, files);
      // A module that guards its own reading of the input is a program too.
      return filterAsync(
        files,
        async (file) => !roots.includes(file) && !((await graph.outlineOf(file)).hasMain && graph.mayRead(file)),
      );
    },
  };
}
