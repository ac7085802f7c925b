import { expect, test } from 'vitest';
import { CHOOSE_ENTRY } from '../../../harness/model/grade.ts';
import { RIGHT_CASE } from '../../../harness/model/own-tests.ts';
import { browserTest, openPage } from '../../support/browser.ts';
import { detailsOf, largeClass, reportPage, SMALL_CLASS, shownNames, solution, student } from './support.ts';

const textOf = (html) => html.replace(/<(script|style).*?<\/\1>/gs, '').replace(/(<[^>]*>| )+/g, ' ');

test('a missing score is not counted as a zero', () => {
  expect(textOf(reportPage(SMALL_CLASS))).toContain('median 50 mean 50 out of 100 no score 1');
});

test('lists what needs attention', () => {
  const results = [
    ...SMALL_CLASS,
    student('student-5', 'AC AC AC AC', { notes: ['Left out a link.'] }),
    student('student-6', '', {
      status: 'judge-error',
      verdict: 'JE',
      score: null,
      diagnostics: [{ message: 'Full.' }],
    }),
  ];
  const text = textOf(reportPage(results, { warnings: ['student-9 is not on the roster.'] }));
  expect(text).toContain('student-1 Possible entry files: a.ts, b.ts');
  expect(text).toContain('student-5 Left out a link.');
  expect(text).toContain('Judge error 1 student-6 Full.');
  expect(text).toContain('student-9 is not on the roster.');
});

test('a run inside a kit has no score', () => {
  const result = solution('a.ts', 'AC', { publicOnly: true, score: 0, maxScore: 0, skipped: 0 });
  expect(textOf(reportPage([result], { command: 'run' }))).toContain('Accepted No score');
});

browserTest('an open student has each --entry line once, and a click selects it', async () => {
  const options = ['--entry s1=a.ts', "--entry 's1=b c.ts'"];
  const unclear = { status: 'ambiguous', verdict: null, score: null, candidates: ['a.ts', 'b c.ts'] };
  const page = await openPage(reportPage([student('s1', '', { ...unclear, notes: [CHOOSE_ENTRY, ...options] })]));
  await page.getByRole('rowheader', { name: 's1' }).click();
  const notice = (await detailsOf(page, 's1')).locator('.notice');
  expect(await notice.locator('> *').allTextContents()).toEqual([CHOOSE_ENTRY, ...options]);
  await notice.locator('pre').last().click();
  expect(await page.evaluate('getSelection().toString().trim()')).toBe(options[1]);
});

test('says when a run was interrupted or not confined, and only then', () => {
  const loose = student('student-1', 'AC', { sandbox: { name: 'portable', confined: false, protections: [] } });
  expect(textOf(reportPage([loose], { interrupted: true }))).toMatch(/Interrupted.*Not confined/);
  expect(textOf(reportPage(SMALL_CLASS))).not.toMatch(/Interrupted|Not confined/);
});

test("verify's heading says all is well only when it is", () => {
  const results = [solution('a.ts', 'AC AC AC AC', { expected: 'AC' })];
  const headingOf = (more) =>
    /Verification · (.*?) · 2030/.exec(textOf(reportPage(results, { command: 'verify', ...more })))[1];
  const check = { problem: 'sums', name: 'inputs are valid', summary: '', faults: [] };
  expect(headingOf({ checks: [check] })).toBe('1 solution, each with its expected verdict');
  expect(headingOf({ checks: [{ ...check, faults: ['Empty.'] }] })).toBe('1 solution · 1 problem check failed');
  expect(headingOf({ results: [{ ...results[0], expected: 'WA' }] })).toBe('1 solution · 1 unexpected verdict');
  expect(headingOf({ interrupted: true })).toBe('1 solution');
});

test('solutions that stopped at their first failure share no pattern', () => {
  const pageOf = (verdicts) =>
    textOf(reportPage([solution('a', verdicts), solution('b', verdicts)], { command: 'run' }));
  expect(pageOf('AC WA')).toContain('Same failing pattern 2 solutions stopped early');
  expect(pageOf('AC WA AC AC')).toContain('Same failing pattern WA small/01-empty 2 solutions');
});

test('the legend explains a dash only where the grid has one', () => {
  expect(textOf(reportPage(SMALL_CLASS))).not.toContain('not run');
  expect(textOf(reportPage([...SMALL_CLASS, student('student-5', 'WA')]))).toContain('– not run');
});

