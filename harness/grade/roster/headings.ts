/** The columns that identify students, by their headings in lower case without spaces or punctuation. */
export const IDENTITY_FIELDS = {
  id: ['id', 'userid'],
  identifier: ['identifier'],
  number: ['studentid', 'studentnumber', 'studentno', 'idnumber', 'sid'],
  username: ['username', 'user', 'login', 'loginid', 'netid'],
  email: ['email', 'emailaddress', 'mail'],
  /** A name or a login, whichever the teacher gave the platform. */
  rosterName: [],
  repository: [],
  student: ['student'],
  name: ['name', 'fullname', 'studentname'],
  firstName: ['firstname', 'givenname', 'forename'],
  lastName: ['lastname', 'surname', 'familyname'],
};

/** All the columns that mean something. A platform's `headings` add to them. */
export const FIELDS = {
  ...IDENTITY_FIELDS,
  section: ['section'],
  group: ['group', 'groupname', 'team', 'teamname'],
  status: ['status'],
  grade: ['grade'],
  score: ['score'],
  maximum: [],
  /** Whether the platform lets the grade be changed. */
  changeable: [],
  submitted: [],
  comments: [],
  /** It says nothing, but the platform wants it back. */
  marker: [],
};

export type Field = keyof typeof FIELDS;

/** The columns as the rows show them, in place of those that the headings name. */
export type FieldsFromRows<F extends string> = (
  header: string[],
  rows: string[][],
  named: (F | undefined)[],
) => (F | undefined)[] | undefined;

/** The columns that one kind of table may have. */
export interface Headings<F extends string> {
  /** Each one's headings, in lower case without spaces or punctuation. */
  fields: Record<F, string[]>;
  /** A row is the header only if it has one of these. */
  identity: F[];
  /** The error where no row has. `fault` follows the file's name, and has no full stop. */
  noHeader: { fault: string; fix: string };
  fromRows?: FieldsFromRows<F>;
}

export const plainHeading = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function fieldOf<F extends string>(heading: string, { fields }: Headings<F>): F | undefined {
  const plain = plainHeading(heading);
  return (Object.keys(fields) as F[]).find((field) => fields[field].includes(plain));
}

/** How many known columns a row would give as the header; none unless one of them identifies students. */
export function headerScore<F extends string>(columns: (F | undefined)[], headings: Headings<F>): number {
  const fields = new Set(columns.filter(Boolean));
  return headings.identity.some((field) => fields.has(field)) ? fields.size : 0;
}
