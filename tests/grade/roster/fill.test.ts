import { expect, test } from 'vitest';
import { matchRoster } from '../../../harness/grade/roster/match-roster.ts';
import { planRoster } from '../../../harness/grade/roster/plan-roster.ts';
import { uploadOf } from '../../../harness/grade/roster/upload.ts';
import { canvas, grade, handedIn, moodle, rosterOf } from './support.ts';

const LAB = { column: 'lab 1' };
const CLASS = [
  handedIn('canvas', '11', 100 / 3),
  handedIn('canvas', '12', 0),
  handedIn('canvas', '13', 100),
  handedIn('canvas', '14', null),
];

test.each([
  ['as exported', (text) => text],
  ['with CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['with mixed line ends, and none at the end', (text) => text.replace('\n', '\r\n').replace('50\n', '50\r').trimEnd()],
  ['as UTF-16 with tabs', (text) => Buffer.from(`\ufeff${text.replace(/,(?! )/g, '\t')}`, 'utf16le')],
  ['as big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['with semicolons and decimal commas', (text) => text.replace(/,(?! )/g, ';').replaceAll('.', ',')],
  [
    'with commas for both',
    (text) =>
      text
        .replace(/(\d+)\.(\d+)/g, '"$1,$2"')
        .replace('"3,00"', '3')
        .replace('"0"', '0'),
  ],
  ['with a title and empty rows', (text) => `sep=,\nName,Course 1\n\n${text.replace('50\n', '50\n,,,,,,,\n\n')}`],
  ['in capitals', (text) => text.toUpperCase()],
])('a Canvas gradebook %s changes in its scores only', (_, save) => {
  expect(grade(save(canvas()), CLASS, LAB).bytes).toEqual(Buffer.from(save(canvas('6.67', '0'))));
});

test('a Moodle worksheet keeps its quoting, and tells who was late', () => {
  const { text, submissions } = grade(moodle(), [handedIn('moodle', '101', 100), handedIn('moodle', '102', 45)]);
  expect(text).toBe(moodle('10', '4.5'));
  expect(submissions.map(({ student }) => student.late)).toEqual([true, false]);
});

test("Blackboard's export is filled by username", () => {
  const sheet = (score) =>
    `"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 50 Score] |7"\t"Lab [Total Pts: 50 Score] |8"\n"One"\t"Student"\t"s1"\t""\t"${score}"\n`;
  const { text, submissions } = grade(sheet('Needs Grading'), [handedIn('blackboard', 'S1', 50)]);
  expect(text).toBe(sheet('25'));
  expect(submissions[0].student).toMatchObject({ id: 'S1', name: 'Student One' });
});

test('a plain list gains a column, even where rows are short', () => {
  const list = 'id,name,note\ns1,One\ns2,Two,x\n';
  expect(grade(list, [handedIn(null, 's1', 40)]).text).toBe('id,name,note,Score\ns1,One,,40\ns2,Two,x,\n');
  expect(grade(list, [handedIn(null, 's2', 40)], { points: 5 }).text).toContain('s2,Two,x,2\n');
});

test('a list of names alone may have commas in them', () => {
  expect(rosterOf('Name\nOne, Student\n').students[0].name).toBe('One, Student');
});

test.each(['Lab 10', '510', 'lab 10 (510)'])('--column %s picks that column', (column) => {
  expect(grade(canvas(), [handedIn('canvas', '11', 50)], { column }).text).toContain('s1,A,,2.5,50');
});

test.each(['', '0.00', '1,000'])('--points settles a maximum of "%s"', (maximum) => {
  const sheet = canvas().replace('20.00', `"${maximum}"`);
  expect(() => rosterOf(sheet, LAB)).toThrow(/r\.csv, line 3,/);
  expect(grade(sheet, [handedIn('canvas', '11', 50)], { ...LAB, points: 1000 }).text).toContain('s1,A,500,');
});

test.each([
  [canvas(), {}, /several columns.*"Lab 1 \(501\)", "Lab 10 \(510\)"\.$/],
  [canvas(), { column: 'Lab' }, /no column called "Lab"/],
  [canvas(), { column: 'ID' }, /no column called "ID"/],
  [canvas(), { ...LAB, points: 10 }, /20\.00 as the maximum, but --points is 10/],
  [canvas(), { ...LAB, points: Number.NaN }, /above 0/],
  [canvas().replace(',12,', ',11,'), LAB, /id 11 on lines 4 and 5/],
  [canvas().replace('"One, Student"', 'One, Student'), LAB, /line 4, has more cells/],
  [canvas().replace('"Four, Student"', '"Four'), LAB, /line 7, has an unmatched quotation mark/],
  ['s1,One\n', {}, /no header row/],
  ['id,name\n', {}, /no students/],
  [Buffer.from('name\nÉlève\n', 'latin1'), {}, /not UTF-8/],
])('a doubtful roster is refused, with the cause: %#', (content, options, message) => {
  const explained = () => {
    try {
      return rosterOf(content, options);
    } catch (error) {
      return `${error.message} ${error.fix}`;
    }
  };
  expect(explained()).toMatch(message);
});

test.each([
  ['windows-1252', '\xc9l\xe8ve \x80\x81', 'Élève €\x81'],
  ['Shift_JIS', '\x95\x5c\x83\x7c', '表ポ'],
])('a roster in %s keeps its other bytes', (encoding, stored, name) => {
  const sheet = (score) => Buffer.from(`id|name|score\r\ns1|${stored}|${score}\r\n`, 'latin1');
  expect(() => rosterOf(sheet(''))).toThrow(
    expect.objectContaining({ fix: expect.stringContaining('--encoding windows-1252') }),
  );
  const { bytes, submissions } = grade(sheet(''), [handedIn(null, 's1', 40)], { encoding });
  expect([bytes, submissions[0].student.name]).toEqual([sheet('40'), name]);
});

test('a wrong or unknown encoding is refused, and a BOM outranks it', () => {
  expect(() => rosterOf(Buffer.from('name\n\xe9\n', 'latin1'), { encoding: 'sjis' })).toThrow('is not sjis text');
  expect(() => rosterOf('name\nx\n', { encoding: 'ansi' })).toThrow('not a known encoding');
  expect(rosterOf('\ufeffname\né\n', { encoding: 'latin1' }).students[0].name).toBe('é');
});

test("the file for Canvas's import has the new marks and nothing that could undo another", () => {
  const roster = rosterOf(`Title\n${canvas().replace('SIS User ID,SIS Login ID', 'sis login id,sis user id')}`, LAB);
  matchRoster(roster, CLASS);
  const marks = CLASS.map(({ student, score }) => ({ id: student.id, score, maxScore: 100 }));
  expect(uploadOf(planRoster(roster, marks)).toString()).toBe(`\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501)
Points Possible,,,,,20.00
"One, Student",11,s1,0071,A,6.67
"Two, ""Stu""",12,s2,0072,A,0
`);
  expect(uploadOf(grade(moodle(), []).plan).toString()).toBe(moodle());
});
