import type { Macro, Node } from '@unified-latex/unified-latex-types';
import { getParser } from '@unified-latex/unified-latex-util-parse';
import { published } from './latex-published.ts';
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

/** In an address `%` starts no comment, which the parser does not know. */
const ADDRESS = /\\(url|href)\{[^{}\s]*\}/g;
/** Stands for a `%` in an address. */
const PERCENT = '\uE000';

export const parseLatex = (text: string): Node[] =>
  published(parser.parse(text.replace(ADDRESS, (address) => address.replace(/\\?%/g, PERCENT))).content);

export const withPercentSigns = (text: string): string => text.replaceAll(PERCENT, '%');
