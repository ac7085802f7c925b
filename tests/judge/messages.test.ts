import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tiltyard, tiltyardJson } from '../support/cli.ts';
import { answering, CASES, commandOn, packageWith, TIMED, TRIMMINGS, validator } from '../support/package.ts';

test.each([
  ['teammessage.txt', true],
  ['other.txt', false],
])('students never read judgemessage.txt, with %s beside it', async (file, isTold) => {
  const folder = packageWith({
    ...{ 'problem.yaml': TIMED, ...CASES, '../class/s1.js': '' },
    'output_validator/check.js': validator(
      `write('judgemessage.txt', 'the-secret'); write('${file}', 'try-again'); end(false);`,
    ),
  });
  const { report } = await tiltyardJson(folder, ['grade', 'double', 'class', '--unconfined', '--reveal', 'all']);
  await tiltyard(folder, ['run', 'double', 'class/s1.js', '--unconfined', '--format', 'gradescope']);
  expect(report.results[0].cases[0].message).toBe('the-secret');
  for (const name of ['feedback/s1.html', 'results.json']) {
    const text = readFileSync(join(folder, 'reports', name), 'utf8');
    expect([text.includes('the-secret'), text.includes('try-again')]).toEqual([false, isTold]);
  }
});

test('a required message is looked for in the whole of judgemessage.txt, and only there', async () => {
  const { report } = await commandOn(
    {
      ...{ 'problem.yaml': TIMED, ...CASES, ...TRIMMINGS, 'submissions/accepted/other.js': answering('n + n') },
      'output_validator/check.js': validator(
        "write('judgemessage.txt', 'x\\n'.repeat(9000) + 'at last'); write('teammessage.txt', 'for the team'); end(true);",
      ),
      'submissions/submissions.yaml':
        'accepted/right.js: { message: at last }\naccepted/other.js: { message: for the team }',
    },
    'verify',
  );
  expect(report.results.map(({ expected }) => expected)).toEqual(['AC within its requirements', 'AC']);
});
