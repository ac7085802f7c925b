// Imports run before a file's own statements. But the globals that a driver sets have to exist when the solution loads.

import type { SyntaxNode } from '@lezer/common';
import { SOLUTION_MODULE } from '../../model/problem.ts';
import { type SourceFile, sourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

const GLOBAL_OBJECTS = ['globalThis', 'global'];
/** What these hold does not run where they stand. */
const DECLARATIONS = ['FunctionDeclaration', 'ClassDeclaration', 'ArrowFunction', 'FunctionExpression'];
const ASSIGNMENT_TARGETS = ['MemberExpression', 'ParenthesizedExpression', 'BinaryExpression'];

/** One at the driver's top level. */
interface Statement {
  from: number;
  to: number;
  isImport: boolean;
  getsSolution?: boolean;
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
  const [text, { parser }] = [textOf(driver), await import('@lezer/javascript')];
  const statements: Statement[] = [];
  let hasGlobals = false;
  await walkSyntax(parser.configure({ dialect: driver.key.endsWith('ts') ? 'ts' : '' }), text, (cursor, around) => {
    const { name, from, to } = cursor;
    if (around.length === 1)
      statements.push({ from, to, isImport: name === 'ImportDeclaration', defines: [], uses: [] });
    const statement = statements.at(-1);
    if (!statement || !['String', 'VariableName', 'VariableDefinition'].includes(name)) return;
    const word = text.slice(from, to);
    const isGlobalObject = name === 'VariableName' && GLOBAL_OBJECTS.includes(word);
    hasGlobals ||= isGlobalObject;
    if (around.some((each) => DECLARATIONS.includes(each))) return;
    if (name === 'String') statement.getsSolution ||= word.slice(1, -1) === SOLUTION_MODULE;
    else if (name === 'VariableDefinition') statement.defines.push(word);
    else if (!statement.isImport) statement.uses.push(word);
    statement.setsGlobal ||= isGlobalObject && isWrittenTo(cursor.node);
  });
  if (!hasGlobals) return undefined;
  const imports = statements.filter(({ getsSolution }) => getsSolution);
  const imported = imports.flatMap(({ defines }) => defines);
  const firstUse = statements.find(({ uses }) => uses.some((name) => imported.includes(name)));
  const last = statements.findLast(({ setsGlobal, to }) => setsGlobal && to <= (firstUse?.from ?? text.length));
  if (!last) return driver;
  // A require would use the solution where it stands, so it moves down.
  const moved = imports.filter(({ isImport, to }) => !isImport && to <= last.from);
  const textAt = ({ from, to }: Statement): string => text.slice(from, to);
  const head = moved.reduce(
    (rest, each) => rest.replace(textAt(each), (statement) => statement.replace(/.+/g, ';')),
    text.slice(0, last.to),
  );
  const oneLine = moved.map((each) => `${textAt(each).replace(/\/\/.*|\n/g, ' ')};`).join('');
  return { ...driver, raw: sourceFile('', `${head};__tiltyardLoad();${oneLine}${text.slice(last.to)}`).raw };
}
