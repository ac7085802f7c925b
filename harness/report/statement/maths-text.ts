// A formula on one line of a terminal.
import { type MathNode, textOf } from './maths.ts';

const PLAIN = '0123456789+−';
const SCRIPTS = { '^': '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻', _: '₀₁₂₃₄₅₆₇₈₉₊₋' };
const SPACED = /^([=<>+−±×⋅÷∘∧∨∩∪∖⊕∣:]|[←-⇿∈-∍∼-⊋⟵-⟿⩽⩾]|mod)\p{M}?$/u;
const ACCENTS: Record<string, string> = { '‾': '\u0304', '^': '\u0302', ˆ: '\u0302', '~': '\u0303', '→': '\u20d7' };

const grouped = (text: string): string => (/^([\d.]+|\p{L}+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`);

function script(sign: keyof typeof SCRIPTS, text = ''): string {
  const tight = text.replaceAll(' ', '');
  const small = Array.from(tight, (each) => SCRIPTS[sign][PLAIN.indexOf(each)]);
  if (small.every(Boolean)) return small.join('');
  return /^[′″‴]+$/.test(tight) ? tight : sign + grouped(tight);
}

function written(node: MathNode): string {
  const { type, attributes = {}, children = [] } = node;
  if (node.text !== undefined) return textOf(node);
  const parts = children.map(written);
  const [first = '', second = '', third] = parts.map((part) => part.trim());
  switch (type) {
    case 'mo':
      if (attributes.separator) return `${first} `;
      return SPACED.test(first) && attributes.form !== 'prefix' ? ` ${first} ` : first;
    case 'mspace':
      return Number.parseFloat(String(attributes.width)) > 0 ? ' ' : '';
    case 'msup':
      return first + script('^', second);
    case 'mover':
      return first + (ACCENTS[second] ?? script('^', second));
    case 'msub':
    case 'munder':
      return first + script('_', second);
    case 'msubsup':
    case 'munderover':
      return `${first}${script('_', second)}${script('^', third)} `;
    case 'mfrac':
      return attributes.linethickness === '0px' ? `${first} choose ${second}` : `${grouped(first)}/${grouped(second)}`;
    case 'msqrt':
      return `√${grouped(parts.join('').trim())}`;
    case 'mroot':
      return `${grouped(first)}^(1/${grouped(second)})`;
    case 'menclose':
      return attributes.notation === 'top' ? `overline(${parts.join('')})` : parts.join('');
    case 'mtable':
      return parts.map((row) => row.trim()).join('; ');
    case 'mtr':
      return parts.join(' ');
    case 'mphantom':
      return '';
    default:
      return parts.join('');
  }
}

export const mathText = (node: MathNode): string => written(node).replace(/\s+/g, ' ').trim();
