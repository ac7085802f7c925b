// Which of a submission's files are the modules that the tests import.
import { posix } from 'node:path';
import { byName, listed } from '../../model/text.ts';
import { isBuildOutput, isTestByName, isToolFile } from '../project/clutter.ts';
import type { Project } from '../project/project.ts';
import type { Shortlist } from '../project/shortlist.ts';
import { type Source, type SourceFile, textOf } from '../source.ts';
import { moduleId, type Suite } from './suite.ts';

export const isScript = (key: string): boolean => /\.[cm]?[jt]s$/i.test(key);

const PROVIDE = "What is the teacher's to supply has to be listed under provided in problem.yaml.";

export type Found = { source: Source } | { candidates: string[]; notes: string[] };

/** How many names two paths share at their ends, as a disk that is blind to letter case sees them. */
export function sharedEnding(left: string, right: string): number {
  const [ours, theirs] = [left, right].map((path) => path.toLowerCase().split('/').reverse()) as [string[], string[]];
  const first = ours.findIndex((name, index) => name !== theirs[index]);
  return first < 0 ? ours.length : first;
}

/** A name without what people and browsers vary: letter case, separators, and the number of a second download. */
function looseName(id: string): string {
  return posix
    .basename(id)
    .toLowerCase()
    .replace(/ ?\(\d+\)$|[-_ ]/g, '');
}

/** How well a file's path fits a module. 0 is not at all, and a name that is only alike fits least. */
function fitOf(id: string, { key }: Pick<SourceFile, 'key'>): number {
  const stem = key.replace(/\.\w+$/, '');
  const asIndex = id === 'index' ? sharedEnding(id, stem) : sharedEnding(`${id}/index`, stem) - 1;
  const isAlike = looseName(id) === looseName(moduleId(key));
  return Math.max(sharedEnding(id, moduleId(key)), asIndex, isAlike ? 0.5 : 0);
}

/** Whether a file has the name of a module that the tests import. */
export const mayBeModule = (id: string, key: string): boolean => isScript(key) && fitOf(id, { key }) > 0;

/** The likeliest files for one module. Several are equally likely, and differ. */
function filesFor(id: string, files: SourceFile[], { named = [], eligible = [] }: Project): SourceFile[] {
  const preferences: Record<string, (file: SourceFile) => number | boolean> = {
    named: ({ key }) => named.includes(key),
    notEmpty: (file) => file.isTooLarge === true || textOf(file).trim() !== '',
    notBuilt: ({ key }) => !isBuildOutput(key),
    closest: (file) => fitOf(id, file),
    forThisProblem: ({ key }) => eligible.includes(key),
    typeScript: ({ key }) => /ts$/i.test(key),
    sameLetterCase: ({ key }) => moduleId(key).endsWith(posix.basename(id)),
    shallowest: ({ key }) => -key.split('/').length,
  };
  let best = files.filter((file) => fitOf(id, file) > 0);
  for (const rankOf of Object.values(preferences)) {
    const top = Math.max(...best.map((file) => Number(rankOf(file))));
    best = best.filter((file) => Number(rankOf(file)) === top);
  }
  return best.filter(({ raw }, index) => best.findIndex((other) => other.raw === raw) === index);
}

async function sourceWith(list: Shortlist, modules: Map<string, SourceFile>, notes: string[]): Promise<Source> {
  const starts = [...new Set(modules.values())];
  const reached = new Set(Array.from((await list.survey.reach(starts)).keys(), ({ key }) => key));
  for (const other of starts.slice(1).filter(({ key }) => isScript(key))) await list.sourceOf(other);
  const source = await list.sourceOf(starts.find(({ key }) => isScript(key)) ?? (starts[0] as SourceFile));
  const files = source.files.map((file, index): SourceFile => {
    const standsFor = [...modules].flatMap(([id, { key }]) => (key === file.key ? id : []));
    if (!reached.has(file.key)) return file;
    return { ...file, role: index > 0 ? 'reached' : undefined, reason: undefined, standsFor };
  });
  return { ...source, files: files as Source['files'], notes };
}

/** `unused` are the keys of the teacher's own files, for a word of advice. */
export async function findModules(
  list: Shortlist,
  { modules, provided, testFiles }: Suite,
  unused: string[],
): Promise<Found> {
  const { files, named = [], home = '' } = list.project;
  const isCopy = ({ key }: SourceFile): boolean =>
    provided.some((each) => sharedEnding(moduleId(each.key), moduleId(key)) > 0);
  // In __tests__, a test has the name of its module.
  const isTest = (key: string): boolean => Object.keys(testFiles).some((each) => sharedEnding(each, key) > 1);
  const scripts = files.filter(
    ({ key }) => (isScript(key) || key.endsWith('.json')) && !/\.d\.[cm]?ts$/.test(key) && !isTest(key),
  );
  const matches = new Map(modules.map((id) => [id, filesFor(id, scripts, list.project)]));
  const isOneModule = new Set(modules.map((id) => posix.basename(id).toLowerCase())).size === 1;
  const programs = list.entries.filter(
    (file) =>
      named.includes(file.key) || !(isCopy(file) || isToolFile(file.key) || isTestByName(file.key.slice(home.length))),
  );
  const isUnnamed = ({ key }: SourceFile): boolean => named.length > 0 && !named.includes(key);
  const isOpen = [...matches.values()].flat().every((file) => isOneModule && isUnnamed(file));
  if (isOpen && isOneModule && programs.length === 1) for (const id of modules) matches.set(id, programs);

  const isTeachers = (module: string): boolean => unused.some((key) => moduleId(key) === module);
  const wanted = `The tests import ${listed(modules)}`;
  const paths = (among: SourceFile[]): string[] => among.map(({ path }) => path).sort(byName);
  const [id, rivals] = [...matches].find(([, { length }]) => length > 1) ?? [];
  if (rivals) return { candidates: paths(rivals), notes: [`The tests import ${id}, which may be any of these.`] };
  const found = new Map([...matches].flatMap(([each, [file]]) => (file ? [[each, file] as const] : [])));
  if (found.size === 0) {
    const advice = modules.some(isTeachers) ? ` ${PROVIDE}` : '';
    return {
      candidates: isOneModule ? paths(programs) : [],
      notes: [`${wanted}, and no file has such a name.${advice}`],
    };
  }

  const lackOf = (missing: string): string =>
    `It has no ${missing}, which the tests import.${isTeachers(missing) ? ` ${PROVIDE}` : ''}`;
  const reached = await list.survey.reach([...found.values()]);
  const strangers = [];
  // Only then may another file be the one that was meant. One that the teacher has too came with the starter code.
  const added = programs.filter(({ key }) => !unused.some((own) => `/${key}`.endsWith(`/${own}`)));
  for (const file of isOneModule || found.size < modules.length ? added : []) {
    const parts = await list.survey.reach([file]);
    if (isScript(file.key) && ![...parts.keys()].some((part) => reached.has(part))) strangers.push(file);
  }
  const notes = [
    ...modules.filter((each) => !found.has(each)).map(lackOf),
    ...(strangers.length > 0 ? [`${wanted}, so ${listed(paths(strangers))} was not graded.`] : []),
  ];
  return { source: await sourceWith(list, found, notes) };
}
