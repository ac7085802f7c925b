import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { js, SUM_CASES } from '../../support/class.ts';
import { folderWith, tiltyard } from '../../support/cli.ts';
import { has } from '../../support/tools.ts';
import { detailsOf, shownNames } from './support.ts';

const PARTS = { sum: 10, max: 20, style: 10 };
const ASSIGNMENT = `problems:
  - { problem: ./sum, points: 10, file: "sum*" }
  - { problem: ./max, points: 20, file: "max*" }
  - { name: style, points: 10, rubric: [{ name: Names, points: 4 }, { name: Structure, points: 6 }] }
due: 2026-03-01T23:59:00Z
late: { percentPerDay: 10 }
adjustments: adjustments.csv
`;
const ADJUSTMENTS = `id,problem,score,add,submitted,due,comment
1,style/Names,4,,,,
1,style/Structure,5,,,,Long <b>functions</b>.
1,,,,2026-03-01 12:00,,
2,max,12,,,,One brace is missing.
2,style,7,,,,
2,,,1.5,2026-03-04 12:00,2026-03-02 23:59,
3,,31,,2026-03-01 12:00,,Oral exam.
4,style/Names,3,,,,
4,,,,2026-03-01 12:00,,
5,style,2,,,,
5,,,,2026-03-02 12:00,,
5,max,,,,2026-03-05 23:59,
`;
const [RIGHT_MAX, BROKEN] = [js('Math.max(a, b)'), 'function main() {'];
const WORK = [
  [js(), RIGHT_MAX],
  [js(), BROKEN],
  [js('42'), BROKEN],
  [js(), js('22')],
  [js('42'), RIGHT_MAX],
];
const CASES = {
  ...SUM_CASES,
  'sum/secret/2.in': '1 1\n',
  'sum/secret/2.out': '2\n',
  'max/sample/1.in': '1 2\n',
  'max/sample/1.out': '2\n',
  'max/secret/1.in': '20 22\n',
  'max/secret/1.out': '22\n',
};

const rosterOutOf = (points) =>
  `Student,ID,Section,Homework (5)\nPoints Possible,,,${points}\n${[1, 2, 3, 4, 5, 6].map((id) => `s${id},${id},A,\n`).join('')}`;

async function graded(what, files, flags = []) {
  const folder = folderWith({ ...CASES, ...files });
  const args = ['grade', what, 'class', '--roster', 'roster.csv', '--unconfined', '--time-limit', '20', '--out', 'out'];
  const { stderr } = await tiltyard(folder, [...args, ...flags]);
  expect(stderr).not.toMatch(/error/i);
  const read = (name) => readFileSync(join(folder, 'out', name), 'utf8');
  const rowsOf = (name) => Papa.parse(read(name), { header: true, skipEmptyLines: true }).data;
  const page = await openPage(read('index.html'));
  await shownNames(page);
  const grades = rowsOf('grades.csv').sort((left, right) => left.id - right.id);
  return { page, grades, upload: rowsOf('upload-roster.csv').slice(1) };
}

function gradedAssignment(outOf) {
  const work = WORK.flatMap(([sum, max], index) => [
    [`class/s${index + 1}_${index + 1}_11_sum.js`, sum],
    [`class/s${index + 1}_${index + 1}_12_max.js`, max],
  ]);
  const files = { 'assignment.yaml': ASSIGNMENT, 'adjustments.csv': ADJUSTMENTS, 'roster.csv': rosterOutOf(outOf) };
  return graded('assignment.yaml', { ...files, ...Object.fromEntries(work) });
}

const rounded = (value) => Math.round(100 * value) / 100;
const numberIn = (text) => (/\d/.test(text) ? Number(/[\d.]+/.exec(text)[0]) : null);
const numbersOf = async (locator) => (await locator.allTextContents()).map(numberIn);
const meanOf = (values) => rounded(values.reduce((sum, value) => sum + value) / values.length);

async function column(page, key) {
  const place = await page.locator(`[data-sort="${key}"]`).evaluate((cell) => cell.cellIndex);
  return numbersOf(page.locator(`.scroller tbody tr > :nth-child(${place + 1})`));
}

/** The scores of the view that is shown, and all that its overview says of them. */
async function expectScores(page, scores, outOf) {
  expect(await column(page, 'score')).toEqual(scores);
  const known = scores.filter((score) => score !== null).sort((left, right) => left - right);
  const median = meanOf([known[Math.floor((known.length - 1) / 2)], known[Math.floor(known.length / 2)]]);
  const figures = [median, meanOf(known), outOf, scores.length - known.length];
  expect(await numbersOf(page.locator('.figures:visible dd'))).toEqual(figures);
  const bands = Array.from({ length: 11 }, (_, band) =>
    known.filter((score) => Math.floor((10 * score) / outOf) === band),
  );
  expect(await numbersOf(page.locator('.histogram:visible text'))).toEqual(bands.map(({ length }) => length || null));
}

