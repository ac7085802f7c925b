// What C and C++ share: their parser, their linker and most of their mistakes.

import { renameSync } from 'node:fs';
import { join, posix } from 'node:path';
import which from 'which';
import type { Verdict } from '../../model/verdict.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { isFile } from '../../system/files.ts';
import { DEEP_STACK, type Hint, unclosedBracket } from '../hints.ts';
import type { Outline } from '../language.ts';
import { extensionOf, foldersAbove, type SourceFile, stemOf, textOf, wordsIn } from '../source.ts';
import { walkSyntax } from '../syntax.ts';
import { type Build, DOES_NOT_FIT } from '../toolchain/build.ts';
import { precompiledHeaderFor } from '../toolchain/precompiled-header.ts';
import { preprocess } from '../toolchain/preprocessed.ts';
import type { Recipe } from '../toolchain/program.ts';

const TEST_HEADER =
  /^(gtest|gmock|catch2?|doctest|unity|check|criterion|cunit|cmocka|acutest|cxxtest|boost\/test)[./_]/i;
const MOST_OBJECTS = 64;

/** A variable or a member may be called main too. Braces that #if leaves unbalanced make the real one look nested. */
function mayDefineMain(around: string[]): boolean {
  if (around.at(-1) === 'FunctionDeclarator') return around.at(-2) !== 'Declaration';
  return (
    around.at(-1) !== 'ScopedIdentifier' && !around.includes('CompoundStatement') && !around.includes('ParameterList')
  );
}

async function outline(file: SourceFile, _: SourceFile[], signal?: AbortSignal): Promise<Outline> {
  const { parser } = await import('@lezer/cpp');
  // A header may be a whole library, and only its directives matter.
  const isHeader = C_SETTINGS.headers.includes(extensionOf(file.key));
  const text = isHeader
    ? `${textOf(file)
        .split('\n')
        .filter((line) => line.trimStart().startsWith('#'))
        // The end of a comment may be on a line that is gone.
        .map((line) => line.split('/*', 1)[0])
        .join('\n')}\n`
    : textOf(file);
  const found: Outline = { imports: [], hasMain: false, isTest: false };
  let [isMisread, namesMain] = [false, false];
  const isWhole = await walkSyntax(
    parser,
    text,
    ({ name, type, from, to }, around) => {
      isMisread ||= type.isError;
      const isMain = to - from === 4 && text.slice(from, to) === 'main';
      namesMain ||= isMain && isMisread;
      if (isMain && name === 'Identifier') found.hasMain ||= mayDefineMain(around);
      if (around.at(-1) !== 'PreprocDirective' || (name !== 'String' && name !== 'SystemLibString')) return;
      const header = text.slice(from + 1, to - 1).replaceAll('\\', '/');
      found.imports.push({
        name: header,
        paths: [posix.join(posix.dirname(file.key), header)],
        suffix: header,
        isCaseBlind: true,
        kind: 'lazy',
      });
      found.isTest ||=
        name === 'SystemLibString' ? TEST_HEADER.test(header) : /^(gtest|catch2?|doctest)[./_]/.test(header);
    },
    signal,
  );
  // Past an error, such as a C variable called new, the tree may have any shape.
  found.hasMain ||= namesMain;
  found.hasMain ||= !isWhole && wordsIn(text).has('main');
  return found;
}

/** As a Makefile or an editor would arrange. They come after the system's, so that a time.h of one's own hides nothing. */
function includeFlags({ stage }: Build): string[] {
  const folders = new Set(stage.files.flatMap(({ key, role }) => (role === 'reached' ? foldersAbove(key) : [])));
  return [...folders].flatMap((folder) => ['-idirafter', stage.pathOf(folder)]);
}

/** Compiles each other file by itself, and lets the linker take from them only what the program lacks. */
async function linkWhatIsNeeded(build: Build, flags: string[], others: SourceFile[]): Promise<boolean> {
  const archiver = await which('ar', { nothrow: true });
  const objects = new Map<string, SourceFile>();
  for (const [index, file] of archiver ? others.entries() : []) {
    const language = extensionOf(file.key) === '.c' ? ['-x', 'c'] : [];
    const run = await build.run([...flags, '-c', '-Dmain=main_of_a_helper', ...language, file]);
    if (run.exitCode !== 0 || !isFile(join(build.out, 'program'))) continue;
    renameSync(join(build.out, 'program'), join(build.out, `helper-${index}.o`));
    objects.set(`helper-${index}.o`, file);
  }
  const archive = join(build.out, 'helpers.a');
  const members = Array.from(objects.keys(), (name) => join(build.out, name));
  if (archiver && members.length > 0)
    await build.run([archive, ...members], { template: [archiver, 'rcs', '{files}'] });
  // Given twice, -t names each member of an archive that is taken.
  const withArchive = members.length > 0 ? ['-x', 'none', archive, '-Wl,-t,-t'] : [];
  const linked = await build.run([...flags, ...build.filesIn(undefined), ...withArchive]);
  if (linked.exitCode !== 0) return false;
  const taken = new Set([...objects].filter(([name]) => linked.stdout.includes(name)).map(([, file]) => file));
  for (const file of others) {
    if (taken.has(file)) file.reason = undefined;
    else if (file.role === 'helper') file.reason = DOES_NOT_FIT;
  }
  return true;
}

