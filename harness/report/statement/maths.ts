import temml from 'temml';
import { quietly } from '../../system/quietly.ts';
import { type Content, html } from '../html/markup.ts';

/** A MathML element, a text, or a list of them, as Temml builds it. */
export interface MathNode {
  type?: string;
  text?: string;
  attributes?: Record<string, unknown>;
  classes?: string[];
  style?: Record<string, string>;
  children?: MathNode[];
}

/** Operators that only a screen reader would voice. */
const UNSEEN = /[\u2061-\u2064\u200b]/g;

export const textOf = ({ text, children = [] }: MathNode): string =>
  text?.replace(UNSEEN, '') ?? children.map(textOf).join('');

/** Nothing if it is not TeX that Temml knows. */
export function parseMaths(tex: string, isDisplayed: boolean, preamble = ''): MathNode | undefined {
  const parse = (source: string): MathNode | undefined =>
    quietly(() => temml.__renderToMathMLTree(source, { displayMode: isDisplayed, throwOnError: true, wrap: 'tex' }));
  return parse(preamble + tex) ?? parse(tex);
}

/** The page's policy allows no style attribute, so the stylesheet does that work. */
export function mathMarkup(node: MathNode): Content {
  const { type, text, attributes = {}, classes = [], style = {}, children = [] } = node;
  if (text !== undefined) return textOf(node);
  if (!type) return children.map(mathMarkup);
  const names = [...classes, ...(style.border ? ['boxed'] : [])].join(' ');
  const written = Object.entries({ ...attributes, ...(names && { class: names }) })
    .filter(([name]) => !['style', 'href'].includes(name))
    .map(([name, value]) => html` ${name}="${String(value)}"`);
  return html`<${type}${written}>${children.map(mathMarkup)}</${type}>`;
}
