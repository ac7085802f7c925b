import temml from 'temml';
import { clip } from '../../model/text.ts';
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

const isColoured = ({ style = {}, attributes = {}, children = [] }: MathNode): boolean =>
  Boolean(style.color ?? attributes.mathcolor ?? attributes.mathbackground) || children.some(isColoured);

/** How a formula is not shown as it was written. */
export function lossesIn(tex: string, parsed: MathNode | undefined): string[] {
  const shown = clip(tex.trim().replace(/\s+/g, ' '), 80);
  if (!parsed) return [`This formula is shown as it was typed: ${shown}`];
  return [
    ...(isColoured(parsed) ? [`This formula is shown without its colours: ${shown}`] : []),
    ...(tex.replace(/\\./gs, '').includes('%')
      ? [`What follows % on a line of this formula is left out, as a comment: ${shown}`]
      : []),
  ];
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
