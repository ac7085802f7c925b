import { expect, test } from 'vitest';
import { boundedSources } from '../../../harness/report/html/source-listing.ts';
import { browserTest, openPage } from '../../support/browser.ts';
import { detailsOf, feedbackPage, reportPage, shownNames, student } from './support.ts';

const TEXT = `"'></script></title><!--<img src=x onerror=alert(1)>&lt;$&\x1b[31m\0\u202e\ud800`;
const SHOWN = `"'></script></title><!--<img src=x onerror=alert(1)>&lt;$&\\x1b[31m\\x00\\u{202e}\\u{d800}`;

const line = { before: TEXT, marked: TEXT, after: TEXT };
const location = { file: TEXT, line: 1, code: TEXT };
const failure = {
  ...{ verdict: 'WA', cpuMs: 1, wallMs: 1, memoryKiB: 1, location, hints: [TEXT], refused: [`${TEXT}!`] },
  ...{ message: TEXT, input: TEXT, stderr: TEXT },
  difference: { line: 1, expected: line, actual: line, query: TEXT, diff: Array(3).fill({ kind: 'same', text: TEXT }) },
};
const result = student(TEXT, '', {
  ...{ problem: TEXT, verdict: 'WA', notes: [TEXT], candidates: [TEXT], diagnostics: [{ message: TEXT, location }] },
  cases: [{ ...failure, name: `${TEXT}/${TEXT}` }],
  counterexample: { ...failure, expected: `${TEXT}\n${TEXT}`, actual: TEXT },
});
const sources = [{ path: TEXT, text: TEXT }];

async function expectOnlyText(page, root) {
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.title()).toContain(SHOWN);
  expect(await page.locator(`${root} .source li`).textContent()).toBe(SHOWN);
  for (const part of ['main', root])
    expect(await page.locator(part).innerHTML()).not.toMatch(/[\p{Cf}\p{Cs}\0\ufffd]/u);
}

browserTest('foreign text stays text in the report', async () => {
  const checks = [{ problem: `${TEXT}2`, name: TEXT, summary: TEXT, faults: [TEXT] }];
  const namesake = { ...result, solution: 'other', student: { ...result.student, id: 'other' } };
  const html = reportPage([result, namesake], { warnings: [TEXT], checks }, { title: TEXT, sourcesOf: () => sources });
  const page = await openPage(html);
  expect(await shownNames(page)).toEqual([SHOWN, SHOWN]);
  await page.locator('.hardest button').click();
  await page.locator('td.WA').first().click();
  await detailsOf(page, SHOWN);
  await expectOnlyText(page, 'dialog');
});

browserTest('foreign text stays text in feedback, which has no script', async () => {
  const page = await openPage(feedbackPage(result, { title: TEXT, sources, reveal: 'all' }));
  await expectOnlyText(page, 'main');
  expect(await page.locator('script').count()).toBe(0);
});

test('both pages forbid every request and any script but their own', () => {
  const policyOf = (html) => /Content-Security-Policy" content="([^"]*)"/.exec(html)[1];
  expect(policyOf(reportPage([]))).toMatch(/^default-src 'none';.* script-src 'sha256-[^' ]+'$/);
  const feedback = feedbackPage(result, { title: '', sources, reveal: 'all' });
  expect(policyOf(feedback)).toMatch(/^default-src 'none';(?!.*script-src)/);
});

test('names keep the invisible characters that spell them', () => {
  const name = 'دانش\u200cآموز\u3000一';
  expect(feedbackPage(student(name, 'AC'), { title: '', sources: [], reveal: 'all' })).toContain(name);
});

test('a huge submission is cut, and marked as cut', () => {
  const texts = ['short\n', '\n'.repeat(100_000), 'x'.repeat(1_000_000)];
  const listed = boundedSources(texts.map((text) => ({ path: 'a.ts', text })));
  expect(listed.map(({ isCut }) => isCut)).toEqual([false, true, true]);
  expect(JSON.stringify(listed).length).toBeLessThan(250_000);
});
