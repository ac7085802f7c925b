// The entry, as far as reading can tell: what is declared, and then one list of preferences.

import { isSourceOfGenerated, isToolFile, mayBeGenerated } from '../compile/languages/file-facts.ts';
import type { Languages } from '../compile/languages/table.ts';
import { type Caller, type SourceFile, stemOf, textOf } from '../compile/source.ts';
import { filterAsync } from '../model/collections.ts';
import { isBuildOutput, isTestByName } from './clutter.ts';
import { type EntrySigns, signsOfProgram } from './entry-signs.ts';
import { FileGraph } from './file-graph.ts';
import { isEligible, keyInHome, type Project } from './project.ts';
import { signsOfCall } from './signs-of-call.ts';

export const UNUSED = 'not used by the program';
export const UNMARKED = 'another file is named as the entry';

export interface Shortlist {
  project: Project;
  graph: FileGraph;
  signs: EntrySigns;
  /** The files that were declared, or else all that may start the program. */
  candidates: SourceFile[];
  /** What the preferences leave of them. None only if there is no code. */
  preferred: SourceFile[];
  /** Why each of the rest was passed over. */
  reasons: Map<SourceFile, string>;
}

/** Why it passes files over, and which of those that are left it passes over. */
type Preference = [reason: string, passesOver: (left: SourceFile[]) => Promise<SourceFile[]>];

const isEmpty = (file: SourceFile): boolean => !file.isTooLarge && textOf(file).trim() === '';

/** Those that a build would write from one of the others. */
function generatedAmong(files: SourceFile[]): SourceFile[] {
  const sources = files.filter((file) => isSourceOfGenerated(file.key) && !isEmpty(file));
  const stems = new Set(sources.map(({ key }) => stemOf(key)));
  return files.filter(({ key }) => mayBeGenerated(key) && stems.has(stemOf(key)));
}

function preferencesOf(project: Project, graph: FileGraph, signs: EntrySigns): Preference[] {
  const each =
    (isPassedOver: (file: SourceFile) => boolean | Promise<boolean>): Preference[1] =>
    (left) =>
      filterAsync(left, isPassedOver);
  return [
    ["a tool's file", each(({ key }) => isToolFile(key))],
    ['build output', async (left) => generatedAmong(left)],
    ['build output', each((file) => isBuildOutput(keyInHome(project, file)))],
    [signs.cannotStartReason, each(async (file) => !(await signs.canStart(file)))],
    ['a test', each((file) => isTestByName(keyInHome(project, file)))],
    ['a test', each(async (file) => (await graph.outlineOf(file)).isTest && !(await signs.isMarked(file)))],
    ['empty', each(isEmpty)],
    [UNUSED, signs.helpersAmong],
    [UNMARKED, each(async (file) => !(await signs.isMarked(file)))],
  ];
}

export async function shortlistOf(
  project: Project,
  languages: Languages,
  { caller, signal }: { caller?: Caller; signal?: AbortSignal } = {},
): Promise<Shortlist> {
  const graph = new FileGraph(project.files, languages, signal);
  const code = graph.files.filter((file) => isEligible(project, file) && languages.isRunnable(file.key));
  const declared = code.filter(({ key }) => project.named?.includes(key));
  const candidates = declared.length > 0 ? declared : code;
  const reasons = new Map<SourceFile, string>();
  for (const file of declared.length > 0 ? code : [])
    if (!declared.includes(file)) reasons.set(file, 'not the entry that was asked for');

  const manifestEntry = languages.all
    .flatMap((language) => language.manifestEntries?.(graph.files) ?? [])
    .flatMap((key) => candidates.filter((file) => file.key === key))
    .find((file) => !isTestByName(keyInHome(project, file)));
  const signs = caller ? await signsOfCall(graph, caller, signal) : signsOfProgram(graph, manifestEntry);
  let preferred = candidates;
  for (const [reason, passesOver] of preferencesOf(project, graph, signs)) {
    const passedOver = preferred.length > 1 ? await passesOver(preferred) : [];
    if (passedOver.length === preferred.length) continue;
    for (const file of passedOver) reasons.set(file, reason);
    preferred = preferred.filter((file) => !reasons.has(file));
  }
  return { project, graph, signs, candidates, preferred, reasons };
}

export async function looksLikeProgram({ signs }: Shortlist, file: SourceFile): Promise<boolean> {
  return (await signs.canStart(file)) && signs.takesInput(file);
}

/** The programs that the preferences passed over. Names can mislead, so one of these may be the real one. */
export async function otherProgramsIn(list: Shortlist): Promise<SourceFile[]> {
  const written = list.candidates.filter(({ key }) => !isToolFile(key));
  const generated = generatedAmong(written);
  const others = written.filter((file) => list.reasons.has(file) && !generated.includes(file));
  if (others.length === 0) return [];
  const programs = await filterAsync([...list.preferred, ...others], (file) => looksLikeProgram(list, file));
  // Where none takes any, the problem may have no input, and then a template looks like the program.
  return others.filter((file) => (programs.length > 0 ? programs.includes(file) : list.reasons.get(file) === UNMARKED));
}

/** Why the only preferred file may not be the program at all, so that its zero would not be earned. */
export async function doubtAbout(list: Shortlist, file: SourceFile, others: SourceFile[]): Promise<string | undefined> {
  const { project, graph, signs } = list;
  if (others.length > 0) {
    if (!(await looksLikeProgram(list, file))) return `${file.path} may be only a helper or a template.`;
    const isHelper = !(await signs.isMarked(file)) && (await signs.helpersAmong([file, ...others])).includes(file);
    return isHelper ? `${file.path} may be only a helper.` : undefined;
  }
  if (project.named || !isTestByName(keyInHome(project, file)) || (await looksLikeProgram(list, file)))
    return undefined;
  const isTest = (await graph.outlineOf(file)).isTest || !(await signs.canStart(file));
  return isTest ? `${file.path} is a test. The program is missing, or in a language that is not run here.` : undefined;
}
