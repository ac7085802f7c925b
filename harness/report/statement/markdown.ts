import { decodeHTMLStrict } from 'entities/decode';
import { Marked, type MarkedToken, type Token, type Tokens } from 'marked';
import { clip } from '../../model/text.ts';
import { MATHS } from './markdown-maths.ts';
import { type Table, tableAt } from './markdown-table.ts';
import { type ContainerTag, INLINE_TAGS, inParagraphs, type Prose, type Statement, within } from './prose.ts';
import { withoutComments, withoutFrontMatter } from './unpublished.ts';

const SYNONYMS: Record<string, string> = { b: 'strong', i: 'em', s: 'del', tt: 'code', kbd: 'code', var: 'em' };

const marked = new Marked({
  extensions: MATHS,
  tokenizer: {
    // A footnote would be taken for a link's definition, and vanish.
    def: (source) => (/^ *\[\^/.test(source) ? undefined : false),
    table(source) {
      return tableAt(this, source);
    },
  },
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
    if (['em', 'strong', 'del'].includes(token.type) && /[a-z\d)\]]$/i.test(tokens[at - 1]?.raw ?? ''))
      notes.push(`These signs style text, and are not shown; to keep one, put \\ before it: ${clip(token.raw, 80)}`);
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
  if ('title' in token && token.title && token.type !== 'def')
    notes.push(`The title of a link or picture is left out: ${clip(token.title, 80)}`);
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
        {
          tag: token.ordered ? 'ol' : 'ul',
          start: token.start === '' ? undefined : token.start,
          children: proseOf(token.items, notes),
        },
      ];
    case 'table':
      notes.push(...((token as Partial<Table>).notes ?? []));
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

/** A line such as `[1]: Knuth` defines a link, and shows nothing unless one uses it. */
function unusedDefinitions(tokens: Token[]): string[] {
  const [definitions, used] = [[] as Tokens.Def[], new Set<string>()];
  marked.walkTokens(tokens, (token) => {
    if (token.type === 'def') definitions.push(token as Tokens.Def);
    else if ('href' in token) used.add(token.href);
  });
  return definitions
    .filter(({ href }) => !used.has(href))
    .map(({ raw }) => `This is left out, as it defines a link that nothing uses: ${clip(raw.trim(), 80)}`);
}

export function readMarkdown(text: string): Statement {
  const body = withoutFrontMatter(text);
  const tokens = marked.lexer(withoutComments(body, marked));
  const notes = [
    ...(body === text ? [] : ['The lines between --- at the top are left out, as front matter']),
    ...unusedDefinitions(tokens),
  ];
  return { prose: inParagraphs(proseOf(tokens, notes)), notes };
}
