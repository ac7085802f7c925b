import { visible } from '../plain-text.ts';

/** HTML that is safe to insert. Only this file makes any, so all other text gets escaped. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };
export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const SPECIAL = /[&<>"']|[^ -~]/gu;
/** Invisible, but part of how names are spelt in Persian, Japanese and other scripts. */
const SPELLING = /[\p{Zs}\p{Join_Control}\p{Variation_Selector}]/u;

function escapeProse(text: string): string {
  return text.replace(SPECIAL, (found) => ENTITIES[found] ?? (SPELLING.test(found) ? found : visible(found)));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return content === false || content === null || content === undefined ? '' : escapeProse(String(content));
}

/** Values are escaped for text and for quoted attributes. A line break and its indentation are dropped. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(template.map((part, index) => part.replace(/\n\s*/g, '') + sourceOf(values[index])).join(''));
}

/** Program text or data, with each invisible character spelt out, except those in `kept`. */
export function verbatim(text: string, kept = '\n'): Markup {
  const show = (found: string): string =>
    kept.includes(found) || visible(found) === found ? found : `<span class="escape">${visible(found)}</span>`;
  return new Markup(text.replace(SPECIAL, (found) => ENTITIES[found] ?? show(found)));
}

/** For the page's own script and styles, and never for text from elsewhere. */
export function trusted(source: string): Markup {
  return new Markup(source);
}
