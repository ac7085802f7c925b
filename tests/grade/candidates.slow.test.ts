import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { classOf, js, SUM_CASES } from '../support/class.ts';
import { CLI, tiltyardJson } from '../support/cli.ts';

const ASSIGNMENT = 'version: 1\ntitle: Lab\nproblems:\n  - { problem: ./sum, points: 100, file: "*.js" }\n';
const pageIn = (folder) => readFileSync(join(folder, 'reports/index.html'), 'utf8');
const packedIn = (folder) =>
  Array.from(pageIn(folder).matchAll(/data-packed="\w+">([^<]+)/g), ([, text]) =>
    gunzipSync(Buffer.from(text, 'base64')),
  ).join();
const attentionIn = (folder) => /Needs your attention.*?<\/section>/s.exec(pageIn(folder))?.[0] ?? '';

test.each(['sum', 'assignment.yaml'])(
  'with %s, an unclear entry shows its sources and a line that a shell takes',
  async (work) => {
    const files = { 'a.js': js('3', '// mark-of-a'), "it's  $HOME (2).js": js('a + b', '// mark-of-b') };
    const folder = classOf({ '-s 1': files, s2: { 'a.js': js() } }, { ...SUM_CASES, 'assignment.yaml': ASSIGNMENT });
    const { report } = await tiltyardJson(folder, ['grade', work, 'class', '--unconfined']);
    const options = report.results[0].notes.filter((note) => note.startsWith('--entry'));
    expect(packedIn(folder)).toMatch(/mark-of-a.*mark-of-b/s);
    expect(attentionIn(folder)).toMatch(/--entry=.*a\.js.*--entry=.*s {2}\$HOME \(2\)\.js/s);
    const line = `"$0" "$1" grade ${work} class --unconfined --json ${options[1]}`;
    const { stdout } = await execa('sh', ['-c', line, process.execPath, CLI], { cwd: folder });
    expect(JSON.parse(stdout).results[0]).toMatchObject({ solution: '-s 1', score: 100 });
  },
);

test('a compile error needs attention, until the teacher gives a score', async () => {
  const folder = classOf(
    { s1: { 'a.js': '\nlet = = 1' }, s2: { 'a.js': js() } },
    { ...SUM_CASES, 'mine.csv': 'id,score\ns1,40\n' },
  );
  const grade = ['grade', 'sum', 'class', '--unconfined'];
  await tiltyardJson(folder, grade);
  expect(attentionIn(folder)).toMatch(/Compile error <b>1<.*s1.*a\.js:2: Unexpected/s);
  await tiltyardJson(folder, [...grade, '--adjustments', 'mine.csv']);
  expect(attentionIn(folder)).not.toContain('Compile error');
});
