import type { SyntaxNodeRef } from '@lezer/common';
import { walkSyntax } from '../compile/syntax.ts';
import type { Grammar } from './grammars.ts';

/** What is left of a text once its names, strings, comments and layout are gone. */
export interface Tokens {
  kinds: string[];
  /** The line on which each starts. */
  lines: number[];
  isWhole: boolean;
}

/** Where a part that does not count ends, if one starts at this node. */
function endOfSkipped(node: SyntaxNodeRef, parent: string | undefined, { skipped }: Grammar): number | undefined {
  const { name } = node;
  if (skipped.has(name)) return node.to;
  // TypeScript's `x!` and `x as T`, and a Python docstring.
  if (name === 'LogicOp' && parent === 'PostfixExpression') return node.to;
  if ((name === 'as' || name === 'satisfies') && parent === 'BinaryExpression') return node.node.parent?.to;
  return name === 'String' && parent === 'ExpressionStatement' ? node.to : undefined;
}

/** Of the same length. In a string, the letter n is harmless even after a backslash. */
function withPlainNames(text: string, { misreadNames }: Grammar): string {
  return misreadNames ? text.replace(misreadNames, ({ length }) => 'n'.repeat(length)) : text;
}

export async function tokensOf(text: string, grammar: Grammar, signal?: AbortSignal): Promise<Tokens> {
  const [kinds, lines]: [string[], number[]] = [[], []];
  let [skippedUpTo, line, lineEnd] = [0, 0, -1];
  const visit = (node: SyntaxNodeRef, around: string[]): void => {
    const { name, from, to } = node;
    if (from < skippedUpTo || grammar.silent.has(name)) return;
    skippedUpTo = endOfSkipped(node, around.at(-1), grammar) ?? 0;
    if (skippedUpTo > 0) return;
    for (; lineEnd < from; line++) lineEnd = (text.indexOf('\n', lineEnd + 1) + 1 || text.length + 1) - 1;
    lines.push(line);
    const blank = grammar.names.has(name) ? 'name' : grammar.strings.has(name) && 'string';
    if (blank) skippedUpTo = to;
    kinds.push(blank || (name.endsWith('Op') ? text.slice(from, to) : name));
  };
  const isWhole = await walkSyntax(await grammar.load(), withPlainNames(text, grammar), visit, signal);
  return { kinds, lines, isWhole };
}
