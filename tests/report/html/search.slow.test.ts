import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { js, SUM_CASES } from '../../support/class.ts';
import { folderWith, tiltyard } from '../../support/cli.ts';
import { largeClass, reportPage, shownNames, student } from './support.ts';

const named = (id, name, verdicts, more) => student(id, verdicts, { student: { id, name, late: false }, ...more });

async function expectFinds(page, searches) {
  await shownNames(page);
  for (const [words, found] of Object.entries(searches)) {
    await page.getByRole('searchbox').fill(words);
    expect(await shownNames(page), words).toEqual(found);
  }
}

browserTest('a code finds only its verdict, and a name is found however it is typed', async () => {
  const results = [
    named('1', 'Łukasz Ćwik', '', { verdict: 'CE', status: 'compile-error' }),
    named('2', 'Grace O’Brien', 'AC AC AC AC'),
    named('3', 'Ce Ted', 'TLE AC AC AC'),
    named('4', 'Tim Warren', 'RE AC AC AC'),
  ];
  await expectFinds(await openPage(reportPage(results)), {
    CE: ['Łukasz Ćwik'],
    ac: ['Grace O’Brien'],
    wa: [],
    'ce ted': ['Ce Ted'],
    ted: ['Ce Ted'],
    tim: ['Tim Warren'],
    'time limit': ['Ce Ted'],
    compil: ['Łukasz Ćwik'],
    'lukasz cwik': ['Łukasz Ćwik'],
    obrien: ['Grace O’Brien'],
    "O'Brien, Grace": ['Grace O’Brien'],
  });
});

browserTest("the roster's other ids find a student, and stay out of the JSON report", async () => {
  const folder = folderWith({
    ...SUM_CASES,
    'class/one_11_1_main.js': js(),
    'roster.csv':
      'Student,ID,SIS User ID,SIS Login ID,Section\nOne,11,00731,u1@school.test,A\nTwo,12,x9,u2@school.test,A\n',
  });
  const args = ['grade', 'sum', 'class', '--roster', 'roster.csv', '--unconfined', '--out', 'out', '--json'];
  expect((await tiltyard(folder, args)).stdout).not.toContain('school.test');
  const page = await openPage(readFileSync(join(folder, 'out/index.html'), 'utf8'));
  await expectFinds(page, { 731: ['One'], X9: ['Two'], 'u1@school.test': ['One'], school: [] });
});

browserTest('namesakes, and only they, have their ids beside them', async () => {
  const results = [
    named('a1', 'Zoë Same', 'AC AC AC AC', { notes: ['Look.'] }),
    named('a2', 'Zoe Same', 'AC AC AC AC', { notes: ['Look.'] }),
    named('a3', 'Other', 'AC AC AC AC', { notes: ['Look.'] }),
  ];
  const page = await openPage(reportPage(results));
  await shownNames(page);
  expect(await page.getByRole('rowheader').allTextContents()).toEqual(['Other', 'Zoe Samea2', 'Zoë Samea1']);
  expect(await page.locator('.attention .link').allTextContents()).toEqual(['Zoë Same (a1)', 'Zoe Same (a2)', 'Other']);
});

browserTest('a case that the grid has no column for filters too, and opens unfolded', async () => {
  const page = await openPage(reportPage(largeClass(50, 100)));
  await shownNames(page);
  expect(await page.locator('.hardest button').count()).toBe(100);
  expect(await page.locator('th[title="group-0/1"]').count()).toBe(0);
  expect(await page.locator('.legend').textContent()).toMatch(/Of the rest, \d+ tied/);
  await page.getByRole('button', { name: 'group-0/1 1 of 50' }).click();
  expect(await shownNames(page)).toEqual(['student-1']);
  await page.getByRole('rowheader').click();
  expect(await page.locator('.chosen[open]').getAttribute('data-case')).toBe('group-0/1');
});
