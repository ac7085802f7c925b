// Whether a file holds a secret among other text, whatever its spacing.
import { MAX_CASE_MIB } from '../model/limits.ts';
import { readBytes, statOf } from '../system/files.ts';
import type { Secret } from './secrets.ts';

/** A shorter text, such as "YES", may be in any file by chance. */
export const TELLING_BYTES = 32;
/** Cases may be huge, so only this much of each is kept between files. */
const HEAD_BYTES = 256;

/** With no blank line, and single spaces. Dropping NULs lets UTF-16 through, and a string's `\n` is a line end too. */
function linesOf(content: Buffer): string {
  return content
    .toString('latin1')
    .replace(/\xef\xbb\xbf|\xff\xfe|[\0\r]/g, '')
    .replaceAll('\\n', '\n')
    .replace(/[\t\n ]{2,}|\t/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .replace(/^[\n ]|[\n ]$/g, '');
}

const linesAt = (path: string): string => linesOf(readBytes(path, MAX_CASE_MIB));
const joined = (lines: string): string => lines.replace(/[\n ]/g, '');

class Text {
  readonly lines: string;
  readonly flat: string;

  constructor(content: Buffer) {
    const lines = linesOf(content);
    this.lines = `\n${lines}\n`;
    this.flat = joined(lines);
  }

  hasLines = (lines: string): boolean => this.lines.includes(`\n${lines}\n`);

  /** Code is the same with comments between its lines. */
  hasInOrder(lines: string): boolean {
    let from = 0;
    return lines
      .split('\n')
      .map(joined)
      .every((line) => {
        const at = this.flat.indexOf(line, from);
        from = at + line.length;
        return at >= 0;
      });
  }
}

export class Excerpts {
  readonly #heads = new Map<string, string>();
  readonly #openPaths: string[];
  #open: Text[] | undefined;

  /** What the files at `openPaths` show, such as the samples, is no secret. */
  constructor(openPaths: string[]) {
    this.#openPaths = openPaths;
  }

  /** One of the `secrets` that the content holds whole. */
  foundIn(content: Buffer, secrets: Secret[]): Secret | undefined {
    const text = new Text(content);
    const short = new Map<string, Secret>();
    for (const secret of secrets) {
      const head = (statOf(secret.path)?.size ?? 0) > 4 * content.length + HEAD_BYTES ? '' : this.#headOf(secret.path);
      const holds = (each: Text, lines: string): boolean =>
        secret.isData ? each.flat.includes(joined(lines)) : each.hasInOrder(lines);
      if (head === '' || !holds(text, head)) continue;
      const lines = head.length < HEAD_BYTES ? head : linesAt(secret.path);
      // An answer of one line may be a set phrase, which starter code prints.
      if (joined(lines).length >= TELLING_BYTES && (!secret.isAnswer || lines.includes('\n'))) {
        if (holds(text, lines) && !this.#isOpen((each) => holds(each, lines))) return secret;
      } else if (secret.isData && text.hasLines(lines) && !this.#isOpen((each) => each.hasLines(lines)))
        short.set(lines, short.get(lines) ?? secret);
    }
    // Short cases tell only in company, in a text: with an input among them, or as most of it.
    const isText = !content.some((byte) => byte > 0 && byte < 9);
    const [found, bytes] = [[...short.values()], joined([...short.keys()].join('')).length];
    if (!isText || found.length < 2) return undefined;
    return found.find(({ isAnswer }) => !isAnswer) ?? (2 * bytes >= text.flat.length ? found[0] : undefined);
  }

  #headOf(path: string): string {
    // A slice would keep the whole string alive.
    const head = this.#heads.get(path) ?? Buffer.from(linesAt(path).slice(0, HEAD_BYTES), 'latin1').toString('latin1');
    this.#heads.set(path, head);
    return head;
  }

  #isOpen(shows: (text: Text) => boolean): boolean {
    this.#open ??= this.#openPaths.map((path) => new Text(readBytes(path, MAX_CASE_MIB)));
    return this.#open.some(shows);
  }
}
