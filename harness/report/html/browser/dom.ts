import type { Markup } from '../markup.ts';

/** An element that the page is known to have. */
export function find<Found extends HTMLElement = HTMLElement>(parent: ParentNode, selector: string): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function all<Found extends HTMLElement = HTMLElement>(parent: ParentNode, selector: string): Found[] {
  return [...parent.querySelectorAll<Found>(selector)];
}

/** Focuses a link, which may be in a folded list. */
export function reveal(link: HTMLElement | undefined): void {
  link?.closest('details')?.setAttribute('open', '');
  link?.focus();
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

export function fill(element: Element, markup: Markup): void {
  element.innerHTML = markup.source;
}

export async function unpack<Value>(element: Element): Promise<Value> {
  const bytes = Uint8Array.from(atob(element.textContent ?? ''), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
