import { groupBy } from '../../model/collections.ts';
import type { Roster, RosterStudent } from './roster.ts';

/** The rows that have this key. An empty key has none. */
export type RowsByKey = (key: string) => RosterStudent[];

/** The ways into a roster. Each takes its key as it is written. */
export interface RosterIndex {
  roster: Roster;
  /** The roster's own ids are a platform's numbers, which mean nothing elsewhere. */
  hasPlatformNumbers: boolean;
  byId: RowsByKey;
  /** By any id, username or email address, or an address's part before the @. */
  byLogin: RowsByKey;
  byName: RowsByKey;
}

/** Spreadsheets drop an id's leading zeros, and may give it decimals. */
export const idKey = (id: string): string => id.toLowerCase().replace(/^0*(\d+)(?:[.,]0+)?$/, '$1');

function wordsOf(name: string): string[] {
  const unaccented = name.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  return unaccented.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export const nameKey = (name: string): string => wordsOf(name).join('');

/** The name from each of its words on, since the surname may come first or last. */
function nameKeys(name: string): string[] {
  const words = wordsOf(name).slice(0, 20);
  return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(''));
}

export function sharesAWord(listed: string, submitted: string): boolean {
  return !listed || wordsOf(listed).some((word) => nameKey(submitted).includes(word));
}

/** One has every word of the other, in any order. A download may run the words together. */
export function isSameName(listed: string, submitted: string): boolean {
  const [own, given] = [wordsOf(listed), wordsOf(submitted)];
  return own.every((word) => given.join('').includes(word)) || given.every((word) => own.includes(word));
}

export function indexBy(students: RosterStudent[], keysOf: (student: RosterStudent) => string[]): RowsByKey {
  const pairs = students.flatMap((student) => keysOf(student).map((key) => ({ key, student })));
  const index = groupBy(pairs, ({ key }) => key);
  return (key) => [...new Set(key ? index.get(key)?.map(({ student }) => student) : [])];
}

export function indexByIds(students: RosterStudent[], idsOf: (student: RosterStudent) => string[]): RowsByKey {
  const index = indexBy(students, (student) => idsOf(student).map(idKey));
  return (id) => index(idKey(id));
}

export const firstFound = (...tries: RosterStudent[][]): RosterStudent[] =>
  tries.find(({ length }) => length > 0) ?? [];

export function indexRoster(roster: Roster, hasPlatformNumbers: boolean): RosterIndex {
  const { students } = roster;
  const byNameKey = indexBy(students, ({ name }) => nameKeys(name));
  return {
    roster,
    hasPlatformNumbers,
    byId: indexByIds(students, ({ id }) => [id]),
    byLogin: indexByIds(students, ({ id, logins }) =>
      [id, ...logins].flatMap((login) => [login, login.replace(/@.*/, '')]),
    ),
    byName: (name) => byNameKey(nameKey(name)),
  };
}
