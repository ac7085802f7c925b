import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { formatMarkdown } from '../../harness/report/markdown.ts';
import { folderWith, tiltyard } from '../support/cli.ts';
import { ONE_CASE } from '../support/judging.ts';
import { PRINTS_HOSTILE, reportOf, savedReport } from '../support/reports.ts';

const tagsOf = (markdown) => marked.parse(markdown).match(/<\w+/g);

test("a solution's output stays text", async () => {
  const folder = folderWith({ ...ONE_CASE, 'mine.ts': PRINTS_HOSTILE });
  await tiltyard(folder, ['run', 'cases', 'mine.ts', '--format', 'markdown']);
  const html = marked.parse(savedReport(folder, 'md'));
  expect(html).toContain('0 of 1 solution accepted.');
  expect(html).toContain('\\x1b[31m\\x00]]&gt;&lt;script&gt;');
  expect(html).not.toContain('<script');
});

test('no name or message changes the structure of the page', () => {
  const pageWith = (text) =>
    formatMarkdown(reportOf({ problem: text, solution: text, failure: { name: text, stderr: text } }));
  const unit = fc.constantFrom(...'`|\\\n *#', '```', '<b>', '[a](b)', 'www.example.com');
  const check = (text) => {
    expect(tagsOf(pageWith(text))).toEqual(tagsOf(pageWith('plain')));
  };
  fc.assert(fc.property(fc.string({ unit, minLength: 1 }), check), { seed: 6, numRuns: 1000 });
});

test('a page that is cut short stays within its size and closes its fences', () => {
  const report = reportOf(...Array(10).fill({ failure: { stderr: 'é'.repeat(100) } }));
  for (let maxBytes = 200; maxBytes < 3000; maxBytes += 37) {
    const markdown = formatMarkdown(report, maxBytes);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
    expect(marked.parse(markdown)).toContain('<em>Cut short');
  }
});
