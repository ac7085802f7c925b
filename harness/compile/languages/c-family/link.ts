// The linker decides which of a C or C++ project's other source files the program needs.

import { renameSync, rmSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import which from 'which';
import { InputError } from '../../../model/errors.ts';
import { listed } from '../../../model/text.ts';
import type { Execution } from '../../../sandbox/execute.ts';
import { extensionOf, type SourceFile, stemOf } from '../../source.ts';
import { type Build, DOES_NOT_FIT } from '../../toolchain/build.ts';
import { globalNamesIn, joinsAtStart, undeclaredCalls } from './names.ts';

/** Of the files that have a main function of their own, or are set aside for another reason. */
const MOST_SPARES = 64;

export type Compiler = (words: (string | SourceFile)[]) => Promise<Execution>;

interface Linked {
  run: Execution;
  taken: SourceFile[];
}

class Linker {
  readonly #build: Build;
  readonly #compile: Compiler;
  /** What every run of the compiler writes. */
  readonly #output: string;
  readonly #objects = new Map<SourceFile, string>();
  /** Of the helpers that do not compile. */
  readonly #failures: Execution[] = [];

  constructor(build: Build, compile: Compiler) {
    this.#build = build;
    this.#compile = compile;
    const output = build.settings.run.find((word) => word.startsWith('{out}/')) ?? '{out}/program';
    this.#output = join(build.out, output.slice('{out}/'.length));
  }

  async link(others: SourceFile[]): Promise<Execution | undefined> {
    for (const file of this.#build.filesIn(undefined)) {
      const failure = await this.#makeObject(file);
      if (failure) return failure;
    }
    let { run, taken } = await this.#linkWith([]);
    if (run.stoppedFor) return run;
    const helpers = others.filter(({ role }) => role === 'linked');
    if (run.exitCode !== 0) {
      await this.#makeObjects(others);
      ({ run, taken } = await this.#linkWithAnyOf(others));
      if (run.exitCode !== 0) return this.#failures[0] ?? run;
    }
    const replacements = await this.#replacementsAmong(helpers, taken);
    if (replacements.length > 0) {
      await this.#makeObjects(others);
      if (!replacements.every((file) => this.#objects.has(file)) && this.#failures[0]) return this.#failures[0];
      ({ run, taken } = await this.#linkWith(others, [...taken, ...replacements]));
      if (run.exitCode !== 0) return run;
    }
    const joiners = await this.#joinersAmong(helpers, taken);
    if (joiners.length > 0) {
      const joined = await this.#linkWith(others, taken, joiners);
      // Drafts of one another do not link together.
      if (joined.run.exitCode === 0) taken = [...joined.taken, ...joiners];
      else await this.#linkWith(others, taken);
    }
    for (const file of others) {
      if (taken.includes(file)) file.reason = undefined;
      else if (file.role === 'linked') file.reason ??= 'not used by the program';
    }
    return undefined;
  }

  dispose(): void {
    for (const path of this.#objects.values()) rmSync(path);
  }

  async #makeObject(file: SourceFile): Promise<Execution | undefined> {
    const { out } = this.#build;
    const language = file.role && extensionOf(file.key) === '.c' ? ['-x', 'c'] : [];
    const main = file.role && file.role !== 'linked' ? ['-Dmain=main_of_a_helper'] : [];
    const run = await this.#compile(['-c', ...main, ...language, file]);
    if (run.exitCode !== 0) return run;
    const path = join(out, `unit-${this.#objects.size}.o`);
    renameSync(this.#output, path);
    this.#objects.set(file, path);
    return undefined;
  }

  async #makeObjects(files: SourceFile[]): Promise<void> {
    for (const file of files.filter((each) => !this.#objects.has(each) && each.reason !== DOES_NOT_FIT)) {
      const failure = await this.#makeObject(file);
      if (!failure || file.role !== 'linked') continue;
      file.reason = DOES_NOT_FIT;
      this.#failures.push(failure);
    }
  }

  #objectsOf(files: SourceFile[]): string[] {
    return files.flatMap((file) => this.#objects.get(file) ?? []);
  }

  async #archive(name: string, files: SourceFile[]): Promise<string[]> {
    const [path, members] = [join(this.#build.out, name), this.#objectsOf(files)];
    if (members.length === 0) return [];
    await this.#runTool('ar', ['rcs', path, ...members]);
    return [path];
  }

  async #runTool(name: string, args: string[]): Promise<string> {
    const tool = await which(name, { nothrow: true });
    if (!tool)
      throw new InputError(
        'missing-tool',
        `A program of several C or C++ files needs ${name}, which is not on PATH.`,
        'Install binutils.',
      );
    return (await this.#build.run(args, { template: [tool, '{files}'] })).stdout.toString();
  }

  /** Nothing calls a file that registers itself with the program as that starts, so no linker would look for it. */
  async #joinersAmong(helpers: SourceFile[], taken: SourceFile[]): Promise<SourceFile[]> {
    const unused = helpers.filter((file) => !taken.includes(file) && extensionOf(file.key) !== '.c');
    if (unused.length === 0) return [];
    renameSync(this.#output, `${this.#output}.linked`);
    await this.#makeObjects(unused);
    renameSync(`${this.#output}.linked`, this.#output);
    const symbolsOf = (files: SourceFile[]): Promise<string> => this.#runTool('nm', ['-P', ...this.#objectsOf(files)]);
    const program = await symbolsOf([...this.#build.filesIn(undefined), ...taken]);
    const found: SourceFile[] = [];
    for (const file of unused)
      if (this.#objects.has(file) && joinsAtStart(await symbolsOf([file]), program)) found.push(file);
    return found;
  }

  /** The linker takes from an archive only what is still lacking. So `others` come after the system's libraries. */
  async #linkWith(others: SourceFile[], first: SourceFile[] = [], forced: SourceFile[] = []): Promise<Linked> {
    const build = this.#build;
    const early = await this.#archive('early.a', first);
    const late = await this.#archive('late.a', others);
    const libraries = build.settings.extensions.includes('.cpp') ? '-lstdc++,-lm,-lc' : '-lm,-lc';
    const system = process.platform === 'linux' && late.length > 0 ? [`-Wl,${libraries}`] : [];
    const own = this.#objectsOf([...build.filesIn(undefined), ...forced]);
    // Given twice, -t names each member of an archive that is taken.
    const trace = late.length > 0 ? ['-Wl,-t,-t'] : [];
    const run = await build.run(['-x', 'none', ...own, ...early, ...system, ...late, ...trace]);
    for (const path of [...early, ...late]) rmSync(path, { force: true });
    const isTaken = (file: SourceFile): boolean =>
      this.#objects.has(file) && run.stdout.includes(basename(this.#objects.get(file) as string));
    return { run, taken: others.filter(isTaken) };
  }

  /** Of two files that define one name, the linker takes the first. If the order matters, we cannot tell which is meant. */
  async #linkWithAnyOf(others: SourceFile[]): Promise<Linked> {
    const reached = this.#build.stage.files.filter(({ role }) => role === 'reached');
    // add.c goes with add.h, before add-old.c.
    const rankOf = ({ key, role }: SourceFile): number =>
      (reached.some((header) => stemOf(header.key) === stemOf(key)) ? 0 : 2) + Number(role !== 'linked');
    const byRank = (left: SourceFile, right: SourceFile): number => rankOf(left) - rankOf(right);
    const backwards = others.toReversed().sort(byRank);
    others.sort(byRank);
    const first = await this.#linkWith(others);
    const isAllTaken = others.every((file) => first.taken.includes(file) || !this.#objects.has(file));
    if (first.run.exitCode !== 0 || isAllTaken) return first;
    const second = await this.#linkWith(backwards);
    if (second.run.exitCode !== 0) return this.#linkWith(others);
    const lacks = ({ taken }: Linked, file: SourceFile): boolean => !taken.some(({ raw }) => raw === file.raw);
    const rivals = others.filter((file) => lacks(first, file) !== lacks(second, file));
    if (rivals.length === 0) return second;
    throw new InputError(
      'ambiguous',
      `${listed(rivals.map(({ path }) => path))} define the same names, and the program could use either.`,
      'Remove the one that is a draft.',
    );
  }

  /** Those that define a name which the program declares for itself or not at all, and so does not want from a system library. */
  async #replacementsAmong(helpers: SourceFile[], taken: SourceFile[]): Promise<SourceFile[]> {
    const build = this.#build;
    const unused = helpers.filter((file) => !taken.includes(file));
    if (unused.length === 0) return [];
    const parts = new Set([...build.filesIn(undefined), ...taken]);
    for (const { raw } of parts)
      for (const file of build.stage.files)
        if (file.role === 'reached' && raw.includes(posix.basename(file.key))) parts.add(file);
    const { declared, defined } = await globalNamesIn([...parts], build.signal);
    const wanted = [...declared, ...(await undeclaredCalls(build, [...build.filesIn(undefined), ...taken]))].filter(
      (name) => !defined.has(name),
    );
    const found: SourceFile[] = [];
    for (const file of wanted.length > 0 ? unused : []) {
      const own = (await globalNamesIn([file], build.signal)).defined;
      if (wanted.some((name) => own.has(name))) found.push(file);
    }
    return found;
  }
}

/** The source files that the program could be linked with. */
export function otherUnits({ stage, settings }: Build): SourceFile[] {
  const units = stage.files.filter(
    ({ key, role }) => role && ['.c', ...settings.extensions].includes(extensionOf(key)),
  );
  return [
    ...units.filter(({ role }) => role === 'linked'),
    ...units.filter(({ role }) => role !== 'linked').slice(0, MOST_SPARES),
  ];
}

/** Gives the failure to report, if any. */
export async function linkWhatIsNeeded(build: Build, compile: Compiler): Promise<Execution | undefined> {
  const linker = new Linker(build, compile);
  return linker.link(otherUnits(build)).finally(() => linker.dispose());
}
