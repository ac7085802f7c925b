import type { Environment, Macro, Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { Definitions } from './latex-definitions.ts';
import { argument, isMacro, parseLatex, splitAt, withPercentSigns } from './latex-syntax.ts';
import {
  ACCENTS,
  HEADINGS,
  LAYOUTS,
  LIGATURES,
  LISTINGS,
  LISTS,
  SECTIONS,
  SWITCHES,
  TEXTS,
  TRANSPARENT,
  WRAPPERS,
} from './latex-words.ts';
import { inParagraphs, isBlank, isBlock, type Prose, type Statement, within } from './prose.ts';

const accented = (word: string, accent: string): string => word.replace(/^./u, `$&${accent}`).normalize();

const listing = (text: string): Prose => ({ tag: 'pre', text: withPercentSigns(text).replace(/^\n|\s+$/g, '') });

const withoutParagraph = (prose: Prose): Prose[] =>
  typeof prose === 'object' && prose.tag === 'p' ? [...prose.children, ' '] : [prose];

class Reader {
  readonly unknown = new Set<string>();
  readonly definitions = new Definitions();
  #isCode = false;

  read(given: Node[]): Prose[] {
    const prose: Prose[] = [];
    const waiting = given.toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const style = node.type === 'macro' && SWITCHES.get(node.content);
      if (style) prose.push(...this.#styled(style, waiting.splice(0).reverse()));
      else if (node.type === 'string') prose.push(this.#typeset(node.content, waiting));
      else prose.push(...(node.type === 'macro' ? this.#macro(node, waiting) : this.#other(node)));
    }
    return prose;
  }

  /** The parser gives each sign by itself, and some runs of them are one character. */
  #typeset(first: string, waiting: Node[]): string {
    let text = first;
    while (waiting.at(-1)?.type === 'string') text += printRaw(waiting.pop() as Node);
    const spaced = text.replaceAll('~', '\u00a0');
    return this.#isCode ? spaced : spaced.replace(/---?|``?|''?|<<|>>/g, (signs) => LIGATURES[signs] as string);
  }

  #styled(tag: Parameters<typeof within>[0], nodes: Node[]): Prose[] {
    const wasCode = this.#isCode;
    this.#isCode ||= tag === 'code';
    const children = this.read(nodes);
    this.#isCode = wasCode;
    return children.every(isBlank) || children.some(isBlock) ? children : [{ tag, children }];
  }

  #macro(macro: Macro, waiting: Node[]): Prose[] {
    const name = macro.content;
    const raw = (place?: number): string => withPercentSigns(printRaw(argument(macro, place)).trim());
    const [wrapper, text, accent] = [WRAPPERS.get(name), TEXTS.get(name), ACCENTS.get(name)];
    if (this.definitions.take(macro, waiting)) return [];
    if (name === 'color' || name === 'textcolor') this.unknown.add('colours');
    if (name === 'lstinline') return [within('code', raw())];
    if (wrapper) return this.#styled(wrapper, argument(macro));
    if (text !== undefined) return [text];
    if (accent) {
      const [letter = '', ...rest] = this.read(argument(macro));
      if (typeof letter === 'string') return [accented(letter, accent) || name, ...rest];
    }
    if (TRANSPARENT.includes(name)) return this.read(argument(macro));
    if (name === '\\' || name === 'newline') return [{ tag: 'br' }];
    if (HEADINGS.has(name)) return HEADINGS.get(name) ? [within('h2', HEADINGS.get(name) as string)] : [];
    // The samples are shown after the statement.
    if (name === 'exmp' || name === 'exmpfile') return [];
    if (name === 'par') return [within('p')];
    if (name === 'footnote') return [within('small', ' (', ...this.read(argument(macro)), ')')];
    if (name === 'ensuremath') return [{ tag: 'math', tex: raw(), isDisplayed: false }];
    if (name === 'url') return [{ tag: 'a', href: raw(), children: [raw()] }];
    if (name === 'href') return [{ tag: 'a', href: raw(0), children: this.read(argument(macro)) }];
    if (name === 'includegraphics') return [{ tag: 'img', source: raw(), description: '' }];
    if (name === 'illustration') {
      const picture: Prose = { tag: 'img', source: raw(1), description: '' };
      return [within('p', picture, { tag: 'br' }, within('small', ...this.read(argument(macro))))];
    }
    this.unknown.add(`\\${name}`);
    return [within('code', printRaw(macro))];
  }

  #other(node: Node): Prose[] {
    switch (node.type) {
      case 'whitespace':
        return [' '];
      case 'parbreak':
        return [within('p')];
      case 'group':
        return this.read(node.content);
      case 'inlinemath':
      case 'displaymath':
        return [{ tag: 'math', tex: printRaw(node.content), isDisplayed: node.type === 'displaymath' }];
      case 'mathenv': {
        // Equations are not numbered.
        const name = printRaw(node.env).replace(/^(equation|align|gather|multline)$/, '$1*');
        return [{ tag: 'math', tex: `\\begin{${name}}${printRaw(node.content)}\\end{${name}}`, isDisplayed: true }];
      }
      case 'verb':
        return [within('code', withPercentSigns(node.content))];
      case 'verbatim':
        return [listing(node.content)];
      case 'environment':
        return this.#environment(node);
      default:
        return [];
    }
  }

  #environment({ env, content, args = [] }: Environment): Prose[] {
    const list = LISTS.get(env);
    const isItem = (node: Node): boolean => isMacro(node, 'item');
    // They may say how the items are numbered, which the text may refer to.
    if (env === 'enumerate' && printRaw(args)) this.unknown.add(`the options ${printRaw(args)} of a list`);
    if (list) {
      const lead = inParagraphs(this.read(content.filter((node) => !isItem(node))));
      return [...lead, within(list, ...content.filter(isItem).map((node) => this.#item(node as Macro)))];
    }
    if (LISTINGS.includes(env)) return [listing(printRaw(content))];
    if (env.startsWith('tabular')) return [this.#table(content)];
    if (env === 'tikzpicture') {
      this.unknown.add('a TikZ drawing');
      return [within('p', within('em', '[A drawing that only LaTeX can make]'))];
    }
    const blocks = inParagraphs(this.read(content));
    if (env === 'quote' || env === 'quotation') return [within('blockquote', ...blocks)];
    if (SECTIONS.includes(env)) return [within('h2', env), ...blocks];
    if (!LAYOUTS.includes(env) || (env === 'example' && printRaw(args)))
      this.unknown.add(`\\begin{${env}}${printRaw(args)}`);
    return blocks;
  }

  #item(item: Macro): Prose {
    const label = this.#styled('strong', argument(item, 1));
    // The parser takes `<…>` at the start of an item for an argument, which only slides have.
    const angled = (place: number): Prose[] =>
      item.args?.[place]?.openMark ? ['<', ...this.read(argument(item, place)), '>'] : [];
    return within('li', ...inParagraphs([...angled(0), ...label, ' ', ...angled(2), ...this.read(argument(item))]));
  }

  #table(content: Node[]): Prose {
    const rows = splitAt(content, (node) => isMacro(node, '\\')).map((row) =>
      splitAt(row, (node) => node.type === 'string' && node.content === '&').map((cell) => {
        const wide = cell.find((node) => isMacro(node, 'multicolumn'));
        const columns = wide && Number(printRaw(argument(wide as Macro, 0)));
        return { tag: 'td' as const, columns, children: this.read(cell).flatMap(withoutParagraph) };
      }),
    );
    const filled = rows.filter((cells) => !cells.every(({ children }) => children.every(isBlank)));
    return within('table', ...filled.map((cells) => within('tr', ...cells)));
  }
}

export function readLatex(text: string): Statement {
  const reader = new Reader();
  const prose = inParagraphs(reader.read(parseLatex(text)));
  const notes = reader.unknown.size > 0 ? [`This LaTeX is not typeset: ${[...reader.unknown].join(', ')}`] : [];
  return { prose, preamble: reader.definitions.preamble, notes };
}
