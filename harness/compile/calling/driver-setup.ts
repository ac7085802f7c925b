// Imports run before a file's own statements. But the globals that a driver sets have to exist when the solution loads.

import type { SyntaxNode } from '@lezer/common';
import { SOLUTION_MODULE } from '../../model/problem-programs.ts';
import { scriptParserFor } from '../languages/node/parser.ts';
import { type SourceFile, sourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

const GLOBAL_OBJECTS = ['globalThis', 'global'];
/** What these hold does not run where they stand. */
const DECLARATIONS = ['FunctionDeclaration', 'ClassDeclaration', 'ArrowFunction', 'FunctionExpression'];
const ASSIGNMENT_TARGETS = ['MemberExpression', 'ParenthesizedExpression', 'BinaryExpression'];

/** One at the driver's top level. */
interface TopLevelStatement {
  from: number;
  to: number;
  isImport: boolean;
  getsSolution?: boolean;
  /** As in `import * as solution`. */
  isNamespace?: boolean;
  setsGlobal?: boolean;
  defines: string[];
  uses: string[];
}

/** As in `globalThis.a = 1` or `Object.assign(globalThis, ...)`. */
function isWrittenTo(name: SyntaxNode): boolean {
  let target = name;
  while (ASSIGNMENT_TARGETS.includes(target.parent?.name ?? '')) target = target.parent as SyntaxNode;
  const { parent, from } = target;
  if (parent?.name === 'AssignmentExpression') return parent.from === from;
  return parent?.name === 'ArgList' && target.name !== 'MemberExpression';
}

/**
 * With a call that loads the solution, after the last global that is set before the solution is used. Lines keep their
 * numbers. Nothing for a driver that has no globals to give.
 */
export async function withSetupFirst(driver: SourceFile): Promise<SourceFile | undefined> {
  const text = textOf(driver);
  const statements: TopLevelStatement[] = [];
  let hasGlobals = false;
  await walkSyntax(await scriptParserFor(driver.key), text, (cursor, around) => {
    const { name, from, to } = cursor;
    if (around.length === 1)
      statements.push({ from, to, isImport: name === 'ImportDeclaration', defines: [], uses: [] });
    const statement = statements.at(-1);
    if (statement?.isImport && name === 'Star') statement.isNamespace = true;
    if (!statement || !['String', 'VariableName', 'VariableDefinition'].includes(name)) return;
    const word = text.slice(from, to);
    const setsGlobal = name === 'VariableName' && GLOBAL_OBJECTS.includes(word) && isWrittenTo(cursor.node);
    hasGlobals ||= setsGlobal;
    if (around.some((each) => DECLARATIONS.includes(each))) return;
    if (name === 'String') statement.getsSolution ||= word.slice(1, -1) === SOLUTION_MODULE;
    else if (name === 'VariableDefinition') statement.defines.push(word);
    else if (!statement.isImport) statement.uses.push(word);
    statement.setsGlobal ||= setsGlobal;
  });
  if (!hasGlobals) return undefined;
  const imports = statements.filter(({ getsSolution }) => getsSolution);
  const imported = imports.flatMap(({ defines }) => defines);
  const firstUse = statements.find(({ uses }) => uses.some((name) => imported.includes(name)));
  const last = statements.findLast(({ setsGlobal, to }) => setsGlobal && to <= (firstUse?.from ?? text.length));
  // One that is imported only for what it does has no first use.
  if (!last && imported.length === 0) return undefined;
  // A require would use the solution where it stands, so it moves down.
  const moved = imports.filter(({ isImport, to }) => !isImport && to <= (last?.from ?? 0));
  const textAt = ({ from, to }: TopLevelStatement): string => text.slice(from, to);
  const lineBreaksOf = (statement: TopLevelStatement): string => textAt(statement).replace(/.+/g, '');
  const rewritten = (statement: TopLevelStatement): string => {
    const { getsSolution, isNamespace, defines } = statement;
    if (moved.includes(statement)) return `;${lineBreaksOf(statement)}`;
    // The bundler would list its names at the import, before it has any.
    if (getsSolution && isNamespace) return `const ${defines[0]} = __tiltyardNamespace();${lineBreaksOf(statement)}`;
    if (statement !== last) return textAt(statement);
    const requires = moved.map((each) => `${textAt(each).replace(/\/\/.*|\n/g, ' ')};`);
    return `${textAt(last)};__tiltyardLoad();${requires.join('')}`;
  };
  const parts = statements.map((each, at) => text.slice(statements[at - 1]?.to ?? 0, each.from) + rewritten(each));
  return { ...driver, raw: sourceFile('', parts.join('') + text.slice(statements.at(-1)?.to)).raw };
}
