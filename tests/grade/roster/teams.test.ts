import { expect, test } from 'vitest';
import { readClass } from '../../../harness/grade/intake/read-class.ts';
import { matchRoster } from '../../../harness/grade/roster/match-roster.ts';
import { zipWith } from '../../support/zip.ts';
import { moodle, rosterOf } from './support.ts';

/** By each matched row's id, the text of the work that it is marked for. */
async function workByRow(files, sheet, options) {
  const roster = rosterOf(sheet, { points: 10 });
  const { submissions } = matchRoster(
    roster,
    (await readClass(await zipWith(files), { roster, ...options })).submissions,
  );
  return Object.fromEntries(
    submissions.map(({ student, project }) => [roster.matches.get(student.id)?.id, project.files[0].raw]),
  );
}

const canvas = (heading) => `Student,ID,Section,${heading},Lab (5)
"One, Student",11,A,Team_1,
"Two, Student",12,A,Team_1,
"Three, Student",13,A,Owls,
"Four, Student",14,A,Owls,
"Five, Student",1,A,,
`;
const CANVAS_WORK = { 'team_1_12_501_main.ts': 'team', 'owls_13_9_main.ts': 'owls' };

test("a Moodle group's work is each member's, even where its id is a participant's", async () => {
  const files = { 'Team A_103_assignsubmission_file/a.ts': 'a', 'Team B_101_assignsubmission_file/a.ts': 'b' };
  expect(await workByRow(files, moodle())).toEqual({ 101: 'a', 102: 'a', 103: 'b' });
});

test("so is a Canvas group's, and a folder's that is named for a group", async () => {
  expect(await workByRow(CANVAS_WORK, canvas('Group'))).toEqual({ 11: 'team', 12: 'team', 13: 'owls', 14: 'owls' });
  const list = 'id,team\ns1,Owls\ns2,Owls\ns3,\n';
  expect(await workByRow({ 'owls/a.ts': 'owls', 's3.ts': 'own' }, list)).toEqual({ s1: 'owls', s2: 'owls', s3: 'own' });
});

test.each([
  [{ 'owls_13_9_main.ts': 'x' }, canvas('Remark'), 13],
  [{ 'e_13_9_main.ts': 'x' }, canvas('Remark'), 13],
  [{ 'Owls_103_assignsubmission_file/a.ts': 'x' }, moodle(), 103],
])("a name that is not its id's owner's, nor a known group's, is asked about (%#)", async (files, sheet, id) => {
  await expect(workByRow(files, sheet)).rejects.toMatchObject({
    message: expect.stringContaining('may be a group'),
    fix: expect.stringMatching(/column Group.*--no-teams/),
  });
  expect(await workByRow(files, sheet, { teams: false })).toEqual({ [id]: 'x' });
});

test("a name that could be a group's or a student's is asked about", async () => {
  const [files, sheet] = [{ '1.ts': 'x' }, 'id,group\n1,2\n2,1\n3,1\n'];
  await expect(workByRow(files, sheet)).rejects.toThrow('could be the group "1", or the student on line 2');
  expect(await workByRow(files, sheet, { teams: true })).toEqual({ 2: 'x', 3: 'x' });
  expect(await workByRow(files, sheet, { teams: false })).toEqual({ 1: 'x' });
});

test('a blind download still matches a worksheet that has the names', async () => {
  expect(await workByRow({ 'Participant_103_assignsubmission_file/a.ts': 'x' }, moodle())).toEqual({ 103: 'x' });
});
