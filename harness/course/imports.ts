// Where the imports of the teacher's files lead: to others of the teacher's, or to modules that a submission has to have.
import type { SourceFile } from '../compile/source.ts';
import { groupBy } from '../model/collections.ts';
import { isSettings } from '../problem/course-files.ts';
import { isNamedLikeTest, TEST_FILE } from '../problem/test-files.ts';
import type { ModuleUse, Reading } from './dialects/dialect.ts';
import { dialectOf } from './dialects/table.ts';
import { isScript, moduleId } from './suite.ts';

export interface Wanted {
  id: string;
  use: ModuleUse;
  /** The key of the file that imports it. */
  importer: string;
}

export async function readingsOf(files: SourceFile[]): Promise<Map<string, Reading | undefined>> {
  const settings = files.filter(({ key }) => isSettings(key));
  const readings = new Map<string, Reading | undefined>();
  for (const file of files) readings.set(file.key, await dialectOf(file.key)?.read(file, settings));
  return readings;
}

export class ImportGraph {
  readonly wanted: Wanted[] = [];
  /** Imports that lead to no file of the course's, and may be of packages. */
  readonly unresolved: Omit<Wanted, 'id'>[] = [];
  readonly #readings: Map<string, Reading | undefined>;
  readonly #edges = new Map<string, string[]>();
  readonly #imported = new Set<string>();

  /** `teachers` are among `keys`, which has all of the course's files. */
  constructor(readings: Map<string, Reading | undefined>, teachers: string[], keys: string[]) {
    this.#readings = readings;
    const [byId, all, own] = [groupBy(keys.filter(isScript), moduleId), new Set(keys), new Set(teachers)];
    for (const importer of teachers) {
      for (const use of readings.get(importer)?.imports ?? []) {
        const found =
          use.paths.find((path) => all.has(path)) ??
          use.paths.flatMap((path) => (path.startsWith('../') ? [] : (byId.get(moduleId(path)) ?? [])))[0] ??
          keys.find((key) => use.suffix && key !== importer && `/${key}`.endsWith(`/${use.suffix}`));
        const path = found ?? (use.isLocal ? use.paths[0] : undefined);
        if (found) this.#imported.add(found);
        if (found && own.has(found)) this.#edges.set(importer, [...(this.#edges.get(importer) ?? []), found]);
        else if (path === undefined) this.unresolved.push({ use, importer });
        else if (!path.includes('node_modules/')) this.wanted.push({ id: moduleId(path), use, importer });
      }
    }
  }

  get modules(): string[] {
    return [...new Set(this.wanted.map(({ id }) => id))];
  }

  isImported(key: string): boolean {
    return this.#imported.has(key);
  }

  /** It lies among the tests, and declares none. */
  isHelper(key: string): boolean {
    const reading = this.#readings.get(key);
    if (TEST_FILE.test(key) || !reading || reading.declaresTests) return false;
    return this.isImported(key) || (reading.declaresTests === false && !isNamedLikeTest(key));
  }

  /** These files, and the teacher's others that they lead to. */
  reach(starts: string[]): Set<string> {
    const reached = new Set(starts);
    for (const key of reached) for (const next of this.#edges.get(key) ?? []) reached.add(next);
    return reached;
  }

  modulesOf(key: string): string[] {
    const reached = this.reach([key]);
    return [...new Set(this.wanted.filter(({ importer }) => reached.has(importer)).map(({ id }) => id))];
  }

  /** Whether nothing in the file or its helpers could lead to a submission, though the runner's settings still might. */
  isSealed(key: string): boolean {
    const isClosed = (each: string): boolean =>
      this.#readings.get(each)?.reachesOut === false || !this.#readings.has(each);
    return this.modulesOf(key).length === 0 && [...this.reach([key])].every(isClosed);
  }
}
