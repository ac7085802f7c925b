// Which of a submission's files take part in the course, and under which keys.
import { extname, posix } from 'node:path';
import { Languages } from '../compile/languages/table.ts';
import type { Project } from '../compile/project/project.ts';
import { Shortlist, TooLarge } from '../compile/project/shortlist.ts';
import { MAX_FILE_MIB, type Source, type SourceFile } from '../compile/source.ts';
import type { LanguageChanges } from '../model/language.ts';
import type { SetAside } from '../model/result.ts';
import { byName, listed } from '../model/text.ts';
import { isSettings, matcherOf } from '../problem/course-files.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import { isSource, isTeachersPlace, SOURCE_EXTENSIONS } from './ownership.ts';
import { keyFor, Placer } from './place.ts';
import { type Course, isScript, moduleId } from './suite.ts';

/** A submission may keep a file this many folders above the course's. */
export const MOST_ABOVE = 2;

export type Found = { source: Source } | { candidates: string[]; notes: string[] };

/** For reading submissions: a page or a query may be all of a student's work, though no program starts in it. */
export function languagesWith(changes: LanguageChanges, courses: (Course | undefined)[]): Languages {
  const known = new Languages(changes);
  const named = courses.flatMap((course) =>
    course
      ? [...SOURCE_EXTENSIONS, ...[...Object.keys(course.ownCopies), ...(course.submitted ?? [])].map(extname)]
      : [],
  );
  const extensions = [...new Set(named)].filter((each) => /^\.\w+$/.test(each) && !known.isCode(`a${each}`));
  return extensions.length > 0 ? new Languages({ ...changes, 'course files': { extensions } }) : known;
}

/** Whether a file at this key of the course may come from a submission. */
function placesOpenIn({ files, submitted, ownCopies, modules }: Course): (key: string) => boolean {
  const teachers = new Set(files.map(({ key }) => (key.startsWith('../') ? key : moduleId(key))));
  const isSubmitted = submitted ? matcherOf(submitted) : () => true;
  return (key) => {
    if (Object.hasOwn(ownCopies, key) || submitted?.includes(key)) return true;
    if (teachers.has(moduleId(key)) || key.startsWith('../'.repeat(MOST_ABOVE + 1))) return false;
    if (key.split('/').some((step) => step === 'node_modules' || step === '.tiltyard')) return false;
    return isSubmitted(key) && (!isTeachersPlace(key) || (modules.includes(moduleId(key)) && !isSettings(key)));
  };
}

const paths = (files: SourceFile[]): string[] => files.map(({ path }) => path).sort(byName);

/** The one module that a lone program of any name can stand for. */
function onlyModule({ modules, ownCopies }: Course): string | undefined {
  const ids = modules.length > 0 ? modules : Object.keys(ownCopies).map(moduleId);
  return new Set(ids.map((id) => posix.basename(id).toLowerCase())).size === 1 ? ids[0] : undefined;
}

function notesOn(course: Course, placed: Map<string, SourceFile>, replaced: Map<string, SourceFile>): string[] {
  const present = new Set([...placed.keys(), ...course.starter.map(({ key }) => key)].map(moduleId));
  const lacking = course.modules.filter((id) => !present.has(id));
  const edited = course.files.filter(
    ({ key, raw }) =>
      !isTeachersPlace(key) &&
      replaced.has(key) &&
      replaced.get(key)?.raw.replaceAll('\r', '') !== raw.replaceAll('\r', ''),
  );
  return [
    ...(lacking.length > 0 ? [`It has no ${listed(lacking)}, which the tests import.`] : []),
    ...(edited.length > 0 && !course.submitted
      ? [
          `It has changed ${listed(edited.map(({ key }) => key))}, and the course's copy was used. What students write has to be under submitted in ${CONFIG_NAME}.`,
        ]
      : []),
  ];
}

