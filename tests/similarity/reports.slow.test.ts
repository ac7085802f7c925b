import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findSimilar } from '../../harness/similarity/find-similar.ts';
import { reportPage, student } from '../report/html/support.ts';
import { browserTest, openPage } from '../support/browser.ts';
import { js, SUM_CASES } from '../support/class.ts';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { filesUnder } from '../support/workspace.ts';
import { copyOf, program, sourcesOf, students } from './support.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)>';

async function pageOf(texts, more = {}) {
  const { pairs } = await findSimilar('sums', sourcesOf(texts), []);
  const results = Object.keys(texts).map((id) => student(id, 'AC AC AC AC'));
  const context = { sourcesOf: ({ solution }) => [{ path: 'main.ts', text: texts[solution] }] };
  return reportPage(results, { similar: pairs, ...more }, context);
}

const PAIR = { s1: program(1, { count: 8 }), s2: program(2), s3: `// Only here.\n${copyOf(1, { count: 8 })}` };

test('the teacher is told of a pair, and no feedback page, upload or grade changes', async () => {
  const folder = folderWith({
    ...SUM_CASES,
    'class/s1.js': js('a + b', program(1, { extension: 'js' })),
    'class/s2.js': js('a + b', copyOf(1, { extension: 'js' })),
    'given.js': program(1, { extension: 'js' }) + js(),
    'roster.csv': 'Student,ID,SIS User ID,SIS Login ID,Section\nOne,s1,,s1,A\nTwo,s2,,s2,A\n',
  });
  const gradeInto = async (out, ...flags) => {
    const args = ['grade', 'sum', 'class', '--roster', 'roster.csv', '--unconfined', '--out', out, ...flags];
    const { stdout } = await tiltyard(folder, args);
    const { 'index.html': page, ...rest } = filesUnder(join(folder, out));
    return {
      stdout,
      page,
      rest: Object.fromEntries(
        Object.entries(rest).filter(([name]) => !/^(\.cache|grade-.*\.json|feedback\.zip)/.test(name)),
      ),
    };
  };
  // With the same results from the cache, and the shared code declared, the second run differs only in having no pair.
  const [paired, unpaired] = [await gradeInto('out'), await gradeInto('out', '--starter', 'given.js')];
  expect(paired.stdout).toMatch(/Similar code .*\n +\d+% .*s1.* and .*s2.*\n +A reason to look/);
  expect(paired.page).toContain('<h2>Similar code');
  expect(unpaired.stdout + unpaired.page).not.toContain('Similar code');
  expect(Object.keys(paired.rest)).toEqual(
    expect.arrayContaining(['grades.csv', 'upload-roster.csv', 'feedback/One-s1.html']),
  );
  expect(Object.values(paired.rest).join()).not.toMatch(/similar|alike/i);
  expect(paired.rest).toEqual(unpaired.rest);
});

test('a Gradescope group is one submission, so it is no pair and a copy of its work is', async () => {
  const entry = (key, ids) => `${key}:\n  :submitters:\n${ids.map((id) => `  - :sid: ${id}\n`).join('')}`;
  const folder = folderWith({
    ...SUM_CASES,
    'class/submission_metadata.yml':
      entry('submission_1', ['e', 'd', 'c', 'b', 'a']) +
      entry('submission_2', ['f']) +
      entry('submission_3', ['g', 'h']),
    'class/submission_1/main.js': js('a + b', program(1, { extension: 'js' })),
    'class/submission_2/main.js': js('a + b', copyOf(1, { extension: 'js' })),
    'class/submission_3/main.js': js('a + b', program(2, { extension: 'js' })),
  });
  const { similar, similarNotes } = (await tiltyardJson(folder, ['grade', 'sum', 'class', '--unconfined'])).report;
  expect([similar.map(({ students }) => students), similarNotes]).toEqual([[['e', 'f']], []]);
});

