// Paper does not scroll or unfold, so it gets copies that are laid out for it. styles/paper.css swaps them in.
import { find } from './dom.ts';

export function whenPrinting(paper: HTMLElement, draw: (paper: HTMLElement) => void): void {
  addEventListener('beforeprint', () => draw(paper));
  addEventListener('afterprint', () => paper.replaceChildren());
}

/** An open result or pair prints in place of the report, under the report's title. */
export function startPrinting(): void {
  whenPrinting(find(document, '.paper.opened'), (paper) => {
    const parts = document.querySelectorAll('main > header, dialog[open] article > *');
    paper.replaceChildren(...Array.from(parts, (part) => part.cloneNode(true)));
  });
  // The style sheet unfolds these too, but only in recent browsers.
  addEventListener('beforeprint', () => {
    const folded = [...document.querySelectorAll('details')].filter(({ open }) => !open);
    const setOpen = (isOpen: boolean): void => {
      for (const each of folded) each.open = isOpen;
    };
    setOpen(true);
    addEventListener('afterprint', () => setOpen(false), { once: true });
  });
}
