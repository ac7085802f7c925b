import { isSourceOfGenerated, isToolFile } from '../languages/file-facts.ts';
import { NODE } from '../languages/node/node.ts';
import { isBuildOutput, isTestByName } from '../project/clutter.ts';
import { isEligible } from '../project/project.ts';
import type { Shortlist } from '../project/shortlist.ts';
import { type Caller, type SourceFile, stemOf, textOf, wordsIn } from '../source.ts';
import { namesWantedBy } from './compile-called.ts';
import { declarationsIn } from './declarations.ts';

type Preference = (file: SourceFile) => boolean;

/** The files that may hold what the problem calls. None where the usual choice has to stand. */
export async function calledEntries(
  { project, survey }: Shortlist,
  caller: Caller,
  signal?: AbortSignal,
): Promise<SourceFile[]> {
  const { home = '', named, files } = project;
  if (files.length === 1) return [];
  const wanted = await namesWantedBy(caller, signal);
  const within = ({ key }: SourceFile): string => key.slice(home.length);
  const [candidates, declaring]: [SourceFile[], Set<SourceFile>] = [[], new Set()];
  for (const file of files) {
    const isScript = isEligible(project, file) && survey.languages.of(file.key) === NODE && !isToolFile(file.key);
    if (!isScript || (named && !named.includes(file.key))) continue;
    if ((await declarationsIn(file, signal)).own.some((name) => wanted.includes(name))) declaring.add(file);
    if (declaring.has(file) || !(isTestByName(within(file)) || (await survey.outlineOf(file)).isTest))
      candidates.push(file);
  }
  const mentionsAll: Preference = (file) => {
    const words = wordsIn(textOf(file));
    return wanted.flatMap((name) => [...wordsIn(name)]).every((word) => word === '' || words.has(word));
  };
  const typed = new Set(candidates.filter(({ key }) => isSourceOfGenerated(key)).map(({ key }) => stemOf(key)));
  const preferences: Preference[] = [
    (file) => !!file.isTooLarge || textOf(file).trim() !== '',
    ({ key }) => isSourceOfGenerated(key) || !typed.has(stemOf(key)),
    (file) => !isBuildOutput(within(file)),
    (file) => !isTestByName(within(file)),
    // One that was too large to read may be the solution.
    (file) => !!file.isTooLarge || mentionsAll(file),
    (file) => declaring.has(file) && mentionsAll(file),
  ];
  // One that would leave nothing is skipped.
  return preferences.reduce((left, isLikely) => (left.some(isLikely) ? left.filter(isLikely) : left), candidates);
}
