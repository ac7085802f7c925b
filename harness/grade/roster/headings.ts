/** The columns that identify students, by their headings in lower case without spaces or punctuation. */
const IDENTITY_FIELDS = {
  id: /^(id|userid|canvasid|canvasuserid)$/,
  identifier: /^identifier$/,
  number: /^(student(id|number|no)|idnumber|sisuserid|sisid|integrationid)$/,
  username: /^(username|user|login|loginid|sisloginid|netid|github|githubusername)$/,
  email: /^(email|emailaddress|mail)$/,
  student: /^student$/,
  name: /^(name|fullname|studentname)$/,
  firstName: /^(firstname|givenname|forename)$/,
  lastName: /^(lastname|surname|familyname)$/,
};

/** All the columns that mean something. */
const FIELDS = {
  ...IDENTITY_FIELDS,
  section: /^(section|rootaccount)$/,
  group: /^group$/,
  status: /^status$/,
  grade: /^grade$/,
  score: /^score$/,
  maximum: /^maximumgrade$/,
};

export type Field = keyof typeof FIELDS;

export function fieldOf(heading: string): Field | undefined {
  const plain = heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].test(plain));
}

/** How many known columns a row would give as the header; none unless one of them identifies students. */
export function headerScore(cells: string[]): number {
  const fields = new Set(cells.flatMap((cell) => fieldOf(cell) ?? []));
  return [...fields].some((field) => field in IDENTITY_FIELDS) ? fields.size : 0;
}