/** The source's keys are those of the course's folder. */
export async function placeSubmission(
  course: Course,
  project: Project,
  languages: Languages,
  signal?: AbortSignal,
): Promise<Found> {
  const placer = new Placer(course, project);
  const isOpen = placesOpenIn(course);
  const { placed: all, rivals } = placer.place(project.files);
  if (rivals)
    return { candidates: paths(rivals.files), notes: [`The tests import ${rivals.id}, which may be any of these.`] };
  const placed = new Map([...all].filter(([key]) => isOpen(key)));
  const wanted = new Set([...course.modules, ...Object.keys(course.ownCopies).map(moduleId)]);
  const landed = [...placed].filter(([key]) => wanted.has(moduleId(key)));
  const [only, { named = [] }] = [onlyModule(course), project];
  const isOverruled = only !== undefined && named.length > 0 && !landed.some(([, { key }]) => named.includes(key));
  if (wanted.size > 0 && (landed.length === 0 || isOverruled)) {
    const own = new Set(placed.values());
    const fits = (file: SourceFile): boolean =>
      extname(keyFor(only ?? '', file)) === extname(file.key) && isScript(file.key) !== isSource(only ?? '');
    const files = project.files.filter(
      (file) => named.includes(file.key) || (own.has(file) && !isTeachersPlace(file.key)),
    );
    const programs =
      only === undefined ? [] : (await Shortlist.of({ ...project, files }, languages, signal)).entries.filter(fits);
    const [program, ...more] = programs;
    if (!program || more.length > 0)
      return {
        candidates: paths(programs),
        notes: [
          `The tests need ${listed(course.modules.length > 0 ? course.modules : [...wanted])}, and no file has such a name.`,
        ],
      };
    // Its neighbours go with it.
    const [home, top] = [posix.dirname(program.key), posix.dirname(only as string)];
    placed.clear();
    for (const file of files) {
      const key = posix.join(top, posix.relative(`/${home}`, `/${file.key}`));
      if (file !== program && isOpen(key) && moduleId(key) !== only) placed.set(key, file);
    }
    for (const id of [...wanted].filter(
      (each) => posix.basename(each).toLowerCase() === posix.basename(only as string).toLowerCase(),
    ))
      placed.set(keyFor(id, program), program);
  }
  const tooLarge = [...placed].find(([key, { isTooLarge }]) => isTooLarge && wanted.has(moduleId(key)));
  if (tooLarge) throw new TooLarge(`${tooLarge[1].path} is larger than ${MAX_FILE_MIB} MiB.`, 'Make it smaller.');
  const rankOf = ([key, file]: [string, SourceFile]): number =>
    Number(!placer.isWork(file)) * 2 + Number(!wanted.has(moduleId(key)));
  const listedOnce = new Set<SourceFile>();
  const files = [...placed]
    .filter(([, { isTooLarge }]) => !isTooLarge)
    .sort((left, right) => rankOf(left) - rankOf(right))
    .map(([key, file]): SourceFile => {
      const isCode = listedOnce.size === 0 || (isSource(key) && placer.isWork(file) && !listedOnce.has(file));
      listedOnce.add(file);
      return { ...file, key, role: isCode ? 'reached' : 'given' };
    });
  if (files.length === 0) return { candidates: [], notes: ['None of its files is one that students write.'] };
  const used = new Set(placed.values());
  const skipped = project.files.flatMap((file): SetAside[] =>
    !used.has(file) && isSource(file.key) && !project.isQuiet
      ? [{ path: file.path, reason: "the course's own files take its place" }]
      : [],
  );
  const manifest = all.get('package.json');
  const spare =
    manifest && !placed.has('package.json') ? [{ ...manifest, key: 'package.json', role: 'spare' as const }] : [];
  const notes = notesOn(course, placed, new Map([...all].filter(([key]) => !placed.has(key))));
  return {
    source: {
      name: project.name,
      files: [...files, ...spare] as Source['files'],
      notes,
      skipped: [...project.skipped, ...skipped],
    },
  };
}
