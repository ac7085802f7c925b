// Puts a submission's files where the course has them, however the student has wrapped, flattened or named them.

import { posix } from 'node:path';
import { foldersAbove, type SourceFile, textOf } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { TEST_FILE } from '../problem/test-files.ts';
import { isBuildOutput } from '../project/clutter.ts';
import type { Project } from '../project/project.ts';
import { sha256 } from '../system/files.ts';
import { dialectOf, isPackageMarker } from './dialects/table.ts';
import { fitOf, sharedEnding } from './module-names.ts';
import { type Course, isScript, moduleId, type Suite } from './suite.ts';

/** The student's folder `from` is the course's folder `to`. Each is empty or ends in a slash. */
interface Shift {
  from: string;
  to: string;
}

export interface Placement {
  /** By its key in the course. A file may be in two places. */
  placed: Map<string, SourceFile>;
  /** Files that would do equally well for one module, and differ. */
  rivals?: { id: string; files: SourceFile[] };
}

const moved = ({ from, to }: Shift, key: string): string => posix.join(to, posix.relative(`/${from}`, `/${key}`));

/** The ones that are left after each preference in turn. */
function best<T>(all: T[], preferences: ((each: T) => number | boolean)[]): T[] {
  return preferences.reduce((left, rankOf) => {
    const ranks = left.map((each) => Number(rankOf(each)));
    const top = Math.max(...ranks);
    return left.filter((_, at) => ranks[at] === top);
  }, all);
}

const distinct = (files: SourceFile[]): SourceFile[] =>
  files.filter(({ raw }, at) => files.findIndex((other) => other.raw === raw) === at);

/** What is imported may be a file or a folder. These are the keys of its files, where the student has only the folder. */
function partsOfPackage(id: string, files: SourceFile[]): string[] {
  const { name, ext } = posix.parse(id);
  const folder = `/${name}/`;
  if (!dialectOf(id)?.packageMarker || files.some(({ key }) => fitOf(id, key) > 0)) return [];
  const inside = files.map(({ key }) => `/${key}`).filter((key) => key.includes(folder) && key.endsWith(ext));
  return inside.map((key) => posix.join(posix.dirname(id), key.slice(key.lastIndexOf(folder) + 1)));
}

export class Placer {
  /** The ids of all that the course expects of a submission. */
  readonly wanted: Set<string>;
  readonly #course: Course;
  readonly #project: Project;
  readonly #isOpen: (key: string) => boolean;
  /** The digests of what students were given. */
  readonly #given: Set<string>;

  /** `isOpen` says whether a key of the course may come from a submission. */
  constructor(course: Course & Pick<Suite, 'ownCopiesPass'>, project: Project, isOpen: (key: string) => boolean) {
    this.#course = course;
    this.#project = project;
    this.#isOpen = isOpen;
    const copies = Object.keys(course.ownCopies);
    const expected = course.modules.length + copies.length > 0 ? copies : course.starter.map(({ key }) => key);
    const parts = course.modules.flatMap((id) => partsOfPackage(id, project.files));
    this.wanted = new Set([...course.modules, ...parts, ...expected.map(moduleId)]);
    this.#given = new Set([...course.starter, ...course.files].map(({ raw }) => sha256(raw)));
    // The course's own copies are starter code, unless they solve it.
    if (course.ownCopiesPass && course.ownCopiesPass !== 'all')
      for (const digest of Object.values(course.ownCopies)) this.#given.add(digest);
  }

  isWanted = (key: string): boolean => this.wanted.has(moduleId(key));

