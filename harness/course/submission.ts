// Which of a submission's files take part in the course, and under which keys.

import { extname, posix } from 'node:path';
import { Languages } from '../compile/languages/table.ts';
import { foldersAbove, MAX_FILE_MIB, type Source, type SourceFile } from '../compile/source.ts';
import type { LanguageChanges } from '../model/language.ts';
import { byName, listed } from '../model/text.ts';
import { isSettings } from '../problem/course-files.ts';
import type { Project } from '../project/project.ts';
import { TooLarge } from '../project/source-of.ts';
import { isPackageMarker } from './dialects/table.ts';
import { ImportGraph, readingsOf } from './imports.ts';
import { idsOfOnlyModule, placeProgram, programsFor } from './lone-program.ts';
import { isOnlyNamedAsTeachers, isSource, isTeachersPlace, SOURCE_EXTENSIONS } from './ownership.ts';
import { Placer } from './place.ts';
import { type Course, moduleId, type Suite } from './suite.ts';

/** A submission may keep a file this many folders above the course's. */
export const MOST_ABOVE = 2;

export type Found = { source: Source } | { candidates: string[]; notes: string[] };

/** For reading submissions: a page or a query may be all of a student's work, though no program starts in it. */
export function languagesWith(
  changes: LanguageChanges,
  all: ((Course & Pick<Suite, 'versions'>) | undefined)[],
): Languages {
  const [known, courses] = [new Languages(changes), all.filter((course) => course !== undefined)];
  if (courses.length === 0) return known;
  const isNew = (extension: string): boolean => /^\.\w+$/.test(extension) && !known.isCode(`a${extension}`);
  const written = courses.flatMap(({ ownCopies, modules, submitted = [] }) => [
    ...Object.keys(ownCopies),
    ...modules,
    ...submitted,
  ]);
  const disputable = courses.flatMap(({ files }) =>
    files.filter(({ isDisputable }) => isDisputable).map(({ key }) => extname(key)),
  );
  const extensions = [...new Set(['.jsx', '.tsx', ...written.map(extname)])].filter(isNew);
  // A student's test does not name the file of its snapshots.
  const snapshots = courses.some(({ versions }) => versions) ? ['.snap', '.snapshot'] : [];
  const headers = [...SOURCE_EXTENSIONS, '.md', ...disputable, ...snapshots].filter(isNew);
  return new Languages({ ...changes, 'course files': { extensions, headers } });
}

/** Whether a file at this key of the course may come from a submission. */
function placesOpenIn(
  { files, submitted, ownCopies, modules }: Course,
  isReserved = isTeachersPlace,
): (key: string) => boolean {
  const teachers = new Set(files.map(({ key }) => moduleId(key)));
  return (key) => {
    if (Object.hasOwn(ownCopies, key) || submitted?.includes(key)) return true;
    if (teachers.has(moduleId(key)) || key.startsWith('../'.repeat(MOST_ABOVE + 1))) return false;
    // A package would be imported before the teacher's module of that name.
    if (isPackageMarker(key) && teachers.has(posix.dirname(key) + extname(key))) return false;
    if (key.split('/').some((step) => step === 'node_modules' || step === '.tiltyard')) return false;
    return !isReserved(key) || (modules.includes(moduleId(key)) && !isSettings(key));
  };
}

async function reachedFrom(starts: string[], placed: [string, SourceFile][]): Promise<Set<string>> {
  const files = placed.map(([key, file]) => ({ ...file, key }));
  const keys = files.map(({ key }) => key);
  return new ImportGraph(await readingsOf(files), keys, keys).reach(starts);
}

/** Those of its other files that its work imports, though they are named as a teacher's might be. */
async function importedBy(
  placed: [string, SourceFile][],
  all: Map<string, SourceFile>,
  course: Course,
): Promise<[string, SourceFile][]> {
  const [isFree, starts] = [placesOpenIn(course, (key) => !isOnlyNamedAsTeachers(key)), placed.map(([key]) => key)];
  const others = [...all].filter(([key]) => isOnlyNamedAsTeachers(key) && isFree(key) && !starts.includes(key));
  if (others.length === 0) return [];
  const reached = await reachedFrom(starts, [...placed, ...others]);
  return others.filter(([key]) => reached.has(key));
}

async function bystandersAmong(placed: [string, SourceFile][], placer: Placer): Promise<string[]> {
  const others = placed.filter(([key, file]) => !placer.isWanted(key) && isSource(key) && placer.isWork(file));
  if (others.length === 0) return [];
  const starts = placed.flatMap(([key]) => (placer.isWanted(key) ? key : []));
  const reached = await reachedFrom(starts, placed);
  const used = new Set(placed.flatMap(([key, { path }]) => (reached.has(key) ? path : [])));
  return paths(others.map(([, file]) => file)).filter((path) => !used.has(path));
}

