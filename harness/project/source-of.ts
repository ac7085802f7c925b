// Which files go with an entry.

import type { Language } from '../compile/language.ts';
import { isToolFile } from '../compile/languages/file-facts.ts';
import type { Languages } from '../compile/languages/table.ts';
import { MAX_FILE_MIB, type Source, type SourceFile } from '../compile/source.ts';
import { filterAsync } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import { listed } from '../model/text.ts';
import { isBuildOutput, isCaseFile } from './clutter.ts';
import { keyInHome, type Project } from './project.ts';
import { type Shortlist, shortlistOf, UNUSED } from './shortlist.ts';

export class TooLarge extends InputError {}

/** The files that no import leads to, but that the language links in. */
async function linkedWith({ project, graph }: Shortlist, entry: SourceFile): Promise<SourceFile[]> {
  const language = graph.languages.of(entry.key) as Language;
  if (!language.linksFiles) return [];
  const imported = await graph.reach([entry]);
  const isBuilt = (file: SourceFile): boolean => isBuildOutput(keyInHome(project, file));
  // A language that we know fetches one of these later, if the program turns out to need it.
  const isHeldBack = (file: SourceFile): boolean =>
    !language.isUnparsed && (isToolFile(file.key) || (isBuilt(file) && !isBuilt(entry)));
  const neighbours = graph.files.filter((file) => graph.languages.of(file.key) === language && !imported.has(file));
  return filterAsync(neighbours, async (file) => {
    if (project.reserved?.includes(file.key) || isHeldBack(file)) return false;
    const { hasMain, isTest } = await graph.outlineOf(file);
    return !hasMain && !isTest;
  });
}

/** The program that starts in this file, with each other file's role in it. */
export async function sourceOf(list: Shortlist, entry: SourceFile): Promise<Source> {
  const { project, graph, reasons } = list;
  const { languages } = graph;
  const language = languages.of(entry.key) as Language;
  const reached = await graph.reach([entry]);
  const linked = new Set(await linkedWith(list, entry));
  for (const file of linked) {
    const imports = (await graph.edgesOf(file)).map(({ to }) => to);
    await graph.reach(imports, reached, language);
  }
  const used = new Set([...reached.keys(), ...linked].map(({ path }) => path));
  const tooLarge = [...reached.keys()].find(({ isTooLarge }) => isTooLarge);
  if (tooLarge)
    throw new TooLarge('too-large', `${tooLarge.path} is larger than ${MAX_FILE_MIB} MiB.`, 'Make it smaller.');

  const skipped = [...project.skipped];
  const others = graph.files.flatMap((file): SourceFile[] => {
    if (reached.has(file)) return [];
    if (linked.has(file)) return [{ ...file, role: 'linked' }];
    const { key, path, raw, isTooLarge } = file;
    if (isCaseFile(key) && !languages.isCode(key)) return [];
    if (!languages.isCode(key) && !languages.isConfig(key)) return [{ ...file, role: 'data' }];
    const isWorthAWord =
      !project.isGivenByEntry &&
      (project.eligible?.includes(key) ?? true) &&
      languages.isRunnable(key) &&
      !used.has(path) &&
      (isTooLarge || raw.trim() !== '');
    const reason = isWorthAWord ? (reasons.get(file) ?? UNUSED) : undefined;
    if (isTooLarge && reason) skipped.push({ path, reason: `over ${MAX_FILE_MIB} MiB` });
    return isTooLarge ? [] : [{ ...file, role: 'spare', reason }];
  });
  const imported = [...reached]
    .slice(1)
    .map(([file, isCertain]) => ({ ...file, role: language.roleOfImport(isCertain) }));
  return { name: project.name, files: [entry, ...imported, ...others], skipped };
}

export function unclearEntryError(name: string, paths: string[], notes: string[] = []): InputError {
  return new InputError(
    'ambiguous',
    [`${name} has several possible entry files: ${listed(paths, 10)}.`, ...notes].join(' '),
    'Name the one to run, or call it main.',
  );
}

/** For a problem's own program, which has no samples to go by. */
export async function sourceByReading(project: Project, languages: Languages): Promise<Source> {
  const list = await shortlistOf(project, languages);
  const entry = await list.graph.outermost(list.preferred);
  if (entry) return sourceOf(list, entry);
  const paths = list.preferred.map(({ path }) => path);
  throw unclearEntryError(project.name, paths);
}
