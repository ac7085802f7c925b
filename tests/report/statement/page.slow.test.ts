import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, openPage } from '../../support/browser.ts';
import { tiltyard } from '../../support/cli.ts';
import { withMarkdown } from './support.ts';

const picture = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
const show = ({ folder }) => tiltyard(folder, ['show', '.', '--format', 'html']);

browserTest('the page has its maths as MathML and its samples, and fits a phone', async () => {
  const long = Array.from({ length: 60 }, (_, at) => at).join('+');
  const text = `# Sum\n\n$a$, \\(\\color{red}b\\), $5 or $6\n\n$$\\frac{1}{2}$$\n\n\\[${long}\\]\n\n$${long}$`;
  const page = await openPage((await show(withMarkdown(text))).stdout, { viewport: { width: 360, height: 700 } });
  expect(await page.locator('math').count()).toBe(5);
  const [above, below] = await Promise.all([0, 1].map((at) => page.locator('mfrac mn').nth(at).boundingBox()));
  expect(above.y).toBeLessThan(below.y);
  expect(await page.locator('p').first().textContent()).toBe('a, b, $5 or $6');
  expect(await page.locator('.sample pre').allTextContents()).toEqual(['1 <b>2', '3']);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

browserTest('a phone shows a sample to its last character', async () => {
  const line = 'To get from a1 to b2 takes 4 knight moves.';
  const files = { 'p/testcases/sample/01.in': `${line}\n`, 'p/testcases/sample/01.out': `${line.repeat(3)}\n` };
  const page = await openPage((await show(withMarkdown('# Sum', files))).stdout, {
    viewport: { width: 360, height: 700 },
  });
  const boxes = page.locator('.sample pre');
  expect(await boxes.allTextContents()).toEqual([line, line.repeat(3)]);
  expect(await boxes.evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth))).toEqual([0, 0]);
});

browserTest('a sample that is a call has every step and the whole of each argument', async () => {
  const numbers = Array.from({ length: 80 }, (_, at) => at);
  const steps = numbers.slice(0, 10);
  const problem = withMarkdown('# Bag', {
    'p/problem.yaml': 'call: Bag',
    'p/testcases/sample/01.in': `${JSON.stringify(['Bag', ...steps.map(() => 'add')])}\n${JSON.stringify([[numbers], ...steps.map((at) => [at])])}`,
    'p/testcases/sample/01.out': JSON.stringify([null, ...steps]),
  });
  const page = await openPage((await show(problem)).stdout);
  expect((await page.locator('.sample pre').first().textContent()).split('\n')).toEqual([
    `new Bag([${numbers.join(', ')}])`,
    ...steps.map((at) => `  .add(${at})`),
  ]);
});

browserTest('HTML, scripts and their links stay text', async () => {
  const text = String.raw`<script>alert(1)</script>

<img src=x onerror=alert(2)> [a](javascript:alert(3)) <javascript:alert(4)> <b onclick="alert(5)">b</b>

$\href{javascript:alert(6)}{c}$ $\text{</math><script>alert(7)</script>}$ [d](https://example.com/"onclick="x)`;
  const page = await openPage((await show(withMarkdown(text))).stdout);
  expect(await page.locator('script, img, [onclick], [onerror]').count()).toBe(0);
  expect(await page.locator('body [href]').allTextContents()).toEqual(['d']);
  expect(await page.locator('main').textContent()).toContain('<script>alert(1)</script>');
});

browserTest(
  "only the pictures that the statement names, and that are the problem's public files, are inside",
  async () => {
    const names = [
      'my%20own.svg',
      'testcases/main/01.svg',
      'link.svg',
      '../outside.svg',
      'reference.ts',
      'https://example.com/a.png',
    ];
    const problem = withMarkdown(names.map((name) => `![](${name})`).join(' '), {
      ...{ 'p/my own.svg': picture(7), 'p/unnamed.svg': picture(1), 'p/testcases/main/01.svg': picture(2) },
      ...{ 'outside.svg': picture(3), 'p/reference.ts': '' },
    });
    symlinkSync('testcases/main/01.svg', join(problem.folder, 'link.svg'));
    const { stdout, stderr } = await show(problem);
    const page = await openPage(stdout);
    expect(await page.locator('img').evaluateAll((all) => all.map((each) => each.naturalWidth))).toEqual([7]);
    expect(stderr.match(/is left out/g)).toHaveLength(5);
  },
);
