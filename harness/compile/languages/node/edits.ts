// The slips that people make, as edits of a TypeScript or JavaScript file's syntax tree.

import type { SyntaxNode } from '@lezer/common';
import type { Edit } from '../../language.ts';
import { walkSyntax } from '../../syntax.ts';
import { scriptParserFor } from './parser.ts';

type Read = (node: SyntaxNode) => string;
type Rule = (node: SyntaxNode, read: Read) => (Edit | undefined)[];

const SWAPS = new Map(
  Object.entries({
    '+': ['-'],
    '-': ['+'],
    '*': ['+'],
    '/': ['*'],
    '%': ['/'],
    '**': ['*'],
    '+=': ['=', '-='],
    '-=': ['+='],
    '<': ['<='],
    '<=': ['<', '=='],
    '>': ['>='],
    '>=': ['>', '=='],
    '&&': ['||'],
    '||': ['&&'],
    '===': ['!==', '<=', '>='],
    '==': ['!=', '<=', '>='],
    '!==': ['===', '<', '>'],
    '!=': ['==', '<', '>'],
    '>>': ['<<'],
    '<<': ['>>'],
    '&': ['|'],
    '|': ['&'],
    '^': ['|'],
    true: ['false'],
    false: ['true'],
    min: ['max'],
    max: ['min'],
    floor: ['ceil'],
    ceil: ['floor'],
    round: ['floor'],
    trunc: ['round'],
    shift: ['pop'],
    pop: ['shift'],
    push: ['unshift'],
    some: ['every'],
    every: ['some'],
    Float64Array: ['Int32Array'],
    Int32Array: ['Int16Array'],
    Uint32Array: ['Uint16Array'],
    Int16Array: ['Int8Array'],
    Uint16Array: ['Uint8Array'],
  }),
);
const EITHER_OPERAND = ['+', '-', '%', '&&', '||', '??'];
const DROPPED_METHODS = ['sort', 'toSorted', 'reverse', 'toReversed', 'filter', 'slice', 'trim', 'trimEnd'];
/** Nobody would compare these by size. */
const UNORDERED = ['null', 'undefined', 'module'];
const INFINITIES = ['Infinity', 'Number.POSITIVE_INFINITY', 'Number.MAX_SAFE_INTEGER', 'Number.MAX_VALUE'];
/** Changing what is in these alters only types, or what is loaded. */
const INERT = ['TypeAnnotation', 'TypeAliasDeclaration', 'InterfaceDeclaration', 'LiteralType', 'ImportDeclaration'];

const put = ({ from, to }: SyntaxNode, text: string): Edit => ({ from, to, text });

function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node?.firstChild; part; part = part.nextSibling) if (!part.type.isSkipped) parts.push(part);
  return parts;
}

/** So that it can stand where a call did. */
const enclosed = (node: SyntaxNode, read: Read): string =>
  /^(VariableName|Number|(Member|Call|Parenthesized)Expression)$/.test(node.name) ? read(node) : `(${read(node)})`;

const swap: Rule = (node, read) => (SWAPS.get(read(node)) ?? []).map((text) => put(node, text));
const drop: Rule = (node) => [put(node, ';')];
const tooSmallInfinity: Rule = (node, read) => (INFINITIES.includes(read(node)) ? [put(node, '99')] : []);

const constant: Rule = (node, read) => {
  const [text, suffix] = [read(node).replaceAll('_', ''), read(node).endsWith('n') ? 'n' : ''];
  const value = Number(suffix ? text.slice(0, -1) : text);
  if (!Number.isSafeInteger(value)) return value > 0 && !suffix ? [put(node, String(value * 1000))] : [];
  const others = [value + 1, value - 1, ...(value >= 16 ? [Math.floor(value / 4)] : [])];
  return others.map((other) => put(node, other < 0 ? `(${other}${suffix})` : `${other}${suffix}`));
};

const binary: Rule = (node, read) => {
  const [left, operator, right] = partsOf(node);
  if (!left || !operator || !right) return [];
  const isLoopBound = node.parent?.name === 'ForSpec' && read(operator).startsWith('<');
  const isUnordered = [left, right].some((side) => side.name === 'String' || UNORDERED.includes(read(side)));
  return [
    ...swap(operator, read).filter((edit) => !isUnordered || !/^[<>]/.test(edit?.text ?? '')),
    ...(EITHER_OPERAND.includes(read(operator)) ? [put(node, read(left)), put(node, read(right))] : []),
    ...(isLoopBound ? ['- 1', '/ 2'].map((less) => put(right, `${enclosed(right, read)} ${less}`)) : []),
  ];
};

const call: Rule = (node, read) => {
  const [receiver, , method] = partsOf(node.getChild('MemberExpression'));
  const list = node.getChild('ArgList');
  if (!receiver || !method || !list) return [];
  const operands = partsOf(list).filter(({ type }) => type.is('Expression'));
  const isMath = read(receiver) === 'Math' && !list.getChild('Spread');
  return [
    ...swap(method, read),
    ...(isMath ? operands.map((operand) => put(node, enclosed(operand, read))) : []),
    DROPPED_METHODS.includes(read(method)) ? put(node, read(receiver)) : undefined,
    /^(sort|toSorted)$/.test(read(method)) ? put(list, '()') : undefined,
  ];
};

const RULES: Record<string, Rule> = {
  Number: constant,
  BooleanLiteral: swap,
  UpdateOp: swap,
  BinaryExpression: binary,
  CallExpression: call,
  VariableName: tooSmallInfinity,
  MemberExpression: tooSmallInfinity,
  ExpressionStatement: drop,
  BreakStatement: drop,
  ContinueStatement: drop,
  NewExpression: (node, read) => node.getChildren('VariableName').flatMap((name) => swap(name, read)),
  UnaryExpression: (node, read) =>
    partsOf(node).flatMap((part) => (['!', '-'].includes(read(part)) ? put(part, '') : [])),
  IfStatement: (node) =>
    node.getChildren('ParenthesizedExpression').flatMap((test) => [put(test, '(true)'), put(test, '(false)')]),
  ConditionalExpression: (node, read) =>
    partsOf(node).flatMap((part, at) => (at === 2 || at === 4 ? put(node, read(part)) : [])),
  ForOfSpec: (node, read) => {
    const items = partsOf(node).at(-2);
    return ['1', '0, -1', '0, 2'].map((range) => items && put(items, `[...${read(items)}].slice(${range})`));
  },
};

/** In the order of the text. `isWhole` is false if the parser could not follow all of it. */
export async function editsOf(
  text: string,
  key: string,
  signal?: AbortSignal,
): Promise<{ edits: Edit[]; isWhole: boolean }> {
  const read: Read = ({ from, to }) => text.slice(from, to);
  const edits = new Map<string, Edit>();
  let hasErrors = false;
  const isFinished = await walkSyntax(
    await scriptParserFor(key),
    text,
    ({ node }, around) => {
      hasErrors ||= node.type.isError;
      if (around.some((name) => INERT.includes(name))) return;
      for (const edit of RULES[node.name]?.(node, read) ?? [])
        if (edit && edit.text !== text.slice(edit.from, edit.to)) edits.set(JSON.stringify(edit), edit);
    },
    signal,
  );
  return {
    edits: [...edits.values()].sort((left, right) => left.from - right.from),
    isWhole: isFinished && !hasErrors,
  };
}
