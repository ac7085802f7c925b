/** The columns that mean something, by their headings in lower case without spaces or punctuation. */
const FIELDS = {
  id: /^(id|userid|canvasid|canvasuserid)$/,
  identifier: /^identifier$/,
  number: /^(student(id|number|no)|idnumber|sisuserid|sisid|integrationid)$/,
  username: /^(username|user|login|loginid|sisloginid|netid|github|githubusername)$/,
  email: /^(email|emailaddress|mail)$/,
  student: /^student$/,
  name: /^(name|fullname|studentname)$/,
  firstName: /^(firstname|givenname|forename)$/,
  lastName: /^(lastname|surname|familyname)$/,
  section: /^(section|rootaccount)$/,
  group: /^group$/,
  status: /^status$/,
  grade: /^grade$/,
  score: /^score$/,
  maximum: /^maximumgrade$/,
};

export type Field = keyof typeof FIELDS;

const IDENTITY_FIELDS: Field[] = [
  'id',
  'identifier',
  'number',
  'username',
  'email',
  'student',
  'name',
  'firstName',
  'lastName',
];

export function fieldOf(heading: string): Field | undefined {
  const plain = heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].test(plain));
}

/** How many known columns a row would give as the header; none unless one of them identifies students. */
export function headerScore(cells: string[]): number {
  const fields = new Set(cells.flatMap((cell) => fieldOf(cell) ?? []));
  return IDENTITY_FIELDS.some((field) => fields.has(field)) ? fields.size : 0;
}
