import { html, type Markup } from '../markup.ts';
import { BATCH_SIZE } from '../page-data.ts';
import type { Submission } from '../submission.ts';
import { submissionBody, submissionHeader } from '../submission-view.ts';
import { closest, fill, find, unpack } from './dom.ts';

/** What the dialog shows at one step, and the name that a screen reader says for it. */
export interface View {
  name: string;
  content: Markup;
}

/** A walk through some results, in the order that the user sees them. */
export interface Visit {
  indexes: number[];
  place: number;
  /** The case to unfold, which stays the same from one result to the next. */
  caseName?: string;
  /** For a walk through something other than results. */
  load?: (index: number) => Promise<View>;
  onClose?: (place: number) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export async function loadSubmission(index: number): Promise<Submission | undefined> {
  const batch = document.querySelectorAll('[data-packed="batch"]')[Math.floor(index / BATCH_SIZE)];
  return batch && (await unpack<Submission[]>(batch))[index % BATCH_SIZE];
}

async function resultView(index: number): Promise<View | undefined> {
  const submission = await loadSubmission(index);
  return (
    submission && { name: submission.name, content: html`${submissionHeader(submission)}${submissionBody(submission)}` }
  );
}

/** The dialog that shows one result, or one similar pair, in full. */
export class Details {
  readonly #dialog: HTMLDialogElement = find(document, 'dialog');
  readonly #article: HTMLElement = find(this.#dialog, 'article');
  #visit: Visit = { indexes: [], place: 0 };

  constructor() {
    this.#dialog.addEventListener('close', () => this.#visit.onClose?.(this.#visit.place));
    this.#dialog.addEventListener('click', (event) => {
      // A click on the backdrop has the dialog itself as its target.
      if (event.target === this.#dialog || closest(event, '[data-close]')) this.#dialog.close();
      else this.#step(Number(closest(event, '[data-step]')?.dataset.step));
    });
    this.#dialog.addEventListener('keydown', ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
      if (!(altKey || ctrlKey || metaKey || shiftKey)) this.#step(STEPS[key]);
    });
  }

  async open(visit: Visit): Promise<void> {
    this.#visit = visit;
    const view = await (visit.load ?? resultView)(visit.indexes[visit.place] ?? -1);
    if (!view || this.#visit !== visit) return;
    const takesFocus = !this.#dialog.open || this.#article.contains(document.activeElement);
    fill(this.#article, view.content);
    fill(
      find(this.#dialog, '[role="status"]'),
      html`<span class="spoken">${view.name}, </span>${visit.place + 1} of ${visit.indexes.length}`,
    );
    for (const button of this.#dialog.querySelectorAll<HTMLElement>('[data-step]')) {
      button.ariaDisabled = String(visit.indexes[visit.place + Number(button.dataset.step)] === undefined);
    }
    if (!this.#dialog.open) this.#dialog.showModal();
    // The arrow keys scroll whatever has the focus.
    if (takesFocus) find(this.#article, '.findings, .pane').focus({ preventScroll: true });
    this.#article.scrollTop = 0;
    this.#showFaultyLine();
    this.#unfold(visit.caseName);
  }

  #step(by: number | undefined): void {
    const place = this.#visit.place + (by ?? Number.NaN);
    if (place in this.#visit.indexes) this.open({ ...this.#visit, place });
  }

  /** Moves the source only where it has a pane of its own. */
  #showFaultyLine(): void {
    const line = this.#article.querySelector('.faulty');
    const pane = line?.closest('.sources');
    if (line && pane)
      pane.scrollTop =
        line.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom + pane.clientHeight / 3;
  }

  #unfold(caseName: string | undefined): void {
    const chosen = caseName && this.#article.querySelector(`[data-case="${CSS.escape(caseName)}"]`);
    if (!chosen) return;
    for (const each of this.#article.querySelectorAll('details')) each.open = each === chosen;
    chosen.classList.add('chosen');
    chosen.scrollIntoView({ block: 'nearest' });
  }
}
