import { SOLUTION_MODULE } from '../../model/problem-programs.ts';
import { scriptParserFor } from '../languages/node/parser.ts';
import { type SourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

export interface Declarations {
  /** The functions, classes and variables at its top level, without those that it gets from other files. */
  own: string[];
  /** The names that it imports from the solution. */
  wanted: string[];
}

const TOP_LEVEL = /^Script( ExportDeclaration)? (Function|Class|Variable)Declaration$/;

export async function declarationsIn(file: SourceFile, signal?: AbortSignal): Promise<Declarations> {
  const text = textOf(file);
  const found: Declarations = { own: [], wanted: [] };
  let imported: string[] = [];
  await walkSyntax(
    await scriptParserFor(file.key),
    text,
    (cursor, around) => {
      if (around.length > 3) return;
      const { name, node } = cursor;
      const [word, parent] = [text.slice(node.from, node.to), around.at(-1)];
      if (name === 'ImportDeclaration') imported = [];
      if (parent === 'ImportGroup' && name.startsWith('Variable') && node.prevSibling?.name !== 'as')
        imported.push(word);
      if (parent === 'ImportDeclaration' && name === 'String' && word.slice(1, -1) === SOLUTION_MODULE)
        found.wanted.push(...imported);
      if (name !== 'VariableDefinition' || !TOP_LEVEL.test(around.join(' '))) return;
      const value = node.nextSibling?.nextSibling;
      if (!value || !text.startsWith('require(', value.from)) found.own.push(word);
    },
    signal,
  );
  return found;
}
