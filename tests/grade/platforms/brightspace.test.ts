import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { uploadOf } from '../../../harness/grade/roster/upload.ts';
import { folderWith, tiltyardJson, under } from '../../support/cli.ts';
import { ECHO, ONE_CASE } from '../../support/judging.ts';
import { zipWith } from '../../support/zip.ts';
import { read } from '../intake/support.ts';
import { grade, handedIn } from '../roster/support.ts';

const LAB = 'Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>';
const GRADEBOOK = `OrgDefinedId,Username,Last Name,First Name,${LAB},Lab 2 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r
#001,#s1,One,Student,,3,#\r
#002,#s2,Two,Student,,4,#\r
#003,#s3,Three,Student,7,5,#\r
`;

test.each([
  ['Mar 1, 2026 905 AM/main.ts', 'Mar 1, 2026 1140 PM/main.ts'],
  ['Feb 28, 2026 11_59 PM - main.ts', 'Mar 1, 2026 11_40 PM - main.ts'],
  ['28 February, 2026 2359/main.ts', '1 March, 2026 2340/main.ts'],
  ['2026-03-01 905/main.ts', '2026-03-01 1140\u202fPM/main.ts'],
])('the attempt of %s gives way to that of %s', async (first, last) => {
  const label = '1001-77 - Student One-Two - ';
  const { of } = await read(zipWith({ [label + first]: 'old', [label + last]: 'new', 'index.html': '' }));
  expect(Object.keys(of)).toEqual(['1001']);
  expect(of[1001]).toMatchObject({
    student: { name: 'Student One-Two' },
    submitted: { time: '2026-03-01T23:40:00' },
    source: { files: [{ path: 'main.ts', raw: 'new' }] },
  });
});

test('attempts that cannot be put in order are refused', async () => {
  const files = { '1-7 - One - 01.Mrz.2026 905/a.ts': '', '1-7 - One - 02.Mrz.2026 905/a.ts': '' };
  await expect(read(zipWith(files))).rejects.toThrow('which attempt of One (1) is the latest');
});

test('so is one id under two names', async () => {
  const files = { '1-7 - One - Mar 1, 2026 905 AM/a.ts': '', '1-7 - Two - Mar 2, 2026 905 AM/a.ts': '' };
  await expect(read(zipWith(files))).rejects.toThrow('the id 1 for both "One" and "Two"');
});

test('an attempt that may only add a forgotten file gets no 0', async () => {
  const download = {
    '1001-77 - Student One - Mar 1, 2026 905 AM/draft.js': 'console.log(0)',
    '1001-77 - Student One - Mar 1, 2026 1140 PM/main.js': ECHO,
    '1002-77 - Student Two - Mar 1, 2026 905 AM/main.js': ECHO,
    '1002-77 - Student Two - Mar 1, 2026 906 AM/helper.js': 'console.log(0)',
  };
  const folder = folderWith({ ...ONE_CASE, ...under('class', download) });
  const { report } = await tiltyardJson(folder, ['grade', 'cases', 'class', '--unconfined', '--out', 'out']);
  expect(report.students.map(({ score }) => score)).toEqual([100, null]);
  expect(readFileSync(join(folder, 'out/grades.csv'), 'utf8')).toMatch(/1002,Student Two,graded,WA,,.*lacks main.js/);
});

test("the upload has the new marks in the assignment's column, and nothing that could undo another", () => {
  const work = [handedIn('brightspace', '1002', 50, 'Student Two'), handedIn(null, 's1', 100)];
  expect(String(uploadOf(grade(GRADEBOOK, work, { column: 'Lab 1' }).plan))).toBe(
    `OrgDefinedId,Username,Last Name,First Name,${LAB},End-of-Line Indicator\r\n#001,#s1,One,Student,10,#\r\n#002,#s2,Two,Student,5,#\r\n`,
  );
});

test("so has Blackboard's", () => {
  const sheet = '"Username"\t"A [Total Pts: 10] |1"\t"B [Total Pts: 10] |2"\n"s1"\t"3"\t""\n"s2"\t"4"\t"9"\n';
  expect(String(uploadOf(grade(sheet, [handedIn('blackboard', 's1', 50)], { column: 'B' }).plan))).toBe(
    '"Username"\t"B [Total Pts: 10] |2"\n"s1"\t"5"\n',
  );
});

test('a gradebook without names cannot be matched to the download, and the fix says so', () => {
  const sheet = `Username,${LAB},End-of-Line Indicator\n#s1,,#\n`;
  expect(() => grade(sheet, [handedIn('brightspace', '1001', 50, 'Student One')])).toThrow(
    expect.objectContaining({ fix: expect.stringContaining('First Name and Last Name') }),
  );
});
