import type { Macro, Node } from '@unified-latex/unified-latex-types';
import { getParser } from '@unified-latex/unified-latex-util-parse';
import { SIGNATURES } from './latex-words.ts';

const parser = getParser(SIGNATURES);

export const isMacro = (node: Node | undefined, ...names: string[]): boolean =>
  node?.type === 'macro' && names.includes(node.content);

export const argument = ({ args }: Macro, place = -1): Node[] => args?.at(place)?.content ?? [];

export function splitAt(nodes: Node[], isBorder: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) isBorder(node) ? parts.push([]) : parts.at(-1)?.push(node);
  return parts;
}

/** Without comments, and what `\iffalse` switches off. Those are the author's own. */
function published(nodes: Node[]): Node[] {
  const conditions: ('off' | 'on' | 'other')[] = [];
  return nodes.flatMap((node): Node[] => {
    const wasOff = conditions.includes('off');
    if (node.type === 'macro' && /^if(?!f$|thenelse$)/.test(node.content))
      conditions.push(node.content === 'iffalse' ? 'off' : 'other');
    else if (isMacro(node, 'else') && conditions.at(-1) === 'off') conditions.splice(-1, 1, 'on');
    else if (isMacro(node, 'fi') && conditions.pop() === 'on') return [];
    if (wasOff || conditions.includes('off') || (node.type === 'verbatim' && node.env === 'comment')) return [];
    if (node.type === 'comment') return node.leadingWhitespace || !node.sameline ? [{ type: 'whitespace' }] : [];
    for (const holder of [node, ...('args' in node ? (node.args ?? []) : [])])
      if ('content' in holder && Array.isArray(holder.content)) holder.content = published(holder.content);
    return [node];
  });
}

export const parseLatex = (text: string): Node[] => published(parser.parse(text).content);
