// A result keeps only the opening of an input. A student who may see an input needs all of it to see the failure.
import { excerpt } from '../../model/text.ts';
import type { NamedCase } from './cases.ts';

/** For all of one problem's inputs on a page. */
export const MOST_INPUT_BYTES = 256 * 1024;
const MOST_SHOWN = { lines: 100, bytes: 8000 };

export interface ShownCase extends NamedCase {
  /** In base64, where `input` is only its opening. */
  wholeInput?: string;
}

export function withWholeInputs(
  cases: NamedCase[],
  inputOf: (caseName: string, mostBytes: number) => Uint8Array | undefined,
): ShownCase[] {
  let room = MOST_INPUT_BYTES;
  return cases.map((each) => {
    const bytes = each.input === undefined ? undefined : inputOf(each.name, room);
    const whole = bytes && Buffer.from(bytes);
    // If the openings differ, the case has been edited since it was judged.
    if (!whole || excerpt(whole) !== each.input) return each;
    room -= whole.length;
    const text = whole.toString().replace(/\n$/, '');
    const isShort = whole.length <= MOST_SHOWN.bytes && text.split('\n').length <= MOST_SHOWN.lines;
    return isShort ? { ...each, input: text } : { ...each, wholeInput: whole.toString('base64') };
  });
}
