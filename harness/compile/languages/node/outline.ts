import { posix } from 'node:path';
import type { Import, Outline } from '../../language.ts';
import { type SourceFile, textOf } from '../../source.ts';
import { walkSyntax } from '../../syntax.ts';
import { completions, type TsConfig, tsConfigFor } from './config.ts';
import { scriptParserFor } from './parser.ts';

const TEST_MODULES = ['node:test', 'vitest', '@jest/globals', 'mocha', 'chai', 'ava', 'tape', 'jasmine'];
/** A call inside nothing but these runs whenever its file does. */
const UNCONDITIONAL = [
  'Script',
  'VariableDeclaration',
  'ExportDeclaration',
  'ExpressionStatement',
  'AssignmentExpression',
  'CallExpression',
  'ArgList',
  'MemberExpression',
  'AwaitExpression',
  'DynamicImport',
];

export function pathsFor(key: string, name: string, { paths }: TsConfig): string[] {
  if (name.startsWith('.')) return completions(posix.join(posix.dirname(key), name.replaceAll('\\', '/')));
  return Object.entries(paths)
    .reverse()
    .flatMap(([pattern, targets]) => {
      const [before = '', after] = pattern.split('*');
      if (after === undefined ? name !== pattern : !name.startsWith(before) || !name.endsWith(after)) return [];
      const middle = name.slice(before.length, name.length - (after ?? '').length);
      return targets.flatMap((target) => completions(posix.normalize(target.replace('*', () => middle))));
    });
}

export async function outline(file: SourceFile, neighbours: SourceFile[], signal?: AbortSignal): Promise<Outline> {
  const text = textOf(file);
  const found = new Map<string, Import['kind']>();
  let [hasMain, callee] = [false, ''];
  await walkSyntax(
    await scriptParserFor(file.key),
    text,
    ({ name, from, to }, around) => {
      const parent = around.at(-1);
      if (name === 'MemberExpression' && to - from < 20)
        hasMain ||= ['require.main', 'module.parent', 'import.meta.main'].includes(text.slice(from, to));
      if (parent === 'CallExpression' && name !== 'ArgList')
        callee = name === 'VariableName' ? text.slice(from, to) : '';
      if (name !== 'String' && name !== 'TemplateString') return;
      const module = text.slice(from + 1, to - 1);
      if (parent === 'ImportDeclaration' || parent === 'ExportDeclaration') found.set(module, 'static');
      else if (
        (parent === 'DynamicImport' || (parent === 'ArgList' && callee === 'require')) &&
        found.get(module) !== 'static'
      ) {
        if (around.every((each) => UNCONDITIONAL.includes(each))) found.set(module, 'eager');
        else if (!found.has(module)) found.set(module, 'lazy');
      }
    },
    signal,
  );
  const config = tsConfigFor(file.key, neighbours);
  const imports = Array.from(
    found,
    ([name, kind]): Import => ({ name, kind, isCaseBlind: true, paths: pathsFor(file.key, name, config) }),
  );
  return { imports, hasMain, isTest: TEST_MODULES.some((name) => found.has(name)) };
}
