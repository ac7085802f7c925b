import { closest } from './dom.ts';

const PAGE_ROWS = 15;

/** Makes a table one tab stop, within which the arrow keys move and Enter or Space clicks. */
export class Cursor {
  readonly #table: HTMLTableElement;
  readonly #needRow: (bodyRow: number) => void;
  #cell: HTMLTableCellElement | undefined;
  /** Kept apart from the cell, so that passing through a row with fewer cells does not lose it. */
  #column = 0;

  /** `needRow` is called before a move, since the row may not have been drawn yet. */
  constructor(table: HTMLTableElement, needRow: (bodyRow: number) => void) {
    this.#table = table;
    this.#needRow = needRow;
    table.addEventListener('keydown', (event) => this.#onKey(event));
    table.addEventListener('click', (event) => {
      const cell = closest(event, 'tbody td, tbody th, [data-sort]');
      if (cell instanceof HTMLTableCellElement) this.#place(cell).focus({ preventScroll: true });
    });
  }

  /** Keeps the table reachable by Tab after its rows have been replaced. */
  restore(): void {
    const home = this.#cellAt(0, 0) ?? this.#cellAt(-1, 0);
    if (home && this.#cell !== document.activeElement) this.#place(home);
  }

  /** Row -1 holds the headings. */
  moveTo(bodyRow: number, column: number): void {
    this.#needRow(bodyRow);
    const lastRow = (this.#table.tBodies[0]?.rows.length ?? 0) - 1;
    const cell = this.#cellAt(Math.max(-1, Math.min(bodyRow, lastRow)), column);
    if (!cell) return;
    this.#place(cell).focus({ preventScroll: true });
    this.#column = column;
    cell.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #cellAt(bodyRow: number, column: number): HTMLTableCellElement | undefined {
    const cells = this.#table.rows[this.#headRows() + bodyRow]?.cells;
    return cells?.[Math.max(0, Math.min(column, cells.length - 1))];
  }

  #headRows(): number {
    return this.#table.tHead?.rows.length ?? 0;
  }

  #place(cell: HTMLTableCellElement): HTMLTableCellElement {
    if (this.#cell) this.#cell.tabIndex = -1;
    cell.tabIndex = 0;
    this.#cell = cell;
    this.#column = cell.cellIndex;
    return cell;
  }

  #onKey(event: KeyboardEvent): void {
    const cell = this.#cell;
    if (!cell || event.altKey) return;
    const row = (cell.parentElement as HTMLTableRowElement).rowIndex - this.#headRows();
    const column = cell.cellIndex;
    const isFar = event.ctrlKey || event.metaKey;
    const targets: Record<string, [number, number]> = {
      ArrowUp: [row - 1, this.#column],
      ArrowDown: [row + 1, this.#column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE_ROWS, this.#column],
      PageDown: [row + PAGE_ROWS, this.#column],
      Home: [isFar ? -1 : row, 0],
      End: isFar ? [Infinity, 0] : [row, Infinity],
    };
    const target = targets[event.key];
    if (target) this.moveTo(...target);
    else if (event.key === 'Enter' || event.key === ' ') cell.click();
    else return;
    event.preventDefault();
  }
}