browserTest('a run of one solution shows its evidence and source at once', async () => {
  const page = await openPage(reportPage([solution('a.ts', 'AC RE AC AC')], { command: 'run' }));
  expect(await page.locator('main').innerText()).toMatch(/a\.ts.*boom is not defined.*const last = 3/s);
});

browserTest('shows the marked difference, the hint, the usage and the line that crashed', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  await page.getByRole('rowheader', { name: 'student-4' }).click();
  const details = await detailsOf(page, 'student-4');
  expect(await details.locator('[open] mark').allTextContents()).toEqual(['3', '4\\u{200b}']);
  expect(await details.locator('details[open]').textContent()).toMatch(/40 ms CPU50 ms wall40 MiB.*Count again/);
  await page.getByRole('button', { name: 'Previous' }).click();
  await detailsOf(page, 'student-3');
  expect(await details.locator('.faulty').allTextContents()).toEqual(['boom();']);
});

browserTest("says how many faulty versions a student's own tests caught", async () => {
  const names = [RIGHT_CASE, 'faulty versions/1', 'faulty versions/2'];
  const page = await openPage(reportPage([student('s1', 'AC AC WA', { marks: 'tests' }, names)]));
  await page.getByRole('rowheader', { name: 's1' }).click();
  expect(await (await detailsOf(page, 's1')).textContent()).toContain('Caught 1 of 2 faulty versions');
});

browserTest('shows a counterexample beside an unchanged grade', async () => {
  const counterexample = { verdict: 'RE', input: '7 7\n', expected: '14\n', actual: '', message: 'Oops' };
  const page = await openPage(reportPage([student('student-1', 'AC AC AC AC', { counterexample })]));
  await shownNames(page);
  await page.locator('.attention').getByRole('button', { name: 'student-1' }).click();
  expect(await (await detailsOf(page, 'student-1')).textContent()).toMatch(/100 \/ 100.*changes no grade.*7 7.*14/);
});

browserTest('gives each problem of a verify its own checks and grid', async () => {
  const results = [
    solution('sums/accepted/a.ts', 'AC WA', { expected: 'AC' }),
    solution('sums/wrong-answer/b.ts', 'WA AC AC AC', { expected: 'WA' }),
    solution('other/accepted/c.ts', 'AC', { problem: 'other', expected: 'AC' }, ['01']),
  ];
  const checks = [{ problem: 'broken', name: 'inputs are valid', summary: '1 input', faults: ['01.in is empty'] }];
  const page = await openPage(reportPage(results, { command: 'verify', checks }));
  await page.getByRole('rowheader', { name: 'c.ts' }).waitFor();
  expect(await shownNames(page)).toEqual(['accepted/a.ts', 'wrong-answer/b.ts', 'c.ts']);
  const text = await page.locator('main').innerText();
  expect(text).toMatch(/3 solutions.*Got WA, expected AC.*01.in is empty/s);
  expect(text).not.toMatch(/student/i);
  expect(await page.locator('tbody tr').first().locator('.cell').allTextContents()).toEqual(['✓', 'WA', '–', '–']);
  await page.getByRole('rowheader', { name: 'c.ts' }).click();
  await detailsOf(page, 'other/accepted/c.ts');
});

browserTest('opens with no results, and with no case run', async () => {
  expect(await (await openPage(reportPage([]))).locator('main').innerText()).toContain('0 students');
  const absent = { status: 'no-submission', verdict: null, score: null };
  const page = await openPage(reportPage([student('student-1', '', absent), student('student-2', '', absent)]));
  expect(await page.locator('tbody tr').first().innerText()).toContain('no submission');
});

browserTest('follows the light or dark setting', async () => {
  const page = await openPage(reportPage(SMALL_CLASS));
  const isTextBrighter = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.body);
      return Number(color.match(/\d+/)) > Number(backgroundColor.match(/\d+/));
    });
  };
  expect([await isTextBrighter('light'), await isTextBrighter('dark')]).toEqual([false, true]);
});

browserTest('on a phone, only the grid scrolls sideways', async () => {
  const page = await openPage(reportPage(largeClass(20)), { viewport: { width: 360, height: 700 } });
  const eighth = await page.locator('td.cell').nth(7).boundingBox();
  expect(eighth.x + eighth.width).toBeLessThan(360);
  await page.getByRole('rowheader').first().click();
  await detailsOf(page, 'student-1');
  for (const selector of ['html', 'dialog', 'article']) {
    expect(await page.locator(selector).evaluate((each) => each.scrollWidth), selector).toBeLessThanOrEqual(360);
  }
});
