// Puts a submission's files where the course has them, however the student has wrapped, flattened or named them.
import { posix } from 'node:path';
import { isBuildOutput } from '../compile/project/clutter.ts';
import type { Project } from '../compile/project/project.ts';
import { foldersAbove, type SourceFile, textOf } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { sha256 } from '../system/files.ts';
import { fitOf, sharedEnding } from './module-names.ts';
import { type Course, isScript, moduleId } from './suite.ts';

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

export class Placer {
  readonly #course: Course;
  readonly #project: Project;
  /** The ids of all that the course expects of a submission. */
  readonly #wanted: Set<string>;
  readonly #given: Set<string>;

  constructor(course: Course, project: Project) {
    this.#course = course;
    this.#project = project;
    const copies = Object.keys(course.ownCopies);
    const expected = course.modules.length + copies.length > 0 ? copies : course.starter.map(({ key }) => key);
    this.#wanted = new Set([...course.modules, ...expected.map(moduleId)]);
    this.#given = new Set(course.starter.map(({ raw }) => sha256(raw)));
    // Where the course has no other starter code, its own copies may be that.
    if (course.starter.every((file) => textOf(file).trim() === ''))
      for (const digest of Object.values(course.ownCopies)) this.#given.add(digest);
  }

  /** The student has written in it. */
  isWork = (file: SourceFile): boolean => textOf(file).trim() !== '' && !this.#given.has(sha256(file.raw));

  /** `files` are those that may take a module's place. All of the project's help to find its top. */
  place(files: SourceFile[]): Placement {
    const { named = [], eligible = [] } = this.#project;
    const landing = (shift: Shift): SourceFile[] =>
      files.filter(({ key }) => this.#wanted.has(moduleId(moved(shift, key))));
    const teachers = new Set(this.#course.files.map(({ key }) => key));
    const shifts = this.#shifts().map((shift) => ({ shift, landed: landing(shift) }));
    const [first, ...others] = best(shifts, [
      ({ landed }) => landed.some(({ key }) => named.includes(key)),
      ({ landed }) => landed.filter((file) => this.isWork(file) && !isBuildOutput(file.key)).length,
      ({ shift, landed }) =>
        landed.length + this.#project.files.filter(({ key }) => teachers.has(moved(shift, key))).length,
      ({ shift }) => -shift.to.split('/').length,
      ({ landed }) => landed.some(({ key }) => eligible.includes(key)),
      ({ landed }) => landed.some(({ key }) => /tsx?$/i.test(key)),
      ({ shift }) => -shift.from.split('/').length,
    ]);
    const { shift, landed } = first ?? { shift: { from: this.#project.home ?? '', to: '' }, landed: [] };
    const placed = new Map(files.map((file) => [moved(shift, file.key), file]));
    for (const file of landed) {
      const id = moduleId(moved(shift, file.key));
      const alike = others.flatMap((other) =>
        other.landed.filter(({ key }) => moduleId(moved(other.shift, key)) === id),
      );
      const rivals = distinct([file, ...alike]);
      if (rivals.length > 1) return { placed, rivals: { id, files: rivals } };
    }
    return this.#filled(
      placed,
      files.filter((file) => !landed.includes(file)),
    );
  }

  /** Each way in which some file of the student's would lie on one that the course has or wants. */
  #shifts(): Shift[] {
    const places = [...this.#wanted, ...this.#course.files.map(({ key }) => moduleId(key))];
    const byName = groupBy(places, (id) => posix.basename(id));
    const shifts = this.#project.files.flatMap(({ key }) =>
      [moduleId(key), ...(isScript(key) ? [key.replace(/\.\w+$/, '')] : [])].flatMap((own) =>
        (byName.get(posix.basename(own)) ?? []).map((id): Shift => {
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
    for (const id of [...this.#wanted].filter((each) => !present.has(each))) {
      const fitting = spare.filter(({ key }) => fitOf(id, key) > 0 && !key.endsWith('__init__.py'));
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
