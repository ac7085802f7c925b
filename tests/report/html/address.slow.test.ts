import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { detailsOf, largeClass, reportPage, SMALL_CLASS, shownNames, student } from './support.ts';

const numbers = async (page) => (await shownNames(page)).map((name) => Number(/\d+/.exec(name)[0]));
const shown = (page) => expect.poll(() => numbers(page), { timeout: 60_000 });
const closed = (page) => page.locator('dialog').waitFor({ state: 'hidden' });

browserTest('Back undoes an opened student, a filter, a sort and a whole search, and Forward redoes them', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  await shownNames(page);
  await page.getByRole('searchbox').pressSequentially('wrong');
  await page.getByRole('columnheader', { name: 'Student' }).click();
  await page.getByRole('button', { name: 'Full marks' }).click();
  await page.getByRole('button', { name: 'Clear filter' }).click();
  await page.getByRole('rowheader', { name: 'student-4' }).click();
  await detailsOf(page, 'student-4');
  await page.keyboard.press('ArrowRight');
  await detailsOf(page, 'student-2 zoë');

  await page.goBack();
  await closed(page);
  for (const rows of [[], [4, 2], [2, 4], [1, 2, 3, 4, 10]]) {
    await page.goBack();
    await shown(page).toEqual(rows);
  }
  expect(await page.getByRole('searchbox').inputValue()).toBe('');
  for (let step = 0; step < 5; step++) await page.goForward();
  expect(await (await detailsOf(page, 'student-2 zoë')).getByRole('status').textContent()).toContain('2 of 2');
});

browserTest(
  'a reload keeps the search, sort, filter, student and case, and a closed student stays closed',
  async () => {
    const page = await openPage(reportPage(SMALL_CLASS));
    await shownNames(page);
    await page.getByRole('searchbox').fill('wa');
    await page.getByRole('columnheader', { name: 'Student' }).click();
    await page.getByRole('button', { name: /small\/01-empty 3 of 4/ }).click();
    await page.locator('td.WA').last().click();
    await detailsOf(page, 'student-2 zoë');
    await page.reload();
    const details = await detailsOf(page, 'student-2 zoë');
    expect(await details.locator('.chosen[open]').getAttribute('data-case')).toBe('large/01-full');
    await page.keyboard.press('Escape');
    await page.locator('tbody tr:nth-child(2) th:focus').waitFor();
    await page.reload();
    expect(await numbers(page)).toEqual([4, 2]);
    expect(await page.getByRole('searchbox').inputValue()).toBe('wa');
    expect(await page.locator('.chip').textContent()).toContain('Failed small/01-empty');
    expect(new URL(page.url()).hash).not.toContain('open');
  },
);

browserTest('a reload keeps the problem, with the search that all problems share, and a pair stays open', async () => {
  const results = ['sums', 'max'].flatMap((problem) =>
    ['s1', 's2', 's3'].map((id) => student(id, problem === 'max' ? 'WA WA WA WA' : 'AC AC AC AC', { problem })),
  );
  const similar = [{ students: ['s1', 's3'], problem: 'max', similarity: 0.9 }];
  const page = await openPage(reportPage(results, { similar }));
  await shownNames(page);
  await page.getByRole('searchbox').fill('s2');
  await page.getByRole('button', { name: 'max', exact: true }).click();
  await page.getByRole('rowheader', { name: 's2' }).click();
  await page.reload();
  expect(await (await detailsOf(page, 's2')).locator('.score').allTextContents()).toEqual(['0 / 100', '100 / 100']);
  expect(await shownNames(page)).toEqual(['s2']);
  expect(await page.locator('td.WA').count()).toBe(4);
  await page.goBack();
  await page.getByRole('button', { name: 's1 and s3' }).click();
  await page.reload();
  await page.getByLabel('Code of s3').waitFor();
  await page.goBack();
  await closed(page);
});

browserTest('an address names the same student after a regrade has moved the rows', async () => {
  const page = await openPage(reportPage(largeClass(100)));
  await page.getByRole('rowheader', { name: 'student-7', exact: true }).click();
  const regraded = await openPage(reportPage(largeClass(120).reverse()));
  await regraded.goto(regraded.url() + new URL(page.url()).hash);
  await detailsOf(regraded, 'student-7');
});

browserTest('an address that means nothing gives the whole class', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  const file = page.url();
  for (const hash of ['%E0%A4%A', 'sort=constructor&only="]&open=nobody&case=<img>', 'sort=-case:gone&__proto__=1']) {
    await page.goto(`${file}#${hash}`);
    await page.reload();
    expect(await numbers(page), hash).toEqual([1, 2, 3, 4, 10]);
    expect(await page.locator('dialog[open], .chip:visible').count()).toBe(0);
  }
});
