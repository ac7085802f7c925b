import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { detailsOf, largeClass, reportPage, SMALL_CLASS, shownNames } from './support.ts';

const numbers = async (page) => (await shownNames(page)).map((name) => Number(/\d+/.exec(name)[0]));
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

browserTest('sorts by name, score and case, and keeps those with no score last', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  const sortBy = (name) => page.getByRole('columnheader', { name, exact: true }).click();
  expect(await numbers(page)).toEqual([1, 2, 3, 4, 10]);
  await sortBy('Score');
  expect(await numbers(page)).toEqual([10, 2, 4, 3, 1]);
  await sortBy('Score');
  expect(await numbers(page)).toEqual([3, 2, 4, 10, 1]);
  expect(await page.locator('[aria-sort=ascending]').textContent()).toBe('Score');
  await sortBy('small/02-pair');
  expect(await numbers(page)).toEqual([3, 2, 4, 10, 1]);
});

browserTest('searches names, ids, verdicts and lateness, ignoring case and accents', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  for (const [words, found] of Object.entries({
    ZOE: [2],
    u77: [2],
    late: [2],
    runtime: [3],
    'wa -4': [4],
    '.*': [],
  })) {
    await page.getByRole('searchbox').fill(words);
    expect(await numbers(page), words).toEqual(found);
  }
  expect(await page.locator('.toolbar').textContent()).toContain('0 of 5 students');
});

browserTest('each part of the overview narrows the grid', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  await shownNames(page);
  await page.getByRole('button', { name: 'Full marks: 1 student' }).click();
  expect(await numbers(page)).toEqual([10]);
  await page.getByRole('button', { name: /small\/01-empty 3 of 4/ }).click();
  expect(await numbers(page)).toEqual([2, 3, 4]);
  await page.locator('.patterns button').click();
  expect(await numbers(page)).toEqual([2, 4]);
  await page.getByRole('button', { name: 'Clear filter' }).click();
  expect(await numbers(page)).toHaveLength(5);
});

browserTest('works by keyboard alone', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  await shownNames(page);
  await press(page, '/', 'w', 'a', 'Tab');
  expect(await focused(page)).toContain('student-2');
  await press(page, 'ArrowUp', 'Enter');
  expect(await numbers(page)).toEqual([4, 2]);
  await press(page, 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft', 'Enter');
  const details = await detailsOf(page, 'student-4');
  expect(await details.locator('details[open]').getAttribute('data-case')).toBe('large/01-full');
  await press(page, 'ArrowRight');
  await detailsOf(page, 'student-2 zoë');
  await press(page, 'Tab', 'Enter');
  expect(await details.locator('details[open]').count()).toBe(2);
  await press(page, 'Escape');
  await page.locator('tbody tr:nth-child(2) td.WA:focus').waitFor();
  expect(await page.locator('table [tabindex="0"]').count()).toBe(1);
});

browserTest.for([500, 5000])('reaches every one of %i students, drawing few at first', async (size) => {
  const html = reportPage(largeClass(size));
  expect(html.length).toBeLessThan(50_000 + 1000 * size);
  const page = await openPage(html);
  const atFirst = (await shownNames(page)).length;
  expect(atFirst).toBeLessThan(100);
  await page.locator('.scroller').evaluate((scroller) => scroller.scrollTo(500, scroller.scrollHeight));
  await page.locator('tbody tr').nth(atFirst).waitFor();
  const [frame, corner] = [await page.locator('.scroller').boundingBox(), await page.locator('td.name').boundingBox()];
  expect(Math.abs(corner.x - frame.x) + Math.abs(corner.y - frame.y)).toBeLessThan(3);
  await page.getByRole('searchbox').fill(`student-${size}`);
  await press(page, 'Enter', 'Enter');
  expect(await (await detailsOf(page, `student-${size}`)).locator('.case').count()).toBe(36);
});

browserTest('Ctrl+End goes to the last of 500 students', async () => {
  const page = await openPage(reportPage(largeClass(500)));
  await shownNames(page);
  await press(page, '/', 'Enter', 'Control+End');
  expect(await focused(page)).toBe('student-500');
});

browserTest('shows the 60 most failed of many cases, and says so', async () => {
  const page = await openPage(reportPage(largeClass(1, 100)));
  await shownNames(page);
  expect([await page.locator('td.cell').count(), await page.locator('td.WA').count()]).toEqual([60, 50]);
  expect(await page.locator('.legend').textContent()).toContain('60 most failed of 100');
});
