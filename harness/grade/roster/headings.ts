/** The columns that identify students, by their headings in lower case without spaces or punctuation. */
const IDENTITY_FIELDS = {
  id: /^(id|userid|canvasid|canvasuserid)$/,
  identifier: /^identifier$/,
  number: /^(student(id|number|no)|idnumber|sid|sisuserid|sisid|integrationid|orgdefinedid)$/,
  username: /^(username|user|login|loginid|sisloginid|netid|github|githubusername)$/,
  email: /^(email|emailaddress|mail)$/,
  rosterName: /^rosteridentifier$/,
  repository: /^studentrepositoryname$/,
  student: /^student$/,
  name: /^(name|fullname|studentname)$/,
  firstName: /^(firstname|givenname|forename)$/,
  lastName: /^(lastname|surname|familyname)$/,
};

/** All the columns that mean something. */
const FIELDS = {
  ...IDENTITY_FIELDS,
  section: /^(section|rootaccount)$/,
  group: /^(group|groupname|team|teamname)$/,
  status: /^status$/,
  grade: /^grade$/,
  score: /^score$/,
  maximum: /^maximumgrade$/,
  changeable: /^gradecanbechanged$/,
  submitted: /^(lastmodifiedsubmission|submissiontimestamp)$/,
  comments: /^feedbackcomments$/,
  lineEnd: /^endoflineindicator$/,
};

export type Field = keyof typeof FIELDS;

export const ROSTER_HEADINGS: Headings<Field> = {
  fields: FIELDS,
  identity: Object.keys(IDENTITY_FIELDS) as Field[],
  noHeader: {
    fault: 'has no header row with a column such as ID, Identifier, Username, Email or Name',
    fix: 'If its headings are in another language, export it in English or rename them. If it has none, add them.',
  },
};

/** The columns that one kind of table may have. */
export interface Headings<F extends string> {
  /** Each is tried on a heading in lower case, without spaces or punctuation. */
  fields: Record<F, RegExp>;
  /** A row is the header only if it has one of these. */
  identity: F[];
  /** The error where no row has. `fault` follows the file's name, and has no full stop. */
  noHeader: { fault: string; fix: string };
  /** The columns as the rows show them, in place of those that the headings name. */
  fromRows?: (header: string[], rows: string[][], named: (F | undefined)[]) => (F | undefined)[] | undefined;
}

export function fieldOf<F extends string>(heading: string, { fields }: Headings<F>): F | undefined {
  const plain = heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return (Object.keys(fields) as F[]).find((field) => fields[field].test(plain));
}

/** How many known columns a row would give as the header; none unless one of them identifies students. */
export function headerScore<F extends string>(columns: (F | undefined)[], headings: Headings<F>): number {
  const fields = new Set(columns.filter(Boolean));
  return headings.identity.some((field) => fields.has(field)) ? fields.size : 0;
}
