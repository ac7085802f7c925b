// A data file may be a table that the program needs, or a trial input that it reads in place of stdin if it is there.
import { posix } from 'node:path';
import { codeOf, type Source, type SourceFile, textOf } from '../compile/source.ts';
import { SAMPLE_GROUP } from '../model/group.ts';
import { listed } from '../model/text.ts';
import type { Samples } from './samples.ts';

/** Those that a string in the code ends like. The rest are data only for a word that their names happen to share. */
function dataNamedIn(source: Source): SourceFile[] {
  const data = source.files.filter(({ role }) => role === 'data');
  const code = data.length > 0 ? codeOf(source).map(textOf).join('\n').normalize() : '';
  return data.filter(({ key }) => {
    const ending = (posix.extname(key) || posix.basename(key)).normalize();
    return ['"', "'", '`'].some((quote) => code.includes(ending + quote));
  });
}

function without(source: Source, files: SourceFile[], reason: string): Source {
  return {
    ...source,
    files: source.files.filter((file) => !files.includes(file)) as Source['files'],
    skipped: [...(source.skipped ?? []), ...files.map(({ path }) => ({ path, reason }))],
  };
}

/** A program passes a sample by reading a copy of it, so passing says nothing for such a file. */
async function withoutCopiesOfSamples(source: Source, data: SourceFile[], samples: Samples): Promise<Source> {
  const copies = data.filter((file) => samples.hasInput(textOf(file)));
  if (copies.length === 0) return source;
  const bare = without(source, copies, "a copy of a sample's input");
  const [passed, passedBare] = [await samples.countPassedBy(source), await samples.countPassedBy(bare)];
  return passed !== undefined && passedBare !== undefined && passedBare >= passed ? bare : source;
}

/** Data that the program reads, but passes as many samples without, is set aside. */
export async function withDataChosen(given: Source, samples: Samples): Promise<Source> {
  const named = dataNamedIn(given).filter(({ key }) => !samples.isReplacedInEveryCase(key));
  const source = await withoutCopiesOfSamples(given, named, samples);
  const doubtful = named.filter((file) => source.files.includes(file));
  if (doubtful.length === 0) return source;
  const bare = without(source, doubtful, 'data that the program passes the samples without');
  const paths = listed(doubtful.map(({ path }) => path));
  const passed = await samples.countPassedBy(source);
  const passedBare = await samples.countPassedBy(bare);
  if (passed === undefined || passedBare === undefined) {
    const dataDoubt = `It may read ${paths} in place of its input, and no sample could show whether it does. Give the problem a case under ${SAMPLE_GROUP}/, or take that out of the solution.`;
    return { ...source, dataDoubt };
  }
  if (passed !== passedBare) return passed > passedBare ? source : bare;
  // A trial input may have a sample's answer, and a table may serve only larger cases. Emptying tells them apart.
  const emptied = source.files.map((file) =>
    doubtful.includes(file) ? { ...file, raw: '' } : file,
  ) as Source['files'];
  if (passed === 0 || (await samples.countPassedBy({ ...source, files: emptied })) === passed) return source;
  const dataDoubt = `It was judged without ${paths}, which it reads, and the samples do not show whether it needs that. Give the problem another sample, or take that out of the solution.`;
  return { ...bare, dataDoubt };
}
