// A course's folder as students get it: its own runner runs the public tests there, and so does tiltyard.

import { dirname, join, posix } from 'node:path';
import { jsonIn } from '../../compile/languages/node/config.ts';
import { bytesOf, type SourceFile, sourceFile, textOf } from '../../compile/source.ts';
import { manifestAmong } from '../../course/choose-runner.ts';
import { isPackageMarker } from '../../course/dialects/table.ts';
import { moduleId, type Suite, type TeacherFile } from '../../course/suite.ts';
import { Mentions } from '../../course/visibility.ts';
import type { LocalJudge } from '../../judge/local-judge.ts';
import type { Prepared } from '../../judge/rules.ts';
import { InputError } from '../../model/errors.ts';
import type { TestFiles } from '../../model/kind.ts';
import { testFilesOf } from '../../model/kind.ts';
import { phrase, theOption, thePath, theShellWord } from '../../model/phrase.ts';
import { starterOf } from '../../model/problem.ts';
import { listed, shellWord } from '../../model/text.ts';
import { isSettings } from '../../problem/course-files.ts';
import { KIT_STARTER, type KitFile } from '../../problem/kit-file.ts';
import { requireOwnFiles } from '../../problem/links.ts';
import { isFile, shownPath } from '../../system/files.ts';
import type { Guard } from '../guard.ts';
import { modeOf, type Part, pathsIn } from '../part.ts';
import type { Handouts } from '../starter.ts';
import { allowedIn } from '../surroundings.ts';
import { asJsonWithoutLogins, hasLogin, isCredentialName, isLockFile, publicLock } from './credentials.ts';
import { hiddenAmong, type IsHidden, settingsWithout } from './hidden-names.ts';
import { publicManifest, undeclaredPackages } from './manifest.ts';
import { filesForPytest, pythonCommands } from './on-python.ts';
import { pageWithout, publicPages } from './pages.ts';
import { copiesInUse, type StarterCode, starterCode } from './starter-code.ts';
import { filesToRead, filesToRun } from './teachers-files.ts';
import { isOnNode, publicCommand, testCommand } from './test-command.ts';

const ROLE = 'which goes with the public tests';
const FIX = 'Move what the public tests need into a file of its own, and list that under provided.';

export interface PublicCourse extends Part {
  /** What runs the public tests with no tiltyard. */
  ownCommands: string[];
  /** The pages that run them in a browser. */
  pages: string[];
}

export class CourseKit {
  readonly #problem: Prepared;
  readonly #suite: Suite;
  readonly #guard: Guard;
  readonly #handouts: Handouts;
  readonly #paths: Record<string, string>;
  /** The way from the kit's folder down to the exercise, where that is a part of a larger project. */
  readonly #within: string[];
  /** By their keys in the course. The first to claim one keeps it. */
  readonly #files = new Map<string, string | Buffer>();
  readonly #modes = new Map<string, number | undefined>();
  /** What tiltyard judges with, where that is not the file that students have. */
  readonly #texts: Record<string, string> = {};
  readonly #notes: string[] = [];

  constructor(problem: Prepared, suite: Suite, guard: Guard, handouts: Handouts) {
    this.#problem = problem;
    this.#suite = suite;
    this.#guard = guard;
    this.#handouts = handouts;
    this.#paths = pathsIn(testFilesOf(problem.kind) as TestFiles);
    this.#within = suite.trail.slice(1);
  }

