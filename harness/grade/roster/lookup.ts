import { groupBy } from '../../model/collections.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { lookUpClones } from './clones.ts';
import type { Roster, RosterStudent } from './roster.ts';

type Index = (key: string) => RosterStudent[];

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

function resembles(listed: string, submitted: string): boolean {
  return !listed || wordsOf(listed).some((word) => nameKey(submitted).includes(word));
}

/** One has every word of the other, in any order. Canvas runs the words together. */
export function isSameName(listed: string, submitted: string): boolean {
  const [own, given] = [wordsOf(listed), wordsOf(submitted)];
  return own.every((word) => given.join('').includes(word)) || given.every((word) => own.includes(word));
}

function indexBy(students: RosterStudent[], keysOf: (student: RosterStudent) => string[]): Index {
  const pairs = students.flatMap((student) => keysOf(student).map((key) => ({ key, student })));
  const index = groupBy(pairs, ({ key }) => key);
  return (key: string): RosterStudent[] => [...new Set(key ? index.get(key)?.map(({ student }) => student) : [])];
}

const firstFound = (...tries: RosterStudent[][]): RosterStudent[] => tries.find(({ length }) => length > 0) ?? [];

/** Finds the rows that a submission could belong to. More than one is no match. */
export function lookUpIn(
  { kind, students }: Roster,
  submissions: StudentSubmission[],
): (submission: StudentSubmission) => RosterStudent[] {
  const byId = indexBy(students, ({ id }) => [idKey(id)]);
  const byLogin = indexBy(students, ({ id, logins }) =>
    [id, ...logins].flatMap((login) => [login, login.replace(/@.*/, '')]).map(idKey),
  );
  const byName = indexBy(students, ({ name }) => nameKeys(name));
  const byOwnLogin = indexBy(students, ({ logins }) => logins.map(idKey));
  const byRepository = indexBy(students, ({ repository }) => [repository.toLowerCase()]);
  const byCloneName = lookUpClones(
    students,
    submissions.flatMap(({ student, account }) => (account ? [] : student.name)),
  );
  const byLine = indexBy(students, ({ row }) => [String(row.line)]);
  const numbersOf = ({ id, numbers }: RosterStudent): string[] => (kind === 'list' && id ? [id, ...numbers] : numbers);
  const byNumber = indexBy(students, (student) => numbersOf(student).map(idKey));
  const hasSids = submissions.some(
    ({ account }) => account?.platform === 'gradescope' && byNumber(idKey(account.id ?? '')).length > 0,
  );

  /** Gradescope has the school's own number for a student, which is not Canvas's or Moodle's. */
  function byGradescope(id: string, email: string, name: string): RosterStudent[] {
    const bySid = kind === 'canvas' || kind === 'moodle' ? byOwnLogin : byLogin;
    const rows = [...new Set([...bySid(idKey(id)), ...byLogin(idKey(email))])];
    // Where the two number students alike, a namesake under another number is another person.
    const namesakes = byName(nameKey(name)).filter((row) => !(id && hasSids && numbersOf(row).length > 0));
    return firstFound(rows, namesakes);
  }

  /** Brightspace's download has an id that its gradebook lacks. A site may put a username or number beside the name. */
  function byBrightspace(label: string): RosterStudent[] {
    const fields = label.split(' - ');
    const logins = fields.length > 1 ? fields.flatMap((field) => byLogin(idKey(field))) : [];
    return firstFound([...new Set(logins)], byName(nameKey(label)));
  }

  return ({ student, account, rosterLine }) => {
    if (rosterLine !== undefined) return byLine(String(rosterLine));
    if (account?.id === null) return [];
    if (account?.platform === 'brightspace') return byBrightspace(student.name);
    // With the platform's own ids on both sides, a namesake under another id is another person.
    if (account?.platform === kind) return byId(idKey(account.id));
    if (account?.platform === 'gradescope') return byGradescope(account.id, account.email ?? '', student.name);
    // Elsewhere a platform's number may equal an unrelated one, so the name has to bear it out.
    const isNumbered = account !== undefined && account.platform !== 'blackboard';
    const logins = byLogin(idKey(account?.id ?? student.name)).filter(
      ({ name }) => !isNumbered || (kind === 'list' && resembles(name, student.name)),
    );
    const names = byName(nameKey(student.name));
    if (logins.length === 0) {
      return account ? names : firstFound(byRepository(student.name.toLowerCase()), names, byCloneName(student.name));
    }
    const agreed = logins.filter((each) => names.length === 0 || names.includes(each));
    return agreed.length > 0 ? agreed : [...logins, ...names];
  };
}
