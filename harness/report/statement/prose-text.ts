import type { ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { clip } from '../../model/text.ts';
import { visible, visibleLines } from '../plain-text.ts';
import { indent } from '../terminal.ts';
import { lossesIn, parseMaths } from './maths.ts';
import { mathText } from './maths-text.ts';
import { inParagraphs, isBlock, type Prose, type Statement } from './prose.ts';

const WIDTH = 120;

const childrenOf = (prose: Prose): Prose[] => (typeof prose === 'object' && 'children' in prose ? prose.children : []);

const wrapped = (line: string): string => wrapAnsi(line.trim().replace(/ +/g, ' '), WIDTH);

function columns(rows: string[][]): string {
  const widthOf = (place: number): number => Math.max(...rows.map((cells) => stringWidth(cells[place] ?? '')));
  const widths = Array.from({ length: Math.max(0, ...rows.map(({ length }) => length)) }, (_, at) => widthOf(at));
  const padded = (cell: string, at: number): string => cell + ' '.repeat((widths[at] ?? 0) - stringWidth(cell));
  return indent(rows.map((cells) => cells.map(padded).join('  ').trimEnd())).join('\n');
}

/** As styled lines for a terminal. What a formula loses is added to the statement's notes. */
export function proseLines(paint: ChalkInstance, { prose, preamble, notes }: Statement): string[] {
  const plain = (text: string): string => visible(text.replace(/[\p{Zs}\t\n]/gu, ' '));
  const inline = (parent: Prose): string => childrenOf(parent).map(one).join('');
  const blocks = (all: Prose[], gap = '\n\n'): string => inParagraphs(all).map(one).join(gap);
  const styles = { strong: paint.bold, th: paint.bold, em: paint.italic, u: paint.underline, code: paint.cyan };
  const one = (each: Prose): string => {
    if (typeof each === 'string') return plain(each);
    switch (each.tag) {
      case 'h1':
      case 'h2':
      case 'h3':
        return paint.bold.underline(inline(each));
      case 'p':
        return inline(each).trim().split('\n').map(wrapped).join('\n');
      case 'blockquote':
        return blocks(each.children).replace(/^/gm, '> ');
      case 'ul':
      case 'ol':
        return each.children
          .map((item, at) => {
            const bullet = each.tag === 'ul' ? '- ' : `${(each.start ?? 1) + at}. `;
            return bullet + blocks(childrenOf(item), '\n').replaceAll('\n', `\n${' '.repeat(bullet.length)}`);
          })
          .join('\n');
      case 'table':
        return columns(
          each.children.map((row) => childrenOf(row).map((cell) => one(cell).replace(/\s+/g, ' ').trim())),
        );
      case 'pre':
        return indent(visibleLines(each.text)).join('\n');
      case 'math': {
        const parsed = parseMaths(each.tex, each.isDisplayed, preamble);
        notes.push(...lossesIn(each.tex, parsed));
        const text = plain(parsed ? mathText(parsed) : each.tex);
        return each.isDisplayed ? `\n${text}\n` : text;
      }
      case 'a':
        return inline(each) === plain(each.href) ? inline(each) : `${inline(each)} (${plain(each.href)})`;
      case 'img':
        return paint.dim(`[picture: ${plain(each.description || clip(each.source, 80))}]`);
      case 'br':
        return '\n';
      case 'hr':
        return '---';
      case 'sup':
      case 'sub':
        return (each.tag === 'sup' ? '^' : '_') + inline(each);
      case 'del':
        return `~~${inline(each)}~~`;
      default:
        if (each.children.some(isBlock)) return blocks(each.children);
        return (styles[each.tag as keyof typeof styles] ?? String)(inline(each));
    }
  };
  // Pieces that were harmless apart may make a command for a CI runner together.
  return blocks(prose)
    .replaceAll('##[', '##\\[')
    .replace(/^( *):(?=:)/gm, '$1:\\')
    .split('\n');
}