browserTest.for([40, 100])('every figure is that of grades.csv, on a roster out of %i', async (outOf) => {
  const { page, grades, upload } = await gradedAssignment(outOf);
  const scaled = (cell) => (cell === '' ? null : rounded((cell * outOf) / 40));
  const inCsv = (heading) => grades.map((row) => scaled(row[heading]));
  expect(grades.map(({ score }) => score)).toEqual(['39', '24.7', '31', '', '26.3', '']);
  expect(grades[3].status).toBe('unmarked');
  expect(upload.map((row) => numberIn(row['Homework (5)']))).toEqual(inCsv('score').filter((score) => score !== null));

  await expectScores(page, inCsv('score'), outOf);
  for (const key of ['penalty', 'added'])
    expect(await column(page, key)).toEqual(inCsv(key).map((each) => each || null));
  for (const part of Object.keys(PARTS)) expect(await column(page, `part:${part}`)).toEqual(inCsv(`problem ${part}`));
  expect(await page.locator('.means .count').allTextContents()).toEqual(
    Object.entries(PARTS).map(
      ([part, points]) => `${meanOf(inCsv(`problem ${part}`).filter((each) => each !== null))} of ${scaled(points)}`,
    ),
  );
  expect(await page.locator('.standings button').allTextContents()).toEqual(
    ['Unmarked1', 'No score2', 'Late2', 'Extension2', 'Adjusted2'].map((text) => `${text} of 6`),
  );

  for (const row of grades) {
    await page.getByRole('rowheader', { name: row.name }).click();
    const details = await detailsOf(page, row.name);
    const stepOf = async (name) =>
      (
        await numbersOf(
          details.locator('.account tr', { has: page.getByRole('rowheader', { name }) }).locator('td:last-child'),
        )
      )[0];
    const beforeSlash = async (locator) => numberIn((await locator.textContent()).split('/')[0]);
    expect(await beforeSlash(details.locator('.student .score'))).toBe(scaled(row.score));
    for (const [place, part] of Object.keys(PARTS).entries()) {
      const score = scaled(row[`problem ${part}`]);
      expect(await details.locator('.account td:last-child').nth(place).textContent()).toBe(
        `${score ?? '–'} / ${scaled(PARTS[part])}`,
      );
      if (part !== 'style') expect(await beforeSlash(details.locator(`[data-problem=${part}] .score`))).toBe(score);
    }
    expect([(await stepOf('Penalty')) ?? 0, (await stepOf('Added')) ?? 0]).toEqual([
      scaled(row.penalty),
      scaled(row.added),
    ]);
    if (row.score) expect(await stepOf('Final mark')).toBe(scaled(row.score));
    if (row.score && outOf !== 40) expect(await stepOf('In grades.csv')).toBe(Number(row.score));
    await page.getByRole('button', { name: 'Close' }).click();
  }

  for (const [place, part] of ['sum', 'max'].entries()) {
    await page
      .locator('.tabs button')
      .nth(place + 1)
      .click();
    await expectScores(page, inCsv(`problem ${part}`), scaled(PARTS[part]));
  }
});

browserTest('a student opens, and prints, with every problem and who gave what', async () => {
  const { page } = await gradedAssignment(40);
  async function textOf(name) {
    await page.goto(`${page.url().split('#')[0]}#open=${name.slice(1)}`);
    return (await (await detailsOf(page, name)).innerText()).replace(/\s+/g, ' ');
  }
  expect(await textOf('s1')).toMatch(
    /Marked by a person 9 \/ 10 Names 4 \/ 4 Structure Long <b>functions<\/b>\. 5 \/ 6/,
  );
  expect(await textOf('s3')).toMatch(/Final mark From the adjustments 31 \/ 40.*Oral exam/);
  expect(await textOf('s4')).toMatch(/unmarked No score.*Not marked yet – \/ 10 Names 3 \/ 4 Structure – \/ 6/);
  expect(await textOf('s5')).toMatch(/Penalty sum: 1 day late.*max due 2026-03-05 23:59, extended from/i);
  const whole =
    /24\.7 \/ 40.*in place of 0.*Penalty 2 days late −5\.8.*Handed in 2026-03-04 12:00.*extended from 2026-03-01 23:59.*One brace.*function main.*console\.log/;
  expect(await textOf('s2')).toMatch(whole);
  if (!has('pdftotext')) return;
  const { stdout } = execaSync('pdftotext', ['-raw', '-', '-'], { input: await page.pdf() });
  for (const words of ['24.7 / 40', 'in place of 0', '2 days late', 'extended', 'function main', 'console.log'])
    expect(stdout.replace(/\s+/g, ' ')).toContain(words);
});

browserTest("one problem's cases have the final marks too, on the roster's scale", async () => {
  const files = {
    'roster.csv': rosterOutOf(20),
    'adjustments.csv': 'id,score,add\n1,,-10\n2,65,\n',
    'class/s1_1_11_a.js': js(),
    'class/s2_2_11_a.js': BROKEN,
    'class/s3_3_11_a.js': js('42'),
  };
  const { page, grades } = await graded('./sum', files, ['--adjustments', 'adjustments.csv']);
  const scores = grades.map(({ score }) => (score === '' ? null : score / 5));
  expect(scores).toEqual([18, 13, 10, null, null, null]);
  await expectScores(page, scores, 20);
  await page.locator('.tabs button').last().click();
  await expectScores(page, scores, 20);
});
