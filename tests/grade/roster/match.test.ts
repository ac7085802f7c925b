import { expect, test } from 'vitest';
import { canvas, grade, handedIn, moodle } from './support.ts';

const LAB = { column: 'Lab 1' };
const ids = (students) => students.map(({ id }) => id);

test('names come from the roster, ids stay, and the rest are absent', () => {
  const { submissions, absent, warnings } = grade(canvas(), [handedIn('canvas', '11', 50, 'onestudent')], LAB);
  expect(submissions[0].student).toEqual({ id: '11', name: 'One, Student', late: false });
  expect(ids(absent)).toEqual(['12', '13', '14']);
  expect(warnings).toEqual([]);
});

test('a footer is no student, and an id saved as 11.0 is 11', () => {
  const roster = `${canvas().replace(',11,', ',11.0,')}Total,,,,,10.00,,\n`;
  expect(ids(grade(roster, [handedIn('canvas', '11', 50)], LAB).absent)).toEqual(['12', '13', '14']);
});

test.each(['11', 'S1', '71', 'student-one', 'One_Student', 'onestudent'])('a folder called %s is matched', (name) => {
  expect(grade(canvas(), [handedIn(null, name, 50)], LAB).text).toBe(canvas('10'));
});

test.each(['s3', 's3@example.org', 'eleve trois'])('so is %s, by email or without accents', (name) => {
  expect(ids(grade(moodle(), [handedIn(null, name, 50)]).absent)).toEqual(['101', '102']);
});

test.each([
  ['a namesake under another id', canvas(), [handedIn('canvas', '99', 50, 'onestudent')], /is not on the roster/],
  ["another platform's number", canvas(), [handedIn('moodle', '11', 50, 'Someone Else')], /is not on the roster/],
  ['two submissions for one row', canvas(), [handedIn('canvas', '11', 50), handedIn(null, 's1', 9)], /one of 2/],
  ['a name on two rows', moodle(), [handedIn(null, 'Same Name', 50)], /lines 2 and 4/],
  ["a team whose id is a participant's", moodle(), [handedIn('moodle', '103', 50, 'Team A')], /not on the roster/],
  ["a number that is someone else's", 'id,name,score\n3,Two,\n', [handedIn('moodle', '3', 50, 'One')], /not on/],
])('%s is listed and enters no score', (_, roster, handedIns, warning) => {
  const { text, warnings, submissions, absent } = grade(roster, handedIns, roster === canvas() ? LAB : {});
  expect(text).toBe(roster);
  expect(warnings).toEqual(handedIns.map(() => expect.stringMatching(warning)));
  expect(submissions).toHaveLength(handedIns.length);
  const everyone = ids([...submissions.map(({ student }) => student), ...absent]);
  expect(new Set(everyone).size).toBe(everyone.length);
});
