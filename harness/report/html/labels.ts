import { type Verdict, verdictName } from '../../model/verdict.ts';
import { html, type Markup } from './markup.ts';

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function badge(verdict: Verdict): Markup {
  return html`<abbr class="badge ${verdict}" title="${verdictName(verdict)}">${verdict}</abbr>`;
}

export function lateTag(isLate: boolean | undefined): Markup | undefined {
  return isLate ? html`<span class="tag">late</span>` : undefined;
}

/** A bar whose length is a share of its box. It is SVG because the page's policy forbids style attributes. */
export function bar(share: number): Markup {
  const width = (100 * share).toFixed(1);
  return html`<svg class="bar" aria-hidden="true"><rect width="${width}%" height="100%"/></svg>`;
}

/** A person's text of several lines. */
export function lineByLine(text: string): Markup[] {
  return text
    .trim()
    .replaceAll('\t', ' ')
    .split(/\r?\n/)
    .map((line, index) => html`${index > 0 && html`<br>`}${line}`);
}
