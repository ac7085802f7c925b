// Puts a C or C++ program's own headers in the place of their #include lines. Macros are left for the judge's compiler.
import { posix } from 'node:path';
import type { Bundle } from '../../language.ts';
import { codeOf, type Source, type SourceFile, textOf } from '../../source.ts';
import { walkSyntax } from '../../syntax.ts';

interface Directive {
  line: number;
  /** Such as `#include`, and what follows it. */
  word: string;
  rest: string;
}

/** Comments are blanked first, so that only real directives begin a line. */
async function directivesIn(text: string, signal?: AbortSignal): Promise<Directive[]> {
  const { parser } = await import('@lezer/cpp');
  let [code, end] = ['', 0];
  await walkSyntax(
    parser,
    text,
    ({ name, from, to }) => {
      if (!['BlockComment', 'LineComment', 'RawString'].includes(name) || from < end) return;
      code += text.slice(end, from) + text.slice(from, to).replace(/[^\n]/g, ' ');
      end = to;
    },
    signal,
  );
  return (code + text.slice(end)).split('\n').flatMap((each, line) => {
    if (!each.trimStart().startsWith('#')) return [];
    const [word = ''] = each.trim().slice(1).trim().split(/\W/, 1);
    return { line, word: `#${word}`, rest: each.slice(each.indexOf(word) + word.length).trim() };
  });
}

/** As the compiler here would find it: beside the file, or else by its ending. The system's headers come first. */
function headerFor({ rest }: Directive, from: SourceFile, files: SourceFile[]): SourceFile | undefined {
  const name = rest.slice(1, -1).replaceAll('\\', '/');
  const isSystems = rest.startsWith('<') && (!name.includes('/') || /^(bits|sys|ext)\//.test(name));
  if (isSystems) return undefined;
  const beside = posix.join(posix.dirname(from.key), name);
  return files.find(({ key }) => key === beside) ?? files.find(({ key }) => `/${key}`.endsWith(`/${name}`));
}

const depthChange = ({ word }: Directive): number => (word.startsWith('#if') ? 1 : word === '#endif' ? -1 : 0);

/** The whole of it lies between #ifndef X, #define X and the last #endif. */
function hasGuard([first, second, ...rest]: Directive[]): boolean {
  if (first?.word !== '#ifndef' || second?.word !== '#define' || second.rest.split(/\s/)[0] !== first.rest)
    return false;
  let depth = 1;
  return rest.every((each, at) => {
    depth += depthChange(each);
    return depth > 0 || at === rest.length - 1;
  });
}

export async function withHeadersInlined(source: Source, signal?: AbortSignal): Promise<Bundle> {
  const files = codeOf(source);
  /** Those that say they are wanted once, and have been put where no condition can leave them out. */
  const done = new Set<SourceFile>();
  const inline = async (file: SourceFile, isCertain: boolean, open: SourceFile[]): Promise<string> => {
    if (done.has(file) || open.includes(file)) return '';
    const lines = textOf(file).trimEnd().split('\n');
    const directives = await directivesIn(lines.join('\n'), signal);
    const once = directives.find(({ word, rest }) => word === '#pragma' && rest === 'once');
    const isGuarded = hasGuard(directives.filter((each) => each !== once));
    if (isCertain && (once || isGuarded)) done.add(file);
    let depth = isGuarded ? -1 : 0;
    for (const directive of directives) {
      depth += depthChange(directive);
      const header = directive.word === '#include' && headerFor(directive, file, files);
      if (header) lines[directive.line] = await inline(header, isCertain && depth <= 0, [...open, file]);
    }
    if (once) lines[once.line] = '';
    if (open.length === 0) return lines.join('\n');
    const guard = `INCLUDED_${files.indexOf(file)}_${posix.basename(file.key).replace(/\W/g, '_').toUpperCase()}`;
    const body = once && !isGuarded ? [`#ifndef ${guard}`, `#define ${guard}`, ...lines, '#endif'] : lines;
    return [`// ${file.key}`, ...body].join('\n');
  };
  return { text: `${await inline(source.files[0], true, [])}\n` };
}
