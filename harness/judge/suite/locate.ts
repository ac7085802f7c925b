import { SourceMap } from 'node:module';
import { textOf } from '../../compile/source.ts';
import type { Suite } from '../../compile/suite/suite.ts';
import type { SourceLocation } from '../../model/result.ts';
import { clip } from '../../model/text.ts';

/** The innermost line of the teacher's own code in a stack trace. */
export function locateInTests({ code }: Pick<Suite, 'code'>, stack = ''): SourceLocation | undefined {
  const longestFirst = Object.entries(code).sort(([left], [right]) => right.length - left.length);
  for (const [, path = '', line, column] of stack.matchAll(/^ +at (.*):(\d+):(\d+)\)?$/gm)) {
    const [, compiled] = longestFirst.find(([key]) => path.replaceAll('\\', '/').endsWith(`/${key}`)) ?? [];
    const entry = compiled && new SourceMap(JSON.parse(compiled.map)).findEntry(Number(line) - 1, Number(column) - 1);
    if (!entry || !('originalLine' in entry) || entry.generatedLine !== Number(line) - 1) continue;
    const text = textOf(compiled.file).split('\n')[entry.originalLine] ?? '';
    return { file: compiled.file.path, line: entry.originalLine + 1, code: clip(text.trim(), 160) };
  }
  return undefined;
}
