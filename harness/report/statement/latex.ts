import type { Environment, Macro, Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { Definitions } from './latex-definitions.ts';
import { argument, isMacro, parseLatex, splitAt } from './latex-syntax.ts';
import {
  ACCENTS,
  HEADINGS,
  LIGATURES,
  LISTS,
  SECTIONS,
  SWITCHES,
  TEXTS,
  TRANSPARENT,
  WRAPPERS,
} from './latex-words.ts';
import { hasTag, inParagraphs, isBlank, isBlock, type Prose, type Statement, within } from './prose.ts';

const accented = (word: string, accent: string): string => word.replace(/^./u, `$&${accent}`).normalize();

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
    const raw = (place?: number): string => printRaw(argument(macro, place)).trim();
    const [wrapper, text, accent] = [WRAPPERS.get(name), TEXTS.get(name), ACCENTS.get(name)];
    if (this.definitions.take(macro, waiting)) return [];
    if (wrapper) return this.#styled(wrapper, argument(macro));
    if (text !== undefined) return [text];
    if (accent) return [accented(this.read(argument(macro)).join(''), accent) || name];
    if (TRANSPARENT.includes(name)) return this.read(argument(macro));
    if (name === '\\' || name === 'newline') return [{ tag: 'br' }];
    if (HEADINGS.has(name)) return HEADINGS.get(name) ? [within('h2', HEADINGS.get(name) as string)] : [];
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
        return [within('code', node.content)];
      case 'verbatim':
        return [{ tag: 'pre', text: node.content.replace(/^\n|\s+$/g, '') }];
      case 'environment':
        return this.#environment(node);
      default:
        return [];
    }
  }

  #environment({ env, content }: Environment): Prose[] {
    const list = LISTS.get(env);
    if (list)
      return [within(list, ...content.flatMap((node) => (isMacro(node, 'item') ? this.#item(node as Macro) : [])))];
    if (env === 'example' && content.some((node) => isMacro(node, 'exmp', 'exmpfile'))) return [];
    if (env.startsWith('tabular')) return [this.#table(content)];
    if (env === 'tikzpicture') {
      this.unknown.add('a TikZ drawing');
      return [within('p', within('em', '[A drawing that only LaTeX can make]'))];
    }
    const blocks = inParagraphs(this.read(content));
    if (env === 'quote' || env === 'quotation') return [within('blockquote', ...blocks)];
    return SECTIONS.includes(env) ? [within('h2', env), ...blocks] : blocks;
  }

  #item(item: Macro): Prose {
    const label = this.#styled('strong', argument(item, 1));
    return within('li', ...inParagraphs([...label, ' ', ...this.read(argument(item))]));
  }

  #table(content: Node[]): Prose {
    const rows = splitAt(content, (node) => isMacro(node, '\\')).map((row) =>
      splitAt(row, (node) => node.type === 'string' && node.content === '&').map((cell) => {
        const wide = cell.find((node) => isMacro(node, 'multicolumn'));
        const columns = wide && Number(printRaw(argument(wide as Macro, 0)));
        return { tag: 'td' as const, columns, children: this.read(cell).filter((each) => !hasTag(each, 'p')) };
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
