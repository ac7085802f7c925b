import { fstatSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { visible } from '../report/plain-text.ts';

/** Passes a program's output on as it comes: byte for byte to a file, and anywhere else as text that can do nothing. */
export class Relay {
  readonly #target: NodeJS.WriteStream;
  readonly #isFile: boolean;
  readonly #decoder = new StringDecoder();
  /** The end of the line so far, since a command for a CI runner may come in pieces. */
  #lead = '';

  constructor(target: NodeJS.WriteStream & { fd: number }) {
    this.#target = target;
    this.#isFile = fstatSync(target.fd).isFile();
  }

  get isMidLine(): boolean {
    return this.#lead !== '';
  }

  write(bytes: Buffer): void {
    if (this.#isFile) return void this.#target.write(bytes);
    const shown = (text: string): string => text.split('\t').map(visible).join('\t');
    const lines = this.#decoder
      .write(bytes)
      .split(/\r?\n/)
      .map((line, at) => {
        const lead = at === 0 ? this.#lead : '';
        this.#lead = (lead + line).replace(/^ +/, ' ').slice(-3);
        return shown(lead + line).slice(shown(lead).length);
      });
    this.#target.write(lines.join('\n'));
  }
}
