import { posix } from 'node:path';
import type { Import, Language, Outline } from '../compile/language.ts';
import type { Languages } from '../compile/languages/table.ts';
import { foldersAbove, type SourceFile } from '../compile/source.ts';
import { yieldToEventLoop } from '../compile/syntax.ts';
import { groupBy, memo } from '../model/collections.ts';
import { MAX_FILES } from './project.ts';

interface Edge {
  to: SourceFile;
  isCertain: boolean;
}

const UNREAD: Outline = { imports: [], hasMain: true, isTest: false };

/** Which of a project's files use which, as their languages' parsers see it. Each file is parsed once, if at all. */
export class FileGraph {
  readonly languages: Languages;
  readonly files: SourceFile[];
  readonly #signal: AbortSignal | undefined;
  readonly #configs: SourceFile[];
  readonly #byKey = new Map<string, SourceFile>();
  readonly #byLowerKey = new Map<string, SourceFile>();
  readonly #byLowerName: Map<string, SourceFile[]>;
  readonly #outlines = new Map<SourceFile, Promise<Outline>>();
  readonly #edges = new Map<SourceFile, Promise<Edge[]>>();
  readonly #reading = new Map<SourceFile, boolean>();

  constructor(files: SourceFile[], languages: Languages, signal?: AbortSignal) {
    this.files = [...files];
    this.languages = languages;
    this.#signal = signal;
    this.#configs = files.filter(({ key }) => languages.isConfig(key));
    for (const file of files) this.#byKey.set(file.key, file);
    for (const file of files) this.#byLowerKey.set(file.key.toLowerCase(), file);
    this.#byLowerName = groupBy(files, ({ key }) => posix.basename(key).toLowerCase());
  }

  /** A file of no language, such as a header, is read in that of the file that includes it. */
  outlineOf(file: SourceFile, includer?: Language): Promise<Outline> {
    const language = this.languages.of(file.key) ?? (includer?.headers.length ? includer : undefined);
    if (!language || file.isTooLarge) return Promise.resolve(UNREAD);
    return memo(this.#outlines, file, () => language.outline(file, this.#configs, this.#signal));
  }

  /** The files that these lead to, themselves included, and for each whether it is loaded on every run. */
  async reach(
    starts: SourceFile[],
    seen = new Map<SourceFile, boolean>(),
    language = starts[0] && this.languages.of(starts[0].key),
  ): Promise<Map<SourceFile, boolean>> {
    const waiting = starts.filter((file) => !seen.has(file));
    for (const file of waiting) seen.set(file, true);
    for (const file of waiting) {
      await yieldToEventLoop(this.#signal);
      for (const { to, isCertain } of await this.edgesOf(file, language)) {
        const isSure = isCertain && seen.get(file) === true;
        if (seen.has(to) && (seen.get(to) || !isSure)) continue;
        seen.set(to, isSure);
        waiting.push(to);
      }
    }
    return seen;
  }

  /** The one that leads to all the others, if there is one. */
  async outermost(files: SourceFile[]): Promise<SourceFile | undefined> {
    for (const file of files) {
      const parts = await this.reach([file]);
      if (files.every((other) => parts.has(other))) return file;
    }
    return undefined;
  }

  edgesOf(file: SourceFile, includer?: Language): Promise<Edge[]> {
    if (this.files.length === 1) return Promise.resolve([]);
    return memo(this.#edges, file, async () => {
      const edges: Edge[] = [];
      for (const each of (await this.outlineOf(file, includer)).imports) {
        await yieldToEventLoop(this.#signal);
        const to = this.#resolve(file, each);
        if (to && to !== file) edges.push({ to, isCertain: each.kind !== 'lazy' });
      }
      return edges;
    });
  }

  mayRead(file: SourceFile): boolean {
    if (!this.#reading.has(file)) this.#reading.set(file, this.languages.mayReadInput(file));
    return this.#reading.get(file) as boolean;
  }

  #resolve(from: SourceFile, { paths, suffix, isCaseBlind }: Import): SourceFile | undefined {
    const exact = paths.map((path) => this.#byKey.get(path)).find(Boolean);
    if (exact) return exact;
    const alike = (suffix && this.#byLowerName.get(posix.basename(suffix).toLowerCase())) || [];
    const ending = (isBlind: boolean): SourceFile | undefined => {
      const spelt = (text: string): string => (isBlind ? text.toLowerCase() : text);
      const matches = alike.filter(({ key }) => spelt(`/${key}`).endsWith(spelt(`/${suffix}`)));
      for (const folder of matches.length > 0 ? foldersAbove(from.key) : []) {
        const near = matches.find(({ key }) => key.startsWith(folder));
        if (near) return near;
      }
      return undefined;
    };
    const bySuffix = ending(false);
    if (bySuffix || !isCaseBlind) return bySuffix;
    const path = paths.find((each) => this.#byLowerKey.has(each.toLowerCase()));
    if (path) return this.#copy(this.#byLowerKey.get(path.toLowerCase()) as SourceFile, path);
    const blind = ending(true);
    return blind && suffix ? this.#copy(blind, blind.key.slice(0, -suffix.length) + suffix) : undefined;
  }

  /** Under the name that an import gives it, for a disk on which the letter case counts. */
  #copy(file: SourceFile, key: string): SourceFile | undefined {
    if (this.#byKey.has(key) || this.files.length >= MAX_FILES) return this.#byKey.get(key);
    const copy = { ...file, key };
    this.files.push(copy);
    this.#byKey.set(key, copy);
    return copy;
  }
}
