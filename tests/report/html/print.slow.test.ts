import { execaSync } from 'execa';
import { describe, expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { has } from '../../support/tools.ts';
import { detailsOf, feedbackPage, largeClass, reportPage, SMALL_CLASS, shownNames, student } from './support.ts';

/** The text of a real PDF, laid out as on its pages. */
async function printed(page, format = 'A4') {
  return execaSync('pdftotext', ['-layout', '-', '-'], { input: await page.pdf({ format }) }).stdout;
}

/** Each student's cells, joined across the tables. */
function cellsIn(text) {
  const cells = {};
  for (const [, id, line] of text.matchAll(/^\s*(student-\d+) (.*)$/gm)) {
    const withoutTotals = line.replace(/^ *\d+ +[A-Z]+ /, '');
    cells[id] = [...(cells[id] ?? []), ...(withoutTotals.match(/✓|WA|[TM]LE/g) ?? [])];
  }
  return cells;
}

const cellsOf = (results) =>
  Object.fromEntries(
    results.map(({ solution, cases }) => [solution, cases.map(({ verdict }) => (verdict === 'AC' ? '✓' : verdict))]),
  );

const LINES = Array.from({ length: 300 }, (_, line) => `line${line}();`);
const sources = [{ path: 'main.ts', text: LINES.join('\n') }];
const linesIn = (text) => text.match(/line\d+\(\);/g);

describe.runIf(has('pdftotext'))('in print', () => {
  browserTest('a class of 150 has every row, and every one of 70 columns', async () => {
    const results = largeClass(150, 70);
    const page = await openPage(reportPage(results));
    await shownNames(page);
    expect(cellsIn(await printed(page))).toEqual(cellsOf(results));
    expect(await page.locator('tbody tr').count()).toBeLessThan(150);
  });

  browserTest('the widest verdicts fit, and long case names are spelt out', async () => {
    const names = Array.from(
      { length: 40 },
      (_, place) => `a test whose name differs at ${place} and only in the middle`,
    );
    const results = [1, 2].map((id) => student(`student-${id}`, 'MLE '.repeat(40), {}, names));
    const page = await openPage(reportPage(results));
    await shownNames(page);
    const text = await printed(page, 'Letter');
    expect(cellsIn(text)).toEqual(cellsOf(results));
    for (const [place, name] of names.entries()) expect(text).toContain(`#${place + 1} ${name}`);
  });

  browserTest('a search prints its rows, and says so', async () => {
    const page = await openPage(reportPage(largeClass(20, 4)));
    await shownNames(page);
    await page.getByRole('searchbox').fill('student-2');
    const text = await printed(page);
    expect(Object.keys(cellsIn(text))).toEqual(['student-2', 'student-20']);
    expect(text).toMatch(/2 of 20 students.*found by “student-2”/s);
  });

  browserTest('the folded and scrolling lists are whole, and fold again afterwards', async () => {
    const ids = Array.from({ length: 60 }, (_, place) => `s${place}`);
    const results = ids.map((id) => student(id, 'AC AC AC AC', { notes: [`Note on ${id}.`] }));
    const marks = {
      late: false,
      rawScore: 100,
      penalty: 0,
      added: 1,
      score: 101,
      maxScore: 100,
      problems: [{ problem: 'sums', earned: 100, rawScore: 100, maxScore: 100, penalty: 0 }],
      notes: [],
    };
    const students = ids.map((id) => ({ ...marks, id, name: id, comments: [`Comment on ${id}.`] }));
    const similar = ids.slice(1).map((id) => ({ students: ['s0', id], problem: 'sums', similarity: 0.9 }));
    const page = await openPage(reportPage(results, { students, similar }));
    await shownNames(page);
    const text = await printed(page);
    const counts = [/Note on s\d+/g, /Comment on s\d+/g, /s0 and s\d+/g].map((each) => new Set(text.match(each)).size);
    expect(counts).toEqual([60, 60, 59]);
    expect(await page.locator('.attention [open], .similar [open]').count()).toBe(0);
  });

  browserTest('an open student has all their source and evidence, and nobody else is there', async () => {
    const page = await openPage(reportPage(SMALL_CLASS, {}, { sourcesOf: () => sources }));
    await page.getByRole('rowheader', { name: 'student-3' }).click();
    await detailsOf(page, 'student-3');
    const text = await printed(page);
    expect(linesIn(text)).toEqual(LINES);
    expect(text.match(/boom is not defined/g)).toHaveLength(4);
    expect([...new Set(text.match(/student-\d+/g))]).toEqual(['student-3']);
  });

  browserTest('an open pair has both sources', async () => {
    const similar = [{ students: ['student-3', 'student-4'], problem: 'sums', similarity: 0.9 }];
    const page = await openPage(reportPage(SMALL_CLASS, { similar }, { sourcesOf: () => sources }));
    await shownNames(page);
    await page.locator('[data-pair]').click();
    await page.getByLabel('Code of student-4').waitFor();
    expect(linesIn(await printed(page)).sort()).toEqual([...LINES, ...LINES].sort());
  });

  browserTest('feedback, which has no script, has all its source and evidence', async () => {
    const html = feedbackPage(student('s1', 'RE RE RE RE'), { title: 'Sums', sources, reveal: 'all' });
    const text = await printed(await openPage(html, { colorScheme: 'dark' }));
    expect(linesIn(text)).toEqual(LINES);
    expect(text.match(/boom is not defined/g)).toHaveLength(4);
  });
});