  async build(judge: LocalJudge, withProvided: boolean): Promise<PublicCourse> {
    const [problem, suite] = [this.#problem, this.#suite];
    const starter = await starterCode(judge, problem, suite, this.#handouts);
    const isDeclared = (key: string): boolean => this.#isDeclared(key);
    const toRun = await filesToRun(problem, suite, starter.files, { withProvided, isDeclared });
    const withheld = suite.files.filter((file) => !toRun.includes(file)).map(({ key }) => key);
    const students = [...Object.keys(suite.ownCopies), ...suite.modules, ...starter.files.map(({ key }) => key)];
    const isHidden = hiddenAmong(withheld, [...toRun.map(({ key }) => key), ...students]);

    await this.#addManifest(toRun, starter.files, isHidden);
    for (const file of toRun)
      if (!this.#files.has(file.key)) this.#add(file.key, await this.#contentOf(file, isHidden), this.#paths[file.key]);
    const markers = suite.starter.filter(({ key, raw }) => isPackageMarker(key) && raw.trim() === '');
    const toRead = await filesToRead(problem, suite, this.#handouts);
    for (const file of [...starter.files, ...markers, ...toRead, ...filesForPytest(suite), ...starter.beside])
      this.#add(file.key, bytesOf(file), file.path);
    const mentions = new Mentions([
      ...this.#sources().filter(({ key }) => toRun.some((file) => file.key === key)),
      ...starter.files,
    ]);
    const emptyFolders = suite.emptyFolders.filter((key) => mentions.namesStem(key));
    // A command may expect the folder of its report.
    const report = typeof suite.runner === 'string' ? undefined : suite.runner.report;
    if (report?.includes('/')) this.#add(`${posix.dirname(report)}/.gitkeep`, '');
    for (const key of emptyFolders) this.#add(`${key}/.gitkeep`, '');
    this.#noteOn(toRun);
    const settings = await this.#rules(toRun, starter, isHidden);
    return {
      settings: suite.publicFiles.length > 0 ? { ...settings, emptyFolders } : {},
      files: [...this.#files].map(([key, content]) => [this.#placeOf(key), content, this.#modes.get(key)]),
      notes: [...starter.notes, ...this.#notes],
      ownCommands: this.#ownCommands(isHidden),
      pages: publicPages(suite).map(this.#placeOf),
    };
  }

  #ownCommands(isHidden: IsHidden): string[] {
    const { runner, publicFiles, files } = this.#suite;
    const manifest = manifestAmong(this.#sources());
    if (typeof runner === 'string') {
      if (publicFiles.length === 0) return [];
      const onNpm = manifest ? ['npm install', ...(jsonIn(manifest).scripts ? ['npm test'] : [])] : [];
      return pythonCommands(this.#suite) ?? onNpm;
    }
    // A command with no public case, such as a linter, is still of use if it lacks no file.
    if (publicFiles.length === 0 && files.some(({ key }) => !isLockFile(key) && !this.#files.has(key))) return [];
    const line = publicCommand(this.#suite, runner.command, isHidden)
      .map((word) => shellWord(word))
      .join(' ');
    const folders = this.#within.length > 0 ? [`cd ${shellWord(this.#within.join('/'))}`] : [];
    return [...(manifest ? ['npm install'] : []), ...folders, line];
  }

  #placeOf = (key: string): string => posix.join(...this.#within, key);

  #sources = (): SourceFile[] => [...this.#files].map(([key, content]) => sourceFile(key, content));

  #isDeclared(key: string): boolean {
    const path = this.#paths[key];
    return path !== undefined && this.#handouts.isDeclared(path);
  }

  /** A starter's file may lie above the course's folder, and so has no place. */
  #add(key: string, content: string | Buffer, from?: string): void {
    if (this.#placeOf(key).startsWith('../')) this.#notes.push(`Not handed out, as it lies above the course: ${key}.`);
    else if (!this.#files.has(key)) {
      this.#files.set(key, content);
      this.#modes.set(key, modeOf(from));
    }
  }

  async #contentOf(file: TeacherFile, isHidden: IsHidden): Promise<string | Buffer> {
    const { key, isSupplied } = file;
    if (isSupplied) return bytesOf(file);
    const content = this.#guard.read(this.#paths[key] as string, ROLE, FIX);
    if (!file.isTest) await this.#handouts.lookInto(this.#paths[key] as string, content, ROLE);
    if (publicPages(this.#suite).includes(key) && !this.#isDeclared(key)) return pageWithout(file, isHidden);
    if (!isSettings(key) || this.#isDeclared(key)) return content;
    if (posix.basename(key) === 'package.json') return asJsonWithoutLogins(publicManifest(file, isHidden));
    if (!hasLogin(textOf(file))) return settingsWithout(file, isHidden);
    const shown = thePath(this.#paths[key] as string);
    throw new InputError(
      'unsafe',
      phrase`${shown} has an address with a login in it. No kit was written.`,
      phrase`Take that out or, if students may have it as it is, add ${theOption('public', theShellWord(shown))}`,
    );
  }

  /** tiltyard brings packages of its own, which for `npm test` have to be installed. */
  async #addManifest(files: TeacherFile[], starter: SourceFile[], isHidden: IsHidden): Promise<void> {
    const suite = this.#suite;
    const own = manifestAmong(files.filter(({ isSupplied }) => !isSupplied));
    if (!own && !isOnNode(suite)) return;
    const [key, path] = [own?.key ?? 'package.json', own && (this.#paths[own.key] as string)];
    if (path) this.#guard.read(path, ROLE, FIX);
    const [isWhole, scripts] = [this.#isDeclared(key), Object(jsonIn(own).scripts)];
    const within = key.startsWith('../') ? `${this.#within.slice(1 - key.split('/').length).join('/')}/` : '';
    const test = testCommand(suite, scripts, { isHidden, keys: files.map((file) => file.key), within });
    const manifest = isWhole ? jsonIn(own) : { ...publicManifest(own, isHidden), scripts: test && { test } };
    const write = (value: object): string => (isWhole ? JSON.stringify(value, null, 2) : asJsonWithoutLogins(value));
    if (own) this.#texts[key] = write(suite.script || !isOnNode(suite) ? manifest : { ...manifest, scripts: {} });
    const undeclared = isOnNode(suite) ? await undeclaredPackages(suite, [...files, ...starter]) : {};
    const devDependencies = { ...undeclared, ...allowedIn([this.#problem]), ...Object(manifest.devDependencies) };
    this.#add(key, write({ ...manifest, private: true, devDependencies }));
    if (!path) return;

    const lock = join(dirname(path), 'package-lock.json');
    if (isFile(lock)) {
      requireOwnFiles(this.#problem, [lock], [dirname(lock)]);
      const file = sourceFile('package-lock.json', this.#guard.read(lock, ROLE, FIX));
      this.#add(posix.join(posix.dirname(key), file.key), publicLock(file));
    }
    const lost = [
      ...Object.keys(scripts).flatMap((name) => (name === 'test' ? [] : `the script ${name}`)),
      ...Object.keys(suite.script?.env ?? {}).filter(isCredentialName),
      ...(hasLogin(textOf(own as SourceFile)) ? ['the logins in its addresses'] : []),
    ];
    if (lost.length > 0 && !isWhole)
      this.#notes.push(
        `Left out of package.json: ${listed(lost, 10)}. To hand it out whole, add ${theOption('public', shellWord(shownPath(path)))}`,
      );
  }

  #noteOn(toRun: TeacherFile[]): void {
    const { files, ownCopies, ownCopiesPass } = this.#suite;
    const hiddenTests = files.filter(({ isTest, isPublic }) => isTest && !isPublic).map(({ key }) => key);
    const isSolution = (key: string): boolean =>
      Object.hasOwn(ownCopies, key) && (ownCopiesPass === 'all' || starterOf(this.#problem) !== undefined);
    const absent = Object.keys(this.#paths).filter(
      (key) => !this.#files.has(key) && !hiddenTests.includes(key) && !isSolution(key) && !isLockFile(key),
    );
    const provided = Object.keys(testFilesOf(this.#problem.kind)?.provided ?? {});
    const [given, kept] = [
      provided.filter((key) => this.#files.has(key)),
      absent.filter((key) => provided.includes(key)),
    ];
    const others = absent.filter((key) => !kept.includes(key)).map((key) => shownPath(this.#paths[key] as string));
    const settings = new Mentions(this.#sources().filter(({ key }) => isSettings(key)));
    const named = hiddenTests.filter(
      (key) => settings.namesFile(key) && !toRun.some((file) => posix.basename(file.key) === posix.basename(key)),
    );
    const notes = [
      given.length > 0 && `Students can read the provided ${listed(given, 20)}.`,
      kept.length > 0 &&
        `Left out, as no public test imports or names them: the provided ${listed(kept, 20)}. A solution or test that needs one fails in the kit. To include them, give ${theOption('with', 'provided')}.`,
      others.length > 0 &&
        `Not handed out from the course: ${listed(others, 20)}. To include one, give it to ${theOption('public')}.`,
      named.length > 0 && `The settings give away the name of ${listed(named)}.`,
    ];
    this.#notes.push(...notes.filter((note) => note !== false));
  }

  /** Students edit the starter code where it lies, so tiltyard has a copy. A module that they lack is an empty text. */
  async #rules(toRun: TeacherFile[], starter: StarterCode, isHidden: IsHidden): Promise<Partial<KitFile>> {
    const [suite, hasStarter] = [this.#suite, starterOf(this.#problem) !== undefined];
    const { runner, publicFiles, submitted, modules } = suite;
    const inKit = starter.files.filter(({ key }) => !key.startsWith('../'));
    const copyOf = (key: string): string => `${KIT_STARTER}/${key}`;
    if (publicFiles.length > 0) for (const file of inKit) this.#add(copyOf(file.key), bytesOf(file), file.path);
    const inUse = (await copiesInUse(this.#problem, suite)).map(({ key }) => key);
    const copies = inUse.filter((key) => modules.length === 0 || modules.includes(moduleId(key)));
    const given = hasStarter ? [] : inKit.map(({ key }) => key);
    const markers = [...this.#files.keys()].filter((key) => inUse.includes(key) && isPackageMarker(key));
    for (const key of [...copies, ...markers]) if (!given.includes(key)) this.#texts[key] = '';
    const keys = toRun.filter(({ isSupplied }) => !isSupplied).map(({ key }) => key);
    const placed = (all: string[], at = (key: string) => key): Record<string, string> =>
      Object.fromEntries(all.map((key) => [key, this.#placeOf(at(key))]));
    return {
      runner:
        typeof runner === 'string' ? runner : { ...runner, command: publicCommand(suite, runner.command, isHidden) },
      submitted,
      within: this.#within,
      starter: hasStarter && inKit.length > 0 ? this.#placeOf(KIT_STARTER) : undefined,
      testFiles: {
        tests: placed(publicFiles),
        provided: placed(keys.filter((key) => !publicFiles.includes(key))),
        others: placed(given, copyOf),
        texts: this.#texts,
      },
    };
  }
}
