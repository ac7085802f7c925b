import { expect, test } from 'vitest';
import { grade, handedIn, moodle, rosterOf } from '../roster/support.ts';

const commented = (id, comment, score = null) => ({ ...handedIn('moodle', id, score), comment });
const commentsIn = (bytes, options) => rosterOf(bytes, options).students.map(({ row }) => row.cells.at(-1));

test("a comment is plain text, and follows the teacher's own", () => {
  const marks = [commented('101', 'Good'), commented('102', '=1+1, "<b>"\nand\\')];
  expect(commentsIn(grade(moodle(), marks).bytes)).toEqual([
    'two\nlines <p class="tiltyard">-- Good</p>',
    '<p class="tiltyard">=1+1, &#34;&#60;b&#62;&#34;<br>and&#92;</p>',
    '',
  ]);
});

test('a regrade from our own output repeats, changes or removes our comment alone', () => {
  const regrade = (sheet, comment) => grade(sheet, [commented('101', comment), commented('102', comment)]).text;
  const first = regrade(moodle(), 'A & B');
  expect(regrade(first, 'A & B')).toBe(first);
  expect(regrade(first, 'C')).toBe(regrade(moodle(), 'C'));
  expect(commentsIn(regrade(first, undefined))).toEqual(['two\nlines', '', '']);
  const withoutTags = first.replace(/<[^>]*>/g, '');
  expect(regrade(withoutTags, 'A & B')).toBe(withoutTags);
  expect(regrade(moodle(), 'lines')).toContain('-- lines');
});

test('a row that stops short gains both cells', () => {
  const { bytes } = grade('Identifier,Grade,Status,Feedback comments\nParticipant 1\n', [commented('1', 'x', 50)], {
    points: 2,
  });
  expect(rosterOf(bytes, { points: 2 }).students[0].row.cells).toEqual(['Participant 1', '1', '', expect.any(String)]);
});

test('the teacher is told what Moodle will skip', () => {
  const sheet = 'Identifier,Grade,Maximum grade,Grade can be changed\nParticipant 1,,10,No\nParticipant 2,,10,Yes\n';
  expect(grade(sheet, [commented('1', 'x', 5), commented('2', '', 5)]).plan.warnings).toEqual([
    expect.stringContaining('"Allow updating records that have been modified more recently'),
    expect.stringContaining('grades of 1, which are locked'),
    expect.stringContaining('no column for comments'),
  ]);
});

test('the teacher is told the order of the uploads, and whose 0 Moodle may skip', () => {
  expect(grade(moodle(), [handedIn('moodle', '101', 0), handedIn('moodle', '102', 1)]).plan.warnings).toEqual([
    expect.stringMatching(/^Upload the worksheet before feedback.zip/),
    expect.stringContaining('check the grades of 101, and enter 0'),
  ]);
});

const german = (grade = '', comment = '') => `\
ID,"Vollständiger Name",ID-Nummer,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in101,"Student Eins",71,s1@example.org,"Zur Bewertung abgegeben",Team A,${grade},"10,00",Ja,"Sonntag, 1. März 2026, 23:59",-,${comment}
Teilnehmer/in102,"Student Zwei",72,s2@example.org,"Keine Abgabe",Team B,"3,00","10,00",Ja,-,"Montag, 2. März 2026, 08:00",
`;

test('a worksheet in another language is known by its rows', () => {
  const { text, submissions, warnings, plan } = grade(german(), [commented('101', 'Gut', 45)]);
  expect(text).toBe(german('"4,5"', '"<p class=""tiltyard"">Gut</p>"'));
  expect(plan.warnings).toEqual([expect.stringMatching(/before feedback.zip.*cannot read.*also tick "Allow/)]);
  expect(submissions[0]).toMatchObject({
    student: { name: 'Student Eins' },
    submitted: { time: '2026-03-01T23:59:00' },
  });
  expect(warnings).toEqual([expect.stringContaining('"Bewertung", out of "Bestwertung"')]);
});

test('so is one with no known heading, blind marking, online text and a spare separator', () => {
  const sheet = (score) => `Identifiant;Statut;Note;Note maximale;Modifiable;Remise;Texte;Évaluation;
Participant7;Remis;${score};20;Oui;dimanche 1 mars 2026, 10:00;42;-;\n`;
  expect(grade(sheet(''), [handedIn('moodle', '7', 50)]).text).toBe(sheet('10'));
});

test('a list with ids and numbers is no worksheet', () => {
  const sheet = 'ID,Name,Year,Lab,Credits,Tutor,Joined\ns1,One,1,4,10,Someone,2026-03-01 10:00\n';
  expect(rosterOf(sheet).platform).toBeUndefined();
});

test('a comment keeps letters that the encoding lacks', () => {
  const options = { encoding: 'windows-1252' };
  const { bytes } = grade(Buffer.from(german(), 'latin1'), [commented('101', 'ł')], options);
  expect(commentsIn(bytes, options)[0]).toContain('&#322;');
});