test('what was not paired is said under "Similar code", by name, and is no fault of the files', async () => {
  const same = js('a + b', program(1, { extension: 'js' }));
  const files = [1, 2, 3, 4, 5].map((id) => [`class/<i>${id}_${id}_assignsubmission_file/main.js`, same]);
  const folder = folderWith({ ...SUM_CASES, ...Object.fromEntries(files) });
  const { stdout } = await tiltyard(folder, ['grade', 'sum', 'class', '--unconfined', '--out', 'out']);
  const { 'index.html': page, ...rest } = filesUnder(join(folder, 'out'));
  expect(stdout).toMatch(/Similar code\n +<i>1 \(1\), .* are much alike/);
  expect(page).toMatch(/<h2>Similar code.*&lt;i&gt;1 \(1\), .* are much alike/s);
  expect(stdout + page).not.toMatch(/For you to look at|<summary>Warnings/);
  expect(Object.keys(rest).filter((name) => /alike/.test(rest[name]))).toEqual([
    expect.stringMatching(/^grade-.*json$/),
  ]);
});

browserTest('a pair opens side by side, and the keyboard brings a part level in both', async () => {
  const page = await openPage(await pageOf(PAIR));
  await page.getByRole('button', { name: 's1 and s3' }).press('Enter');
  const [left, right] = [page.getByLabel('Code of s1'), page.getByLabel('Code of s3')];
  expect(await left.locator('mark').first().textContent()).toContain('function step1000');
  expect(await right.locator('li', { hasText: 'Only here.' }).locator('mark').count()).toBe(0);
  expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);

  await page.getByRole('button', { name: 'Part 4' }).press('Enter');
  const starts = [left, right].map((pane) => pane.locator('li:has([data-start="3"])'));
  expect(await Promise.all(starts.map((line) => line.textContent()))).toEqual([
    expect.stringContaining('step1003'),
    expect.stringContaining('other1003'),
  ]);
  const [one, other] = await Promise.all(starts.map((line) => line.boundingBox()));
  expect(Math.abs(one.y - other.y)).toBeLessThan(2);

  await page.keyboard.press('Escape');
  await page.waitForSelector('[data-pair="0"]:focus');
});

browserTest('the arrow keys step through pairs, and a large group is named in full', async () => {
  const page = await openPage(await pageOf(students(30, (number) => program(number <= 10 ? 1 : number))));
  await page.locator('[data-pair="0"]').click();
  await page.getByText('In a group of 10, each').click();
  expect(await page.locator('dialog details p').textContent()).toBe('s1, s2, s3, s4, s5, s6, s7, s8, s9, s10');
  for (let place = 2; place <= 7; place++) {
    await page.keyboard.press('ArrowRight');
    await page.getByRole('status').getByText(`${place} of 9`).waitFor();
  }
  await page.keyboard.press('Escape');
  await page.waitForSelector('[data-pair="6"]:focus');
});

browserTest('on a phone both sides are in view, and code and names stay text', async () => {
  const texts = { s1: program(1), [HOSTILE]: `// ${HOSTILE}\n${copyOf(1).replaceAll('My own work.', HOSTILE)}` };
  const page = await openPage(await pageOf(texts), { viewport: { width: 375, height: 740 }, colorScheme: 'dark' });
  await page.locator('[data-pair="0"]').click();
  await page.locator('.pane mark', { hasText: HOSTILE }).first().waitFor();
  expect(await page.locator('img').count()).toBe(0);
  for (const pane of await page.locator('.pane').all()) {
    const { x, y, width, height } = await pane.boundingBox();
    expect([x + width <= 375, y + height <= 740, height > 150]).toEqual([true, true, true]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('pairs do not put the code in the page again', async () => {
  const texts = students(40, (number) => program(number % 8, { count: 8 }));
  const [withPairs, without] = [await pageOf(texts), await pageOf(texts, { similar: [] })];
  expect(withPairs.match(/data-pair="\d+"/g)).toHaveLength(80);
  expect((withPairs.length - without.length) / 80).toBeLessThan(300);
});
