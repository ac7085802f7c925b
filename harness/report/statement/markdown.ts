import { decodeHTMLStrict } from 'entities/decode';
import { Marked, type MarkedToken, type Token, type TokenizerExtension, type Tokens } from 'marked';
import { clip } from '../../model/text.ts';
import { type ContainerTag, INLINE_TAGS, inParagraphs, type Prose, type Statement, within } from './prose.ts';
import { withoutComments, withoutFrontMatter } from './unpublished.ts';

const DISPLAYED = /^\$\$((?:\\.|[^\\$]){1,5000}?)\$\$|^\\\[(.{1,5000}?)\\\]/s;
/** As in Pandoc, dollars hug their maths and no digit follows, which leaves prices alone. Plain TeX may have spaces. */
const INLINE =
  /^\$(?!\s)((?:\\.|[^\\$`]){1,1000})(?<!\s)\$(?!\d)|^\$ (?=[^$]{0,1000}[\\^_])([^$`]{1,1000}) \$(?!\d)|^\\\((.{1,1000}?)\\\)/s;
const SYNONYMS: Record<string, string> = { b: 'strong', i: 'em', s: 'del', tt: 'code', kbd: 'code', var: 'em' };

function mathIn(source: string, pattern: RegExp): Tokens.Generic | undefined {
  const [raw, ...texts] = pattern.exec(source) ?? [];
  return raw ? { type: 'math', raw, tex: texts.join(''), isDisplayed: pattern === DISPLAYED } : undefined;
}

const MATHS: TokenizerExtension[] = [
  // A line of a formula may look like the start of a list or a heading.
  { name: 'math', level: 'block', tokenizer: (source) => mathIn(source, DISPLAYED) },
  {
    name: 'math',
    level: 'inline',
    start: (source) => /\$|\\[([]|<!--/.exec(source)?.index,
    tokenizer: (source) => mathIn(source, DISPLAYED) ?? mathIn(source, INLINE),
  },
];

// A footnote would be taken for a link's definition, and vanish.
const marked = new Marked({
  extensions: MATHS,
  tokenizer: { def: (source) => (/^ *\[\^/.test(source) ? undefined : false) },
});

/** The element that a tag with no attributes opens, if it only styles text. */
function styleOpenedBy({ type, raw }: Token): ContainerTag | undefined {
  const name = type === 'html' ? raw.slice(1, -1).toLowerCase() : '';
  return INLINE_TAGS.find((tag) => tag === (SYNONYMS[name] ?? name));
}

function proseOf(tokens: Token[], notes: string[]): Prose[] {
  const prose: Prose[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const style = styleOpenedBy(token);
    const end = style ? tokens.findIndex(({ raw }, index) => index > at && raw === token.raw.replace('<', '</')) : -1;
    if (style && end > at) prose.push(within(style, ...proseOf(tokens.slice(at + 1, end), notes)));
    else prose.push(...proseOfOne(token, notes));
    at = Math.max(at, end);
  }
  return prose;
}

function proseOfOne(given: Token, notes: string[]): Prose[] {
  if (given.type === 'math') return [{ tag: 'math', tex: given.tex, isDisplayed: given.isDisplayed }];
  const token = given as MarkedToken;
  const inner = 'tokens' in token && token.tokens ? proseOf(token.tokens, notes) : undefined;
  const around = (tag: ContainerTag): Prose[] => [{ tag, children: inner ?? [] }];
  const row = (tag: ContainerTag, cells: Tokens.TableCell[]): Prose =>
    within('tr', ...cells.map((cell) => within(tag, ...proseOf(cell.tokens, notes))));
  switch (token.type) {
    case 'heading':
      return around(token.depth === 1 ? 'h1' : token.depth === 2 ? 'h2' : 'h3');
    case 'paragraph':
      return around('p');
    case 'list_item':
      return around('li');
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return around(token.type);
    case 'list':
      return [
        { tag: token.ordered ? 'ol' : 'ul', start: token.start || undefined, children: proseOf(token.items, notes) },
      ];
    case 'table':
      return [within('table', row('th', token.header), ...token.rows.map((cells) => row('td', cells)))];
    case 'code':
      return [
        token.lang === 'math' ? { tag: 'math', tex: token.text, isDisplayed: true } : { tag: 'pre', text: token.text },
      ];
    case 'codespan':
      return [within('code', token.text)];
    case 'link':
      return [{ tag: 'a', href: token.href, children: inner ?? [] }];
    case 'image':
      return [{ tag: 'img', source: token.href, description: token.text }];
    case 'br':
    case 'hr':
      return [{ tag: token.type }];
    case 'space':
    case 'def':
      return [];
    case 'escape':
      return [token.text];
    case 'html':
      return htmlAsText(token, notes);
    default:
      return inner ?? [decodeHTMLStrict(token.raw)];
  }
}

function htmlAsText({ raw, block }: Tokens.HTML | Tokens.Tag, notes: string[]): Prose[] {
  const text = raw.trim();
  if (/^<br ?\/?>$/i.test(text)) return [{ tag: 'br' }];
  if (!text.startsWith('</')) notes.push(`HTML is shown as text: ${clip(text, 40)}`);
  return [block ? { tag: 'pre', text } : text];
}

export function readMarkdown(text: string): Statement {
  const notes: string[] = [];
  const tokens = marked.lexer(withoutComments(withoutFrontMatter(text), marked));
  return { prose: inParagraphs(proseOf(tokens, notes)), notes };
}
