import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { detailsOf, markedClass, shownNames } from './support.ts';

const SCROLLED = ['html', '.scroller', 'dialog article'];
const scrollsOf = (page) => page.evaluate((all) => all.map((each) => document.querySelector(each).scrollTop), SCROLLED);
const scrollTo = (page, selector, top) => page.locator(selector).evaluate((each, to) => each.scrollTo(0, to), top);
const tab = (page, name) => page.locator('.tabs').getByRole('button', { name });
const statusOf = (page) => page.locator('dialog [role=status]');
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

async function placeOf(page) {
  return {
    names: (await shownNames(page)).slice(0, 100),
    search: await page.getByRole('searchbox', { includeHidden: true }).inputValue(),
    sort: await page.locator('[aria-sort]').textContent(),
    view: await page.locator('.tabs [aria-pressed=true]').textContent(),
    open: await page.locator('dialog[open] [role=status]').allTextContents(),
    scrolls: await scrollsOf(page),
  };
}

/** Far enough that the rows there were not drawn at first. */
async function scrollDeep(page) {
  await page.locator('.scroller tbody th').first().click();
  await page.locator('dialog[open]').press('Escape');
  await page.locator('.scroller :focus').press('Control+End');
  await scrollTo(page, '.scroller', 2500);
  await scrollTo(page, 'html', 200);
}

browserTest('a reload keeps the search, sort, problem, open student and every scroll', async () => {
  const page = await openPage(markedClass(150));
  await shownNames(page);
  await page.getByRole('searchbox').fill('student');
  await page.getByRole('columnheader', { name: 'Final' }).click();
  await tab(page, 'max').click();
  await scrollDeep(page);
  await page.locator('.scroller tbody th').nth(105).click();
  await statusOf(page).getByText('106 of 150').waitFor();
  await scrollTo(page, 'dialog article', 700);
  const place = await placeOf(page);
  expect(place).toMatchObject({ search: 'student', sort: 'Score', view: 'max', scrolls: [200, 2500, 700] });
  await page.reload();
  await eventually(() => placeOf(page)).toEqual(place);
});

browserTest('Back returns to the place in the list, from another view and from another page', async () => {
  const page = await openPage(markedClass(150));
  await shownNames(page);
  await page.locator('.attention summary').click();
  await scrollDeep(page);
  await scrollTo(page, 'html', 40);
  const place = await placeOf(page);
  expect(place.scrolls).toEqual([40, 2500, 0]);
  await tab(page, 'sums').click();
  expect((await scrollsOf(page))[1]).toBe(0);
  await page.goBack();
  await eventually(() => placeOf(page)).toEqual(place);
  await page.goto('about:blank');
  await page.goBack();
  await eventually(() => placeOf(page)).toEqual(place);
  expect(await page.locator('.attention details[open]').count()).toBe(1);
});

browserTest('Previous and Next stay in the list that was opened, also after a reload', async () => {
  const page = await openPage(markedClass(50));
  await shownNames(page);
  await page.locator('.attention summary').click();
  await page.locator('.attention').getByRole('button', { name: 'student-31' }).click();
  await detailsOf(page, 'student-31');
  await page.reload();
  await detailsOf(page, 'student-31');
  await page.keyboard.press('ArrowRight');
  await detailsOf(page, 'student-41');
  await page.keyboard.press('ArrowRight');
  expect(await statusOf(page).textContent()).toBe('student-41, 5 of 5 · Graded with a note');
  await page.keyboard.press('Escape');
  await page.locator('.attention :focus', { hasText: 'student-41' }).waitFor();
});

browserTest('the marks of 1,000 students are one list, with one search and one tab stop', async () => {
  const page = await openPage(markedClass(1000));
  expect((await shownNames(page)).length).toBeLessThan(100);
  expect([await page.getByRole('grid').count(), await page.getByRole('searchbox').count()]).toEqual([1, 1]);
  const focused = () => page.evaluate(() => document.activeElement.closest('tr')?.cells[0].textContent);
  for (const key of ['/', 'Tab', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  expect(await focused()).toBe('student-2');
  await page.keyboard.press('Control+End');
  expect(await focused()).toBe('student-1000');
  await page.keyboard.press('Tab');
  expect(await focused()).toBeUndefined();
});

browserTest('on a phone the final mark is in view, and no cell covers another', async () => {
  const page = await openPage(markedClass(5), { viewport: { width: 360, height: 700 } });
  await shownNames(page);
  const cells = page.locator('.scroller tbody tr:first-child > *');
  const boxes = await cells.evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().toJSON()));
  expect(boxes[1].right).toBeLessThan(360);
  expect(boxes.slice(1).filter(({ left }, place) => left < boxes[place].right - 0.5)).toEqual([]);
  await cells.first().click();
  await detailsOf(page, 'student-1');
  for (const selector of ['html', 'article'])
    expect(await page.locator(selector).evaluate((each) => each.scrollWidth), selector).toBeLessThanOrEqual(360);
});