/** A copy of the course's repository has the teacher's model answers in it, which are nobody's work. */
export function withoutAnswers(project: Project, { answers = [], files: teachers, ownCopies }: Course): Project {
  const keys = new Set(project.files.map(({ key }) => key));
  const isAnswer = ({ key }: SourceFile): boolean =>
    foldersAbove(key).some(
      (home) =>
        answers.includes(key.slice(home.length)) &&
        [...teachers.map((file) => file.key), ...Object.keys(ownCopies)].some((each) => keys.has(home + each)),
    );
  return { ...project, files: project.files.filter((file) => project.named?.includes(file.key) || !isAnswer(file)) };
}

const paths = (files: SourceFile[]): string[] => files.map(({ path }) => path).sort(byName);

/** The student's own work comes first, and only that counts as code. `spare` files are never run, but judging looks at them. */
function sourceOf(
  project: Project,
  placer: Placer,
  placed: [string, SourceFile][],
  spare: [string, SourceFile][],
): Source {
  const tooLarge = placed.find(([key, { isTooLarge }]) => isTooLarge && placer.isWanted(key));
  if (tooLarge)
    throw new TooLarge('too-large', `${tooLarge[1].path} is larger than ${MAX_FILE_MIB} MiB.`, 'Make it smaller.');
  const rankOf = ([key, file]: [string, SourceFile]): number =>
    Number(!placer.isWork(file) || !(isSource(key) || placer.isWanted(key))) * 2 + Number(!placer.isWanted(key));
  const used = new Set<SourceFile>();
  const files = placed
    .filter(([, { isTooLarge }]) => !isTooLarge)
    .sort((left, right) => rankOf(left) - rankOf(right))
    .map(([key, file]): SourceFile => {
      const isCode = used.size === 0 || (isSource(key) && placer.isWork(file) && !used.has(file));
      used.add(file);
      return { ...file, key, role: isCode ? 'reached' : 'given' };
    });
  const skipped = project.files
    .filter((file) => !used.has(file) && isSource(file.key) && placer.isWork(file) && !project.isGivenByEntry)
    .map(({ path, isTooLarge }) => ({
      path,
      reason: isTooLarge ? `over ${MAX_FILE_MIB} MiB` : 'not among what students write',
    }));
  return {
    name: project.name,
    files: [...files, ...spare.map(([key, file]) => ({ ...file, key, role: 'spare' }))] as Source['files'],
    skipped: [...project.skipped, ...skipped],
  };
}

/** The source's keys are those of the course's folder. */
export async function placeSubmission(
  course: Course,
  handedIn: Project,
  languages: Languages,
  signal?: AbortSignal,
): Promise<Found> {
  const project = withoutAnswers(handedIn, course);
  const isOpen = placesOpenIn(course);
  const placer = new Placer(course, project, isOpen);
  const { placed: all, rivals } = placer.place();
  if (rivals)
    return { candidates: paths(rivals.files), notes: [`The tests need ${rivals.id}, which may be any of these.`] };
  let placed = [...all].filter(([key]) => isOpen(key));
  const landed = placed.filter(([key]) => placer.isWanted(key));
  const [ids, { named = [] }] = [idsOfOnlyModule(course), project];
  const isOverruled = ids.length > 0 && named.length > 0 && !landed.some(([, { key }]) => named.includes(key));
  if (placer.wanted.size > 0 && (landed.length === 0 || isOverruled)) {
    const files = project.files.filter(({ key }) => named.includes(key) || !isTeachersPlace(key));
    const own = files.filter((file) => named.includes(file.key) || placed.some(([, each]) => each === file));
    const [program, ...more] =
      ids[0] === undefined ? [] : await programsFor(ids[0], { ...project, files: own }, languages, signal);
    const needed = listed(course.modules.length > 0 ? course.modules : [...placer.wanted]);
    if (!program || more.length > 0)
      return {
        candidates: paths(program ? [program, ...more] : []),
        notes: [`The tests need ${needed}, and no file has such a name.`],
      };
    placed = [...placeProgram(ids, program, own)].filter(([key]) => isOpen(key));
  }
  if (placed.length === 0) return { candidates: [], notes: ['None of its files is one that students write.'] };
  placed.push(...(await importedBy(placed, all, course)));
  const disputed = new Set([
    'package.json',
    ...course.files.filter(({ isDisputable }) => isDisputable).map(({ key }) => key),
  ]);
  const spare = [...all].filter(([key]) => disputed.has(key) && !isOpen(key));
  return { source: { ...sourceOf(project, placer, placed, spare), bystanders: await bystandersAmong(placed, placer) } };
}
