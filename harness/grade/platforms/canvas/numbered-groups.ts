// Canvas names group work after the group, and keeps the underscore of one such as Team_1. So team_1_5_501_main.ts is
// either user 5's main.ts or user 1's 501_main.ts, and only the rest of the download can tell which.
import { groupBy } from '../../../model/collections.ts';

const NUMBERED = /^(?<stem>.*?)_(?<number>\d+)(?<late>_late)?_(?<id>\d+)_(?:(?<upload>\d+)_.|(?:text|link)\.html$)/is;
/** One assignment's uploads were made within weeks, so their numbers differ by less than this factor. */
const SPREAD = 2;

/** A group's name as a download has it. */
export const canvasSpelling = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}_]/gu, '');

/** The names that end in a group's number. `uploadOf` reads a name as though there were no such group. */
export function numberedGroups(names: string[], uploadOf: (name: string) => string | undefined): Set<string> {
  const readings = names.map((name) => NUMBERED.exec(name)?.groups).filter((each) => each !== undefined);
  const uploads = names.flatMap((name) => (NUMBERED.test(name) ? [] : Number(uploadOf(name)) || []));
  const isLikeAnUpload = (text?: string): boolean =>
    uploads.some((upload) => upload / SPREAD <= Number(text) && Number(text) <= upload * SPREAD);
  const areGroups = (alike: typeof readings): boolean => {
    // A student may number their own files, as in doe_12_345_1_main.ts. Then each has another upload before it.
    const owners = groupBy(alike, ({ number }) => number);
    if ([...owners.values()].some((own) => own.some(({ id }) => id !== own[0].id))) return false;
    const own = alike.flatMap(({ upload }) => upload ?? []);
    if (new Set(own).size < own.length) return false;
    if (alike.some(({ late }) => late) || alike.length > owners.size) return true;
    if (alike.some(({ upload }) => upload && Number(upload) < 10)) return false;
    // Namesakes have longer ids than a series of groups has numbers.
    const isSeries = owners.size > 1 && alike.every(({ number }) => Number(number) < 1000);
    return isSeries || alike.some(({ id, upload }) => isLikeAnUpload(upload) && !isLikeAnUpload(id));
  };
  const groups = [...groupBy(readings, ({ stem }) => stem).values()].filter(areGroups);
  return new Set(groups.flat().map(({ stem, number }) => `${stem}_${number}`));
}
