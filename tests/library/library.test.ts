import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../../harness/index.ts';
import { folderWith } from '../support/cli.ts';
import { parseXml } from '../support/reports.ts';
import { printing, sumWorkspace } from '../support/workspace.ts';

test('generate writes the cases, and verify holds solutions to them', async () => {
  const workspace = sumWorkspace({
    'solutions/sum/accepted/a.js': printing('a + b'),
    'solutions/sum/wrong-answer/b.js': printing('a + b'),
  });
  const checked = await library.generate('sum', { workspace, check: true });
  expect([checked.problems[0].changes.length, existsSync(join(workspace, 'testcases'))]).toEqual([5, false]);
  expect(await library.generate(null, { workspace })).toMatchObject({
    command: 'generate',
    problems: [{ generated: 2 }],
  });
  const report = await library.verify(null, { workspace });
  expect(report.results).toMatchObject([
    { verdict: 'AC', expected: 'AC' },
    { verdict: 'AC', expected: 'WA' },
  ]);
  expect(parseXml(library.renderReport(report, 'junit')).failures).toBe('1');
  expect(() => library.renderReport(report, 'csv')).toThrow(library.InputError);
});

test('stress takes three loose files', async () => {
  const folder = folderWith({
    'mine.js': printing('a > 8 ? 0 : a + b'),
    'brute.js': printing('a + b'),
    'gen.js': 'console.log(process.argv[2] % 10, 1)',
  });
  const [against, generator] = [join(folder, 'brute.js'), join(folder, 'gen.js')];
  const report = await library.stress(null, join(folder, 'mine.js'), {
    against,
    generator,
    seed: 1,
    shrinkSeconds: 0,
  });
  expect(report.counterexample).toMatchObject({ input: '9 1\n', expected: '10\n' });
  expect(() => library.renderReport(report, 'json')).toThrow(library.InputError);
});

test('a class gives its gradebook, feedback and filled roster', async () => {
  const folder = folderWith({
    ...{ 'p/1.in': '1 2', 'p/1.out': '3', 'class/s1.js': `${printing('a + b')}// made-up remark`, 'class/s2.js': '' },
    'roster.csv': 'id,name\ns1,s1\ns2,s2\ns3,s3\n',
  });
  const report = await library.grade(join(folder, 'p'), join(folder, 'class'), {
    roster: join(folder, 'roster.csv'),
    unconfined: true,
  });
  expect(library.fillRoster(report).toString()).toBe('id,name,Score\ns1,s1,100\ns2,s2,0\ns3,s3,\n');
  expect(library.renderReport(report, 'csv')).toMatch(/s1,.*100/);
  expect(library.renderFeedback(report, 's1')).toContain('made-up remark');
  const readBack = JSON.parse(library.renderReport(report, 'json'));
  expect(library.renderReport(readBack, 'html')).toMatch(/^<!doctype html>/i);
  expect(() => library.fillRoster(readBack)).toThrow('no roster');
});

test('a problem that a program wrote itself, or whose cases or groups it changed, is refused', async () => {
  const folder = folderWith({
    'c/1.in': '1 2',
    'c/1.out': '3',
    'c/2.in': '1 3',
    'c/2.out': '4',
    'a.js': printing('a + b'),
  });
  const loaded = library.loadProblem(join(folder, 'c'), { timeMs: 10_000 });
  const judged = (problem) => library.judge(problem, join(folder, 'a.js'));
  await expect(judged({ id: 'own', folder, cases: loaded.cases })).rejects.toThrow('not a problem that was loaded');
  await expect(judged({ ...loaded, cases: loaded.cases.slice(1) })).rejects.toThrow('changed after it was loaded');
  await expect(judged({ ...loaded, groups: [{ ...loaded.groups[0], points: 7 }] })).rejects.toThrow('changed after');
  expect(await judged(JSON.parse(JSON.stringify(loaded)))).toMatchObject({ verdict: 'AC', score: 100 });
});
