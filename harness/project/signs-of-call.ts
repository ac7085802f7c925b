import { canBeCalled, namesWantedBy } from '../compile/calling/compile-called.ts';
import { declarationsIn } from '../compile/calling/declarations.ts';
import { type Caller, type SourceFile, textOf, wordsIn } from '../compile/source.ts';
import { filterAsync, memo } from '../model/collections.ts';
import type { EntrySigns } from './entry-signs.ts';
import type { FileGraph } from './file-graph.ts';

/** Where the solution is called, the entry is the file that has what the problem calls, whoever imports it. */
export async function signsOfCall(graph: FileGraph, caller: Caller, signal?: AbortSignal): Promise<EntrySigns> {
  const wanted = await namesWantedBy(caller, signal);
  const mentionsAll = async (file: SourceFile): Promise<boolean> => {
    const words = wordsIn(textOf(file));
    // One that was too large to read may be the solution.
    return !!file.isTooLarge || [...wordsIn(wanted.join(' '))].every((word) => word === '' || words.has(word));
  };
  const canStart = async ({ key }: SourceFile): Promise<boolean> => canBeCalled(graph.languages.of(key));
  const declaring = new Map<SourceFile, Promise<boolean>>();
  const declaresAny = (file: SourceFile): Promise<boolean> =>
    memo(
      declaring,
      file,
      async () =>
        (await canStart(file)) && (await declarationsIn(file, signal)).own.some((name) => wanted.includes(name)),
    );
  // Where the names are spread over several files, each is only a part.
  const isWhole = async (file: SourceFile): Promise<boolean> =>
    (await mentionsAll(file)) || (await filterAsync(graph.files, declaresAny)).length === 1;
  return {
    canStart,
    cannotStartReason: 'in a language that cannot be called',
    takesInput: mentionsAll,
    isMarked: async (file) => (await declaresAny(file)) && isWhole(file),
    helpersAmong: (files) => filterAsync(files, async (file) => !(await mentionsAll(file))),
  };
}
