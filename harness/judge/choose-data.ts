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

/** Data that the program reads, but passes as many samples without, is set aside. */
export async function withDataChosen(source: Source, samples: Samples): Promise<Source> {
  const doubtful = dataNamedIn(source).filter(({ key }) => !samples.isReplacedInEveryCase(key));
  if (doubtful.length === 0) return source;
  const reason = 'data that the program passes the samples without';
  const bare: Source = {
    ...source,
    files: source.files.filter((file) => !doubtful.includes(file)) as Source['files'],
    skipped: [...(source.skipped ?? []), ...doubtful.map(({ path }) => ({ path, reason }))],
  };
  const paths = listed(doubtful.map(({ path }) => path));
  const passed = await samples.countPassedBy(source);
  const passedBare = await samples.countPassedBy(bare);
  if (passed === undefined || passedBare === undefined) {
    const dataDoubt = `It may read ${paths} in place of its input, and no sample could show whether it does. Give the problem a case under ${SAMPLE_GROUP}/, or take that out of the solution.`;
    return { ...source, dataDoubt };
  }
  if (passed !== passedBare) return passed > passedBare ? source : bare;
  // A trial input is often a copy of the sample, and a table may serve only larger cases. Emptying tells them apart.
  const emptied = source.files.map((file) =>
    doubtful.includes(file) ? { ...file, raw: '' } : file,
  ) as Source['files'];
  if (passed === 0 || (await samples.countPassedBy({ ...source, files: emptied })) === passed) return source;
  const dataDoubt = `It was judged without ${paths}, which it reads, and the samples do not show whether it needs that. Give the problem another sample, or take that out of the solution.`;
  return { ...bare, dataDoubt };
}