async function compileAndLink(build: Build): Promise<Execution | undefined> {
  const flags = includeFlags(build);
  if (build.isOwned) await preprocess(build, flags);
  const words = [...flags, ...build.filesIn(undefined, 'helper')];
  const header = await precompiledHeaderFor(build);
  // A failure has to be the source's own, so it counts only without the precompiled header.
  const quick =
    header && (await build.run(['-I', header, '-fpch-deps', ...words], { readable: [header] }).catch(() => undefined));
  const run = quick && (quick.exitCode === 0 || quick.stoppedFor === 'cpu') ? quick : await build.run(words);
  if (run.exitCode === 0) return undefined;
  if (run.stoppedFor || build.errorsIn(run).some(({ file }) => file && !file.role)) return run;
  const { files } = build.stage;
  const headers = new Set(files.filter(({ role }) => role === 'reached').map(({ key }) => stemOf(key)));
  // Of two files that define one name, the linker takes the first: add.c for add.h, before add-old.c.
  const rankOf = ({ key, role }: SourceFile): number => (headers.has(stemOf(key)) ? 0 : 2) + Number(role !== 'helper');
  const isUnit = ({ key, role }: SourceFile): boolean =>
    !!role && ['.c', ...build.settings.extensions].includes(extensionOf(key));
  const others = files
    .filter(isUnit)
    .sort((left, right) => rankOf(left) - rankOf(right))
    .slice(0, MOST_OBJECTS);
  return others.length > 0 && (await linkWhatIsNeeded(build, flags, others)) ? undefined : run;
}

const FAILED: Verdict[] = ['WA', 'PE', 'RE', 'TLE'];

export const C_HINTS: Hint[] = [
  unclosedBracket(/at end of input|expected '\}'$/),
  {
    on: ['CE'],
    sign: /\b(conio\.h|windows\.h|stdafx\.h|pch\.h|io\.h|process\.h)\W+(No such file|file not found)/i,
    text: '$1 comes with Windows tools only. Remove it, and calls such as getch() or system("pause").',
  },
  {
    on: ['CE'],
    sign: /^'?(?!conio|windows|stdafx|pch\.|io\.|process\.)([\w./+-]+)\W+(?:No such file|file not found)/i,
    text: "There is no header $1 here. If it is yours, hand it in with the program, or name it with --include. Otherwise use the standard library's.",
  },
  {
    on: ['CE'],
    sign: /\W(scanf_s|printf_s|gets_s|strcpy_s|strcat_s|itoa|strrev|strlwr|strupr|getch|clrscr)\W/,
    text: '$1 is not in the standard library here. Use a standard function, such as scanf, fgets or snprintf.',
  },
  { on: ['CE'], sign: /\Wgets\W/, text: 'gets was removed from the language. Use fgets or, in C++, std::getline.' },
  {
    on: FAILED,
    symbol: 'freopen',
    text: 'freopen sends input or output to a file, but the judge uses stdin and stdout. Remove it, or put it inside #ifndef ONLINE_JUDGE.',
  },
  DEEP_STACK,
];

export const C_FAMILY: Omit<Recipe, 'settings' | 'hints'> = {
  needsMain: true,
  linksFiles: true,
  onlyQuotesPaths: true,
  roleOfImport: () => 'reached',
  outline,
  build: compileAndLink,
  bundle: async (_, source, { signal }) => (await import('./c-headers.ts')).withHeadersInlined(source, signal),
  thrown:
    /^(terminate called.*(?:\n +what.*)?)|^libc\+\+abi.*?: (terminating .*)|(Assertion .{0,300} failed\.|^Assertion failed: .*)/gm,
};

export const C_SETTINGS = { headers: ['.h', '.hh', '.hpp', '.hxx'], run: ['{out}/program'] };