  /** The student has written in it. Git changes the ends of lines by itself. */
  isWork = (file: SourceFile): boolean => {
    const spellings = [file.raw, ...['\n', '\r\n'].map((end) => file.raw.replace(/\r?\n/g, end))];
    return file.isTooLarge || (textOf(file).trim() !== '' && !spellings.some((raw) => this.#given.has(sha256(raw))));
  };

  place(): Placement {
    const { files, named = [], eligible = [] } = this.#project;
    // A test may have the name of its module.
    const candidates = files.filter(({ key }) => named.includes(key) || !this.#isCopyOfTest(key));
    const teachers = new Map(this.#course.files.map((file) => [file.key, file]));
    const shifts = this.#shifts().map((shift) => {
      const keys = files.filter(({ key }) => key.startsWith(shift.from)).map(({ key }) => moved(shift, key));
      const landed = [...this.#laidOut(shift, candidates)].flatMap(([key, file]) =>
        this.isWanted(key) && this.#isOpen(key) ? file : [],
      );
      return {
        shift,
        landed,
        hasWork: landed.some((file) => this.isWork(file) && !isBuildOutput(file.key)),
        shared: landed.length + keys.filter((key) => teachers.has(key)).length,
        hasOurTests: keys.some((key) => teachers.get(key)?.isTest),
        hasOtherTests: keys.some((key) => TEST_FILE.test(key) && !teachers.has(key)),
      };
    });
    // In a copy of a whole repository, the other exercises have files of the same names, and tests of their own.
    const isAnotherExercise = ({ hasOurTests, hasOtherTests }: (typeof shifts)[number]): boolean =>
      !hasOurTests && hasOtherTests && shifts.some((each) => each.hasOurTests && each.landed.length > 0);
    const [first, ...others] = best(shifts, [
      ({ landed }) => landed.some(({ key }) => named.includes(key)),
      (each) => !isAnotherExercise(each),
      ({ hasWork }) => hasWork,
      ({ landed }) => landed.length > 0,
      ({ shared }) => shared,
      ({ shift }) => -shift.to.split('/').length,
      ({ landed }) => landed.some(({ key }) => eligible.includes(key)),
      ({ landed }) => landed.some(({ key }) => /tsx?$/i.test(key)),
      ({ shift }) => -shift.from.split('/').length,
    ]);
    const { shift, landed } = first ?? {
      shift: { from: this.#project.home ?? '', to: '' },
      landed: [] as SourceFile[],
    };
    const placed = this.#laidOut(shift, files);
    for (const file of landed) {
      const id = moduleId(moved(shift, file.key));
      const alike = others.flatMap((other) =>
        other.landed.filter(({ key }) => moduleId(moved(other.shift, key)).toLowerCase() === id.toLowerCase()),
      );
      const loose = this.isWork(file) ? [] : this.#looseWork(id, placed);
      const unsettled = loose.filter(({ key }) => named.includes(key) || !named.includes(file.key));
      const rivals = distinct([file, ...alike, ...unsettled]);
      if (rivals.length > 1) return { placed, rivals: { id, files: rivals } };
    }
    const spare = candidates.filter((file) => !landed.includes(file) && !teachers.has(moved(shift, file.key)));
    return this.#filled(placed, spare);
  }

  /** A file that is in its place already may meet one that is moved there. It gives way unless it is work. */
  #laidOut(shift: Shift, files: SourceFile[]): Map<string, SourceFile> {
    const placed = new Map<string, SourceFile>();
    const rankOf = (file: SourceFile): number => (file.key.startsWith(shift.from) ? 1 : this.isWork(file) ? 2 : 0);
    for (const file of files) {
      const key = moved(shift, file.key);
      const other = placed.get(key);
      if (!other || rankOf(file) > rankOf(other)) placed.set(key, file);
    }
    // A disk that is blind to letter case has let the student spell a name otherwise.
    const alike = groupBy([...placed], ([key]) => moduleId(key).toLowerCase());
    for (const id of this.wanted) {
      const [only, ...more] = alike.get(id.toLowerCase()) ?? [];
      if (only && more.length === 0 && !this.isWanted(only[0])) placed.set(keyFor(id, only[1]), only[1]);
    }
    return placed;
  }

  /** Work with a module's name at the top of the folder or above it, where an upload through a browser lands. */
  #looseWork(id: string, placed: Placement['placed']): SourceFile[] {
    const isLoose = (key: string): boolean =>
      !key.replaceAll('../', '').includes('/') && !this.isWanted(key) && this.#isOpen(key);
    return [...placed].flatMap(([key, file]) =>
      isLoose(key) && fitOf(id, key) > 0 && this.isWork(file) && !isPackageMarker(key) ? file : [],
    );
  }

  #isCopyOfTest(key: string): boolean {
    return this.#course.files.some(
      (file) => file.isTest && file.key.includes('/') && `/${key}`.endsWith(`/${file.key}`),
    );
  }

  /** Each way in which some file of the student's would lie on one that the course has or wants. */
  #shifts(): Shift[] {
    const places = [...this.wanted, ...this.#course.files.map(({ key }) => moduleId(key))];
    const byName = groupBy(places, (id) => posix.basename(id).toLowerCase());
    const shifts = this.#project.files.flatMap(({ key }) =>
      [moduleId(key), ...(isScript(key) ? [key.replace(/\.\w+$/, '')] : [])].flatMap((own) =>
        (byName.get(posix.basename(own).toLowerCase()) ?? []).map((id): Shift => {
          const shared = sharedEnding(id, own);
          return { from: foldersAbove(own)[shared - 1] as string, to: foldersAbove(id)[shared - 1] as string };
        }),
      ),
    );
    return [...new Map(shifts.map((shift) => [JSON.stringify(shift), shift])).values()];
  }

  /** What is still lacking is looked for by its name alone. */
  #filled(placed: Placement['placed'], spare: SourceFile[]): Placement {
    const present = new Set([...placed.keys()].map(moduleId));
    for (const id of [...this.wanted].filter((each) => !present.has(each))) {
      const fitting = spare.filter(({ key }) => fitOf(id, key) > 0 && !isPackageMarker(key));
      const files = distinct(
        best(fitting, [
          ({ key }) => this.#project.named?.includes(key) ?? false,
          this.isWork,
          ({ key }) => !isBuildOutput(key),
          ({ key }) => fitOf(id, key),
          ({ key }) => /tsx?$/i.test(key),
        ]),
      );
      if (files.length > 1 && this.#course.modules.includes(id)) return { placed, rivals: { id, files } };
      if (files.length === 1) placed.set(keyFor(id, files[0] as SourceFile), files[0] as SourceFile);
    }
    return { placed };
  }
}

/** Where a file has to lie to be this module. */
export const keyFor = (id: string, { key }: SourceFile): string =>
  isScript(key) ? id + posix.extname(key).toLowerCase() : id;
