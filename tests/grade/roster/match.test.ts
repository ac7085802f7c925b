import { describe, expect, test } from 'vitest';
import { GIT_SOURCE, NO_GIT_TIME } from '../../../harness/grade/intake/git-time.ts';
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
  [
    "a number that is someone else's",
    'id,name,score\n3,Two,\ns3,Three,\n',
    [handedIn('moodle', '3', 50, 'One')],
    /not on/,
  ],
])('%s is listed and enters no score', (_, roster, handedIns, warning) => {
  // Someone has to match, or the roster is refused.
  const all = [...handedIns, handedIn(null, 's3', null)];
  const { text, warnings, submissions, absent } = grade(roster, all, roster === canvas() ? LAB : {});
  expect(text).toBe(roster);
  expect(warnings).toEqual(handedIns.map(() => expect.stringMatching(warning)));
  expect(submissions).toHaveLength(all.length);
  const everyone = ids([...submissions.map(({ student }) => student), ...absent]);
  expect(new Set(everyone).size).toBe(everyone.length);
});

test.each([
  [
    'headings in another language',
    'ID,Benutzername\n1,s1\n',
    handedIn(null, 's1', 1),
    /another language: "Benutzername"/,
  ],
  ["another assignment's worksheet", moodle(), handedIn('moodle', '901', 1), /different assignments/],
  ['anonymous work', moodle(), handedIn('canvas', null, 1, 'Anonymous'), /hides who/],
  ["another platform's download", moodle(), handedIn('canvas', '101', 1, 'other'), /named as by Canvas/],
  ['another class', 'id\ns1\n', handedIn(null, 't1', 1), /this class's roster/],
])('a roster in which nobody matches is refused: %s', (_, roster, submission, cause) => {
  const refusal = { name: 'InputError', message: expect.stringContaining('r.csv'), fix: expect.stringMatching(cause) };
  submission.student.id ??= 'x';
  expect(() => grade(roster, [submission])).toThrow(expect.objectContaining(refusal));
});

describe('GitHub Classroom', () => {
  const clones = (...names) => names.map((name, index) => handedIn(null, name, index + 1));
  const list = (a, b, c) =>
    `identifier,github_username,name,Score\ns1,s1-gh,One,${a}\ns2,gh,,${b}\ns3,S3gh,,${c}\n,,Four,\n`;

  test('the assignment is the prefix that the class shares, so a username may hold hyphens', () => {
    const { text, warnings } = grade(list('', '', ''), clones('lab-1-s1-gh', 'lab-1-s3gh', 'lab-1-other-gh'));
    expect(text).toBe(list(1, '', 2));
    expect(warnings).toEqual([expect.stringMatching(/^lab-1-other-gh is not on the roster/)]);
  });

  test('a lone clone that reads two ways enters no score', () => {
    expect(grade(list('', '', ''), clones('lab-1-s1-gh')).warnings).toEqual([expect.stringContaining('lines 2 and 3')]);
  });

  test('a name that merely ends in a username is no clone', () => {
    expect(grade(list('', '', ''), clones('s1', 's3', 'someone-gh')).text).toBe(list(1, '', 2));
  });

  test("the grades export names each repository, and its time outranks git's", () => {
    const sheet = `github_username,roster_identifier,student_repository_name,submission_timestamp
renamed,Student One,lab-s1-1,2026-03-01 23:59:59 UTC
s2,,lab-s2,
s3,,lab-s3,03/01/2026 10:00
s4,,lab-s4,2026-03-01 10:00:00 UTC
`;
    const byGit = { time: '2026-01-01T00:00:00Z', source: GIT_SOURCE };
    const handIns = clones('lab-s1-1', 'lab-s2', 'lab-s3', 'lab-s4').map((each, at) =>
      at < 3 ? { ...each, submitted: byGit } : { ...each, notes: [`${NO_GIT_TIME}: there is no .git folder.`] },
    );
    const { submissions } = grade(sheet, handIns);
    expect(submissions.map(({ submitted }) => submitted?.time)).toEqual([
      '2026-03-01T23:59:59Z',
      byGit.time,
      undefined,
      '2026-03-01T10:00:00Z',
    ]);
    expect(submissions[3].notes).toEqual([]);
    expect(submissions[0].student.name).toBe('Student One');
    expect(submissions[2].notes).toEqual([expect.stringContaining('"03/01/2026 10:00", cannot be read')]);
  });
});

test("a Gradescope student matches by the school's number or by email, never by Canvas's own id", () => {
  const from = (id, email, score) => ({
    ...handedIn('gradescope', id, score),
    account: { platform: 'gradescope', id, email },
  });
  expect(grade(canvas(), [from('71', undefined, 50), from('12', undefined, 100)], LAB).text).toBe(canvas('10'));
  expect(grade(moodle(), [from('101', 'S2@example.org', 50)]).text).toBe(moodle('', '5'));
});

test("a Gradescope student does not get a namesake's row, where the school's numbers tell them apart", () => {
  const namesake = handedIn('gradescope', '99', 100, 'Student One');
  const { text, warnings } = grade(canvas(), [namesake, handedIn('gradescope', '72', 50)], LAB);
  expect([text, warnings]).toEqual([canvas('', '10'), [expect.stringMatching(/^Student One \(99\) is not on/)]]);
  // No number fits, so these are not the roster's kind, and the name decides.
  expect(grade(canvas(), [namesake], LAB).text).toBe(canvas('20'));
});
