// tsc puts in the values of a const enum that is only declared. esbuild knows only real enums, so each is made real.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SyntaxNode } from '@lezer/common';
import { codeOf, type SourceFile, sourceFile, textOf, wordsIn } from '../../source.ts';
import type { Stage } from '../../stage.ts';
import { walkSyntax } from '../../syntax.ts';

interface ConstEnum {
  /** Its own, or that of the outermost namespace around it. */
  name: string;
  /** A module that exports it. */
  code: string;
  isExported: boolean;
  isAmbient: boolean;
  /** Where its own `declare` is. */
  declareAt?: number;
}

function describe(node: SyntaxNode, text: string): ConstEnum {
  const wordsOf = (each: SyntaxNode | null): string => text.slice(each?.from ?? 0, each?.to ?? 0);
  const found: ConstEnum = {
    name: wordsOf(node.getChild('TypeDefinition')),
    // The parser stops at a member whose name is in quotes.
    code: `export ${text.slice(node.from, text.indexOf('}', node.to - 1) + 1)}`,
    isExported: false,
    isAmbient: false,
    declareAt: node.parent?.name === 'AmbientDeclaration' ? node.parent.from : undefined,
  };
  for (let outer = node.parent; outer; outer = outer.parent) {
    found.isAmbient ||= outer.name === 'AmbientDeclaration';
    found.isExported = outer.parent ? outer.name === 'ExportDeclaration' : found.isExported;
    if (outer.name !== 'NamespaceDeclaration') continue;
    found.name = wordsOf(outer.getChild('VariableDefinition'));
    found.code = `export ${text.slice(outer.from, outer.lastChild?.from)} { ${found.code} }`;
  }
  return found;
}

async function constEnumsIn(text: string): Promise<ConstEnum[]> {
  const { parser } = await import('@lezer/javascript');
  const found: ConstEnum[] = [];
  await walkSyntax(parser.configure({ dialect: 'ts' }), text, (cursor) => {
    if (cursor.name === 'EnumDeclaration' && cursor.node.firstChild?.name === 'const')
      found.push(describe(cursor.node, text));
  });
  return found;
}

const mayHaveOne = (file: SourceFile): boolean =>
  file.key.endsWith('ts') &&
  textOf(file).includes('enum') &&
  (file.role === 'spare' || textOf(file).includes('declare'));

/** Gives the module that holds those which every file sees, if there are any. */
export async function makeConstEnumsReal(stage: Stage): Promise<string | undefined> {
  const files = stage.files.filter(mayHaveOne);
  if (files.length === 0) return undefined;
  const words = wordsIn(codeOf({ name: '', files: stage.files }).map(textOf).join('\n'));
  const write = (name: string, enums: ConstEnum[]): string => {
    writeFileSync(join(stage.folder, name), enums.map(({ code }) => code).join('\n'));
    return join(stage.folder, name);
  };
  const globals: ConstEnum[] = [];
  for (const [index, file] of files.entries()) {
    let text = textOf(file);
    const enums = (await constEnumsIn(text)).filter(({ name }) => words.has(name));
    const script = file.key.replace(/\.d\.([cm]?)ts$/, '.$1js');
    const isCompiled = script === file.key && file.role !== 'spare';
    for (const each of enums) {
      const { declareAt: at, isExported, isAmbient } = each;
      if (isCompiled && at !== undefined) text = text.slice(0, at) + text.slice(at).replace('declare', '       ');
      else if (!isExported && (isAmbient || !isCompiled)) globals.push(each);
    }
    if (text !== textOf(file)) {
      file.raw = sourceFile('', text).raw;
      writeFileSync(stage.pathOf(file.key), text);
    }
    const exported = enums.filter(({ isExported }) => isExported);
    // The type checker prefers the declarations to this script.
    if (exported.length > 0 && !stage.files.some(({ key }) => key === script))
      writeFileSync(stage.pathOf(script), `export * from ${JSON.stringify(write(`enums-${index}.ts`, exported))};`);
    if (enums.some((each) => each.isExported || globals.includes(each))) file.reason = undefined;
  }
  return globals.length > 0 ? write('enums.ts', globals) : undefined;
}
