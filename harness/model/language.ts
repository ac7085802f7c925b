/**
 * In a command, {files} stands for the source files, {entry} for the first of them, {out} for a folder to compile
 * into, {class} for Java's main class, and {memory} and {stack} for the limits in MiB.
 */
export interface Language {
  name: string;
  extensions: string[];
  compile?: string[];
  run: string[];
  /** Files that go with the sources but are not compiled themselves. */
  headers?: string[];
  /** Arguments that make the first command's tool print its real path, for tools that hide behind a shim. */
  locate?: string[];
  /** A pattern that only a file with the program's start in it matches. */
  entryPattern?: string;
  /** A pattern for what its runtime prints when it cannot get memory. */
  outOfMemory?: string;
  /** Its runtime tries this at every start, so a refusal of it says nothing about the solution. */
  routineRefusal?: string;
  /** A program that prints "ok". */
  selfTest?: string;
  /** Other folders that the toolchain has to read. */
  readable?: string[];
}

const C_FAMILY = { headers: ['.h', '.hh', '.hpp', '.hxx'], entryPattern: '\\bmain\\s*\\(', run: ['{out}/program'] };
const SMALL_JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData'];

/** TypeScript and JavaScript are built in, and need no toolchain. */
export const LANGUAGES: Record<string, Language> = {
  c: {
    ...C_FAMILY,
    name: 'C',
    extensions: ['.c'],
    compile: ['gcc', '-O2', '-std=gnu17', '-DONLINE_JUDGE', '-w', '-o', '{out}/program', '{files}', '-lm'],
    selfTest: '#include <stdio.h>\nint main(void) { puts("ok"); }',
  },
  cpp: {
    ...C_FAMILY,
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++'],
    compile: ['g++', '-O2', '-std=gnu++20', '-DONLINE_JUDGE', '-w', '-o', '{out}/program', '-x', 'c++', '{files}'],
    outOfMemory: 'std::bad_alloc',
    selfTest: '#include <iostream>\nint main() { std::cout << "ok"; }',
  },
  python3: {
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    compile: [
      'python3',
      '-I',
      '-c',
      'import sys\nfor f in sys.argv[1:]: compile(open(f, "rb").read(), f, "exec")',
      '{files}',
    ],
    run: ['python3', '-BEs', '-Xutf8', '{entry}'],
    locate: ['-c', 'import sys; print(getattr(sys, "_base_executable", sys.executable))'],
    outOfMemory: '^MemoryError',
    selfTest: 'import collections, math\nprint("ok")',
  },
  java: {
    name: 'Java',
    extensions: ['.java'],
    compile: [
      'javac',
      ...SMALL_JVM.map((flag) => `-J${flag}`),
      '-J-Xmx512m',
      '-encoding',
      'UTF-8',
      '-proc:none',
      '-nowarn',
      '-d',
      '{out}',
      '{files}',
    ],
    run: [
      'java',
      ...SMALL_JVM,
      '-Xmx{memory}m',
      '-Xms8m',
      '-Xss{stack}m',
      '-Dfile.encoding=UTF-8',
      '-cp',
      '{out}',
      '{class}',
    ],
    entryPattern: '\\bvoid\\s+main\\s*\\(',
    outOfMemory: 'java\\.lang\\.OutOfMemoryError',
    routineRefusal: 'open a socket',
    selfTest: 'class Main { public static void main(String[] args) { System.out.println("ok"); } }',
  },
};

/** What a workspace adds to the table or changes in it, by id. */
export type LanguageChanges = Record<string, Partial<Language>>;
