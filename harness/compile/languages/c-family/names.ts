// What the files of a C or C++ project ask of each other.

import { extensionOf, type SourceFile, textOf } from '../../source.ts';
import { walkSyntax } from '../../syntax.ts';
import type { Build } from '../../toolchain/build.ts';

/** As gcc and clang put it. */
const UNDECLARED_CALL = /(?:implicit declaration of|call to undeclared(?: library)?) function .(\w+)/g;
/** Mangled names in namespace std, the compiler's own, and the descriptions of classes. */
const NOT_THE_PROGRAMS = /^_?(_Z(GV)?Z?N?K?(St|9__gnu_cxx)|_ZT|DW\.ref\.)/;

/** The functions and global variables that some files declare, and those that they define. */
export async function globalNamesIn(
  files: SourceFile[],
  signal?: AbortSignal,
): Promise<Record<'declared' | 'defined', Set<string>>> {
  const { parser } = await import('@lezer/cpp');
  const found = { declared: new Set<string>(), defined: new Set<string>() };
  for (const text of files.map(textOf)) {
    let [isExtern, declaratorAt] = [false, 0];
    await walkSyntax(
      parser,
      text,
      ({ name, from, to }, around) => {
        if (name === 'Declaration' || name === 'extern') isExtern = name === 'extern';
        if (name === 'InitDeclarator') declaratorAt = from;
        const isInValue = (): boolean =>
          around.includes('InitDeclarator') &&
          /[={]/.test(text.slice(declaratorAt, Math.min(from, declaratorAt + 200)));
        if (name !== 'Identifier' || around.includes('ArgumentList') || isInValue()) return;
        const owner = around.findLast((each) => /^(Parameter)?Declaration$|^FunctionDefinition$/.test(each));
        const word = text.slice(from, to);
        if (around.at(-1) === 'FunctionDeclarator')
          found[owner === 'FunctionDefinition' ? 'defined' : 'declared'].add(word);
        else if (owner === 'Declaration' && isExtern) found.declared.add(word);
        else if (owner === 'Declaration' && !around.includes('FunctionDefinition')) found.defined.add(word);
      },
      signal,
    );
  }
  return found;
}

/** C lets a program call a function that it has not declared. */
export async function undeclaredCalls(build: Build, units: SourceFile[]): Promise<string[]> {
  const files = units.filter(({ key }) => extensionOf(key) === '.c');
  if (files.length === 0) return [];
  const template = build.settings.compile?.filter((word) => word !== '-w');
  const flags = ['-fsyntax-only', '-Wimplicit-function-declaration', ...build.includeFlags, '-x', 'c'];
  const { stderr } = await build.run([...flags, ...files], { template });
  return Array.from(stderr.matchAll(UNDECLARED_CALL), ([, name = '']) => name);
}

/** Whether a file runs code as the program starts, uses the program's names, and defines none again. Both as `nm -P` lists them. */
export function joinsAtStart(file: string, program: string): boolean {
  const named = (symbols: string, kinds: string): string[] =>
    symbols.split('\n').flatMap((line) => {
      const [name = '', kind = ' '] = line.split(' ');
      return kinds.includes(kind) && !NOT_THE_PROGRAMS.test(name) ? name : [];
    });
  const defined = new Set(named(program, 'TDBRVu'));
  const isShared = (kinds: string): boolean => named(file, kinds).some((name) => defined.has(name));
  return file.includes('_GLOBAL__sub_I_') && isShared('UVu') && !isShared('TDBR');
}
