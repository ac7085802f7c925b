import { Chalk, type ChalkInstance, supportsColor, supportsColorStderr } from 'chalk';
import { createLogUpdate } from 'log-update';
import { REPORT_VERSION } from '../model/report.ts';
import { formatJson } from '../report/json.ts';
import { visible, visibleLines } from '../report/plain-text.ts';

const REDRAW_MS = 80;

export const paint: ChalkInstance = new Chalk({
  level: supportsColor && !process.env.NO_COLOR ? supportsColor.level : 0,
});

/** For stderr, which may be a terminal when stdout is not. */
export const paintErrors: ChalkInstance = new Chalk({
  level: supportsColorStderr && !process.env.NO_COLOR ? supportsColorStderr.level : 0,
});

export function warn(text: string): void {
  // A mistyped command is quoted back, and may have a queue's password in it.
  const safe = text.replace(/\b(rediss?:\/\/)(?!:password@)\S*@/g, '$1…@');
  process.stderr.write(`${visibleLines(safe).join('\n')}\n`);
}

/** Lines that stay, and under them, on a terminal only, one line of progress. With --json, just the JSON. */
export class Screen {
  readonly #isJson: boolean;
  readonly #live: ReturnType<typeof createLogUpdate> | undefined;
  #drawnAt = 0;

  constructor(isJson = false) {
    this.#isJson = isJson;
    const isLive = process.stdout.isTTY && !isJson && process.env.TERM !== 'dumb';
    this.#live = isLive ? createLogUpdate(process.stdout, { showCursor: true }) : undefined;
  }

  print(...lines: string[]): void {
    this.#live?.clear();
    this.#drawnAt = 0;
    if (!this.#isJson && lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
  }

  progress(text: string): void {
    if (!this.#live || Date.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = Date.now();
    this.#live(paint.dim(visible(text)));
  }

  progressBar(done: number, total: number, label: string): void {
    const filled = Math.round((20 * done) / total);
    this.progress(`${'█'.repeat(filled).padEnd(20, '░')} ${done}/${total}  ${label}`);
  }

  /** Every command's JSON opens with the version of its form. */
  json(report: object): void {
    if (this.#isJson) process.stdout.write(formatJson({ version: REPORT_VERSION, ...report }));
  }
}
