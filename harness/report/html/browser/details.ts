import { visible } from '../../plain-text.ts';
import { html, type Markup } from '../markup.ts';
import { follow, go, setting } from './address.ts';
import { all, closest, fill, find } from './dom.ts';
import { keepScroll, keepUnfolded } from './place.ts';

/** A student, a solution or a similar pair. */
export interface Item {
  /** Names it in the page's address. */
  key: string;
  /** The one of a student's problems that it opens at. */
  problem?: string;
  /** `name` is what a screen reader says for it. */
  load(): Promise<{ name: string; content: Markup }>;
}

/** Some items, in the order that the user sees them. Previous and Next stay within one. */
export interface Walk {
  /** Names it in the page's address. The main list needs none. */
  name?: string;
  items: Item[];
  onClose(place: number): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const addressOf = ({ key, problem = '' }: Item): Record<string, string> => ({ open: key, at: visible(problem) });

/** A student can be in a list once for each problem. */
function placeIn({ items }: Walk): number {
  const exact = items.findIndex(
    ({ key, problem = '' }) => key === setting('open') && visible(problem) === setting('at'),
  );
  return exact >= 0 ? exact : items.findIndex(({ key }) => key === setting('open'));
}

/** The dialog that shows in full the item that the address names. */
export class Details {
  readonly #dialog: HTMLDialogElement = find(document, 'dialog');
  readonly #article: HTMLElement = find(this.#dialog, 'article');
  /** Where the user is going, and what has been drawn. They differ while an item is unpacked. */
  #walk: Walk | undefined;
  #shown: { walk: Walk; place: number } | undefined;
  /** Settles once the item that the address names is drawn. */
  drawn: Promise<void> = Promise.resolve();

  constructor() {
    this.#dialog.addEventListener('close', () => {
      if (this.#shown && !this.#dialog.open) go({ open: '', at: '', case: '', from: '' });
    });
    this.#dialog.addEventListener('click', (event) => {
      const { step, jump } = closest(event, '[data-step], [data-jump]')?.dataset ?? {};
      // A click on the backdrop has the dialog itself as its target.
      if (event.target === this.#dialog || closest(event, '[data-close]')) this.#dialog.close();
      else if (jump) this.#goTo(this.#answerTo(jump));
      else this.#step(Number(step));
    });
    this.#dialog.addEventListener('keydown', ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
      if (!(altKey || ctrlKey || metaKey || shiftKey)) this.#step(STEPS[key]);
    });
    keepUnfolded('open cases', () => all(this.#article, 'details'));
    keepScroll('details', () => [this.#article, ...all(this.#article, '.findings, .sources, .pane')]);
  }

  /** The address alone says which of the walks the user is on, so a reload finds the same one. */
  start(walks: () => Walk[]): void {
    follow(['open', 'at', 'case', 'from'], () => {
      const holding = setting('open') ? walks().filter((walk) => placeIn(walk) >= 0) : [];
      this.#walk = holding.find(({ name = '' }) => name === setting('from')) ?? holding[0];
      if (this.#walk) this.drawn = this.#show(this.#walk, placeIn(this.#walk));
      else this.#hide();
    });
  }

  /** The case is unfolded, and stays the same from one result to the next. */
  open({ name = '', items }: Walk, place: number, caseName = ''): void {
    go({ ...addressOf(items[place] as Item), case: visible(caseName), from: name });
  }

  #hide(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    this.#dialog.close();
    shown?.walk.onClose(shown.place);
  }

  async #show(walk: Walk, place: number): Promise<void> {
    const view = await walk.items[place]?.load();
    if (!view || walk !== this.#walk || placeIn(walk) !== place) return;
    this.#shown = { walk, place };
    const takesFocus = !this.#dialog.open || this.#article.contains(document.activeElement);
    fill(this.#article, view.content);
    fill(
      find(this.#dialog, '[role="status"]'),
      html`<span class="spoken">${view.name}, </span>${place + 1} of ${walk.items.length}${walk.name && html`<span class="walk"> · ${walk.name}</span>`}`,
    );
    for (const button of all(this.#dialog, '[data-step]')) {
      button.ariaDisabled = String(!walk.items[place + Number(button.dataset.step)]);
    }
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#article.scrollTop = 0;
    const answer = this.#answerTo(setting('at'));
    answer?.scrollIntoView();
    // The arrow keys scroll whatever has the focus.
    if (takesFocus) find(answer ?? this.#article, '.account, .findings, .pane').focus({ preventScroll: true });
    for (const pane of all(this.#article, '.sources')) showFaultyLine(pane);
    unfold(answer ?? this.#article, setting('case'));
  }

  #step(by: number | undefined): void {
    const next = by && this.#walk?.items[placeIn(this.#walk) + by];
    if (next) go(addressOf(next), 'replace');
  }

  #answerTo(problem: string): HTMLElement | undefined {
    return all(this.#article, '.answer').find(({ dataset }) => dataset.problem === problem);
  }

  #goTo(answer: HTMLElement | undefined): void {
    answer?.scrollIntoView();
    answer?.querySelector<HTMLElement>('.findings')?.focus({ preventScroll: true });
  }
}

/** Moves the source only where it has a pane of its own. */
function showFaultyLine(pane: HTMLElement): void {
  const line = pane.querySelector('.faulty');
  if (line)
    pane.scrollTop = line.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom + pane.clientHeight / 3;
}

function unfold(within: HTMLElement, caseName: string): void {
  const chosen = caseName && within.querySelector(`[data-case="${CSS.escape(caseName)}"]`);
  if (!chosen) return;
  for (const each of within.querySelectorAll('details')) {
    if (each.contains(chosen) || each.dataset.case) each.open = each.contains(chosen);
  }
  chosen.classList.add('chosen');
  chosen.scrollIntoView({ block: 'nearest' });
}
