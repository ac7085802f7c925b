import { describe, expect, test } from 'vitest';
import { planHandBack } from '../../../harness/grade/hand-back.ts';
import { readClass } from '../../../harness/grade/intake/read-class.ts';
import { matchRoster } from '../../../harness/grade/roster/match-roster.ts';
import { zipFeedback } from '../../../harness/report/feedback-zip.ts';
import { zipWith } from '../../support/zip.ts';
import { moodle, rosterOf } from '../roster/support.ts';
import { canvasRecipient, moodleRecipient, unzip } from './support.ts';

/** `files` gives each file's owner. Each page holds the owners of the files that were graded as one submission. */
async function handBackOf(files, { roster, layout, teams } = {}) {
  const { submissions } = await readClass(await zipWith(files), { layout, roster, teams });
  const list = roster ? matchRoster(roster, submissions) : { submissions, absent: [] };
  const handBack = planHandBack(list, roster, teams);
  const pages = submissions.map(({ student: { id }, project }) => ({
    id,
    name: `${id}.html`,
    text: [...new Set(project?.files.map(({ raw }) => raw))].join(),
  }));
  const texts = await unzip(await zipFeedback({ handBack }, pages));
  return {
    names: Object.keys(texts),
    deliveredBy: (recipientOf) =>
      Object.entries(texts).map(([name, text]) => `${recipientOf(name)} gets ${text.split('\n').at(-1)}`),
    missed: Object.fromEntries(handBack?.missed.map(({ id, reason }) => [id, reason]) ?? []),
  };
}

const eachTheirOwn = (...ids) => ids.map((id) => `${id} gets ${id}`).sort();

describe('Moodle', () => {
  test.each(['old', 'new'])('the %s importer gives everyone their own page', async (release) => {
    const { deliveredBy, missed } = await handBackOf(
      {
        'Student One_1_assignsubmission_file/main.ts': '1',
        'Student One_1_assignsubmission_onlinetext/onlinetext.html': '1',
        'Student Two_2_assignsubmission_file_/src/main.ts': '2',
        'Student Two_3_assignsubmission_file_main.ts': '3',
        'Participant_4_assignsubmission_file/main.ts': '4',
        '. Five_5_assignsubmission_file/main.ts': '5',
        '~Six_6_assignsubmission_file/main.ts': '6',
        'login_1_Seven_7_assignsubmission_file/main.ts': '7',
        'Élève 八_8_assignsubmission_file_x_1_assignsubmission_file_main.ts': '8',
        'Team 1_9_assignsubmission_file/main.ts': '9',
        'Default group_assignsubmission_file/main.ts': 'nobody',
        'by-email.ts': 'nobody',
      },
      { teams: false },
    );
    expect(deliveredBy((name) => moodleRecipient(name, release)).sort()).toEqual(
      eachTheirOwn(1, 2, 3, 4, 5, 6, 7, 8, 9),
    );
    expect(missed).toEqual({ 'Default group': 'no id of its own in the download', 'by-email': 'not named by Moodle' });
  });

  test("a group whose id is also a participant's gets no page, nor does anyone absent", async () => {
    const { names, missed } = await handBackOf(
      { 'Same Name_101_assignsubmission_file/a.ts': '101', 'Team B_102_assignsubmission_file/a.ts': 'team' },
      { roster: rosterOf(moodle()) },
    );
    expect(names).toEqual(['Same Name_101_assignsubmission_file_feedback.html']);
    expect(missed).toEqual({ 102: 'nothing handed in', 103: "a group's work" });
  });

  test("without a roster an id could be a group's, so no page is sent to it", async () => {
    const { names, missed } = await handBackOf({ 'Owls_7_assignsubmission_file/a.ts': 'team' });
    expect([names, missed]).toEqual([[], { 7: expect.stringContaining('--no-teams') }]);
  });

  test.each([
    ['two names', 'Other_1'],
    ['two spellings', 'Other_01'],
  ])('one id under %s reaches nobody', async (_, other) => {
    const files = { 'One_1_assignsubmission_file/a.ts': 'one', [`${other}_assignsubmission_file/b.ts`]: 'other' };
    expect((await handBackOf(files, { layout: 'moodle', teams: false })).names).toEqual([]);
  });
});

describe('Canvas', () => {
  test('its importer gives everyone their own page, once', async () => {
    const { deliveredBy, missed } = await handBackOf({
      'one_1_101_main.ts': '1',
      'one_1_102_helper.ts': '1',
      'two_LATE_2_201_linkedlist.ts': '2',
      'van_three3_3_301_1_101_main.ts': '3',
      'four_4_99_main.ts': '4',
      'four_4_401_main.ts': '4',
      'six_6_text.html': '6',
      'seven_7_link.html': '7',
    });
    const uploads = { 1: [101, 102], 2: [201], 3: [301], 4: [401] };
    expect(deliveredBy((name) => canvasRecipient(name, uploads)).sort()).toEqual(eachTheirOwn(1, 2, 3, 4));
    expect(missed).toEqual({ 6: 'no uploaded file to answer', 7: 'no uploaded file to answer' });
  });

  test('a group with a number in its name, and anonymous grading', async () => {
    const { deliveredBy } = await handBackOf({
      'team_1_5_501_main.ts': '5',
      'anon_aB3x9_601_main.ts': 'aB3x9',
      'LATE_anon_Zq7Lm_701_2_main.ts': 'Zq7Lm',
    });
    const uploads = { 1: [101], 5: [501], aB3x9: [601], Zq7Lm: [701] };
    expect(deliveredBy((name) => canvasRecipient(name, uploads, ['team_1'])).sort()).toEqual(
      eachTheirOwn(5, 'aB3x9', 'Zq7Lm'),
    );
  });
});

test("any other class keeps its plain names, even if one looks like Canvas's", async () => {
  const { names } = await handBackOf({ 's1.ts': '', 's2.ts': '', 'lab_1_2_main.ts': '' });
  expect(names.sort()).toEqual(['1.html', 's1.html', 's2.html']);
});
