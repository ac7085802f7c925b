import { visible } from '../../plain-text.ts';
import { html, type Markup } from '../markup.ts';
import { follow, go, setting } from './address.ts';
import { closest, fill, find } from './dom.ts';

/** A result or a similar pair. */
export interface Item {
  /** Names it in the page's address. */
  key: string;
  /** `name` is what a screen reader says for it. */
  load(): Promise<{ name: string; content: Markup }>;
}

/** Some items, in the order that the user sees them. */
export interface Walk {
  items: Item[];
  onClose(place: number): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const placeIn = ({ items }: Walk): number => items.findIndex(({ key }) => key === setting('open'));

/** The dialog that shows in full the item that the address names. */
export class Details {
  readonly #dialog: HTMLDialogElement = find(document, 'dialog');
  readonly #article: HTMLElement = find(this.#dialog, 'article');
  /** Where the user is going, and what has been drawn. They differ while an item is unpacked. */
  #walk: Walk | undefined;
  #shown: { walk: Walk; place: number } | undefined;

  constructor() {
    this.#dialog.addEventListener('close', () => {
      if (this.#shown && !this.#dialog.open) go({ open: '', case: '' });
    });
    this.#dialog.addEventListener('click', (event) => {
      // A click on the backdrop has the dialog itself as its target.
      if (event.target === this.#dialog || closest(event, '[data-close]')) this.#dialog.close();
      else this.#step(Number(closest(event, '[data-step]')?.dataset.step));
    });
    this.#dialog.addEventListener('keydown', ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
      if (!(altKey || ctrlKey || metaKey || shiftKey)) this.#step(STEPS[key]);
    });
  }

  /** `usualWalks` place an item that was reached by its address alone, as after a reload. */
  start(usualWalks: () => Walk[]): void {
    follow(['open', 'case'], () => {
      const walks = setting('open') ? [this.#walk, ...usualWalks()] : [];
      this.#walk = walks.find((walk) => walk && placeIn(walk) >= 0);
      if (this.#walk) this.#show(this.#walk, placeIn(this.#walk));
      else this.#hide();
    });
  }

  /** The case is unfolded, and stays the same from one result to the next. */
  open(walk: Walk, place: number, caseName = ''): void {
    this.#walk = walk;
    go({ open: walk.items[place]?.key ?? '', case: visible(caseName) });
  }

  #hide(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    this.#dialog.close();
    shown?.walk.onClose(shown.place);
  }

  async #show(walk: Walk, place: number): Promise<void> {
    const view = await walk.items[place]?.load();
    if (!view || placeIn(walk) !== place) return;
    this.#shown = { walk, place };
    const takesFocus = !this.#dialog.open || this.#article.contains(document.activeElement);
    fill(this.#article, view.content);
    fill(
      find(this.#dialog, '[role="status"]'),
      html`<span class="spoken">${view.name}, </span>${place + 1} of ${walk.items.length}`,
    );
    for (const button of this.#dialog.querySelectorAll<HTMLElement>('[data-step]')) {
      button.ariaDisabled = String(!walk.items[place + Number(button.dataset.step)]);
    }
    if (!this.#dialog.open) this.#dialog.showModal();
    // The arrow keys scroll whatever has the focus.
    if (takesFocus) find(this.#article, '.findings, .pane').focus({ preventScroll: true });
    this.#article.scrollTop = 0;
    this.#showFaultyLine();
    this.#unfold(setting('case'));
  }

  #step(by: number | undefined): void {
    const next = by && this.#walk?.items[placeIn(this.#walk) + by];
    if (next) go({ open: next.key }, 'replace');
  }

  /** Moves the source only where it has a pane of its own. */
  #showFaultyLine(): void {
    const line = this.#article.querySelector('.faulty');
    const pane = line?.closest('.sources');
    if (line && pane)
      pane.scrollTop =
        line.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom + pane.clientHeight / 3;
  }

  #unfold(caseName: string): void {
    const chosen = caseName && this.#article.querySelector(`[data-case="${CSS.escape(caseName)}"]`);
    if (!chosen) return;
    for (const each of this.#article.querySelectorAll('details')) {
      if (each.contains(chosen) || each.dataset.case) each.open = each.contains(chosen);
    }
    chosen.classList.add('chosen');
    chosen.scrollIntoView({ block: 'nearest' });
  }
}
