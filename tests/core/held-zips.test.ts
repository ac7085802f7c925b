import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { grade, loadProblem, openHarness, renderFeedback } from '../../harness/index.ts';
import { unpackingOf } from '../../harness/problem/packed/unpacked.ts';
import { folderWith } from '../support/cli.ts';
import { zipOf } from '../support/zip.ts';

const answering = (answer, input = '1') => zipOf({ '1.in': input, '1.out': answer });

async function opened() {
  const folder = folderWith({ 'p.zip': await answering('42'), 'main.js': 'console.log(42)' });
  const harness = await openHarness({ unconfined: true });
  onTestFinished(harness.close);
  return { harness, zip: join(folder, 'p.zip'), solution: join(folder, 'main.js') };
}

test("a zip's folder goes with its last snapshot", async () => {
  const { harness, zip } = await opened();
  const [first, second] = await Promise.all([harness.load(zip), harness.load(zip)]);
  const { folder } = unpackingOf(zip);
  await first.release();
  expect(existsSync(folder)).toBe(true);
  await second.release();
  expect(existsSync(folder)).toBe(false);
});

test('a harness reads a changed zip again, and keeps only the latest until it closes', async () => {
  const { harness, zip, solution } = await opened();
  expect((await harness.judge(zip, solution)).verdict).toBe('AC');
  const old = unpackingOf(zip).folder;
  writeFileSync(zip, await answering('43'));
  expect((await harness.judge(zip, solution)).verdict).toBe('WA');
  const { folder } = unpackingOf(zip);
  expect([existsSync(old), existsSync(folder)]).toEqual([false, true]);
  await harness.close();
  expect(existsSync(folder)).toBe(false);
});

test('what loadProblem gave outlasts the harness that unpacked it', async () => {
  const { harness, zip } = await opened();
  await harness.load(zip);
  const { cases } = loadProblem(zip);
  await harness.close();
  expect(existsSync(cases[0].inputFile)).toBe(true);
});

test("an assignment's zip is let go, and its inputs still reach the feedback", async () => {
  const folder = folderWith({
    'p.zip': await answering('42', `${'1\n'.repeat(90)}last-line`),
    'assignment.yaml': 'problems: [{ problem: p.zip, points: 10 }]',
    'class/ada.js': 'console.log(7)',
  });
  const report = await grade(join(folder, 'assignment.yaml'), join(folder, 'class'), { unconfined: true });
  expect(unpackingOf(join(folder, 'p.zip'))).toBeUndefined();
  expect(renderFeedback(report, 'ada', { reveal: 'all' })).toContain('last-line');
});
