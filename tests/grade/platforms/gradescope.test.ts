import { expect, test } from 'vitest';
import { zipWith } from '../../support/zip.ts';
import { read, readWith } from '../intake/support.ts';

const METADATA = `---
submission_901:
  :submitters:
  - :name: Student One
    :sid: '0071'
    :email: s1@example.org
  :created_at: &1 2026-03-01 23:59:01.123456000 Z
  :results:
    output: !binary |-
      /w==
    tests: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {}
  :history:
  - :created_at: *1
...
submission_902:
  :submitters:
  - :name: Student Two
    :sid:
    :email: s2@example.org
  - :name: Student Three
    :sid: 0073
  :created_at: 2026-03-02 01:00:00.000000000 -08:00
submission_903:
  :submitters:
  - :name: Student Four
    :sid: s4
`;
const exported = (files, metadata = METADATA, wrapper = 'assignment_5_export') => [
  [`${wrapper}/submission_metadata.yml`, metadata],
  ...files.map((path) => [`${wrapper}/${path}`, '']),
];

test('an export gives each submitter a name, an id and a time, and loses nobody', async () => {
  const files = ['submission_901/a.ts', 'submission_902/b.ts', 'submission_999/c.ts'];
  const { found, of, warnings } = await read(zipWith(exported(files)));
  expect(found).toEqual({
    '0071': 'a.ts',
    's2@example.org': 'b.ts',
    '0073': 'b.ts',
    s4: 'no-solution',
    submission_999: 'c.ts',
  });
  expect(of['0071']).toMatchObject({
    student: { name: 'Student One' },
    account: { platform: 'gradescope', id: '0071', email: 's1@example.org' },
    submitted: { time: '2026-03-01T23:59:01Z' },
  });
  expect(of['0073']).toMatchObject({ team: 'submission_902', submitted: { time: '2026-03-02T01:00:00-08:00' } });
  expect([of['0071'].team, warnings]).toEqual([undefined, []]);
});

test.each(['a: [', 'submission_901: 1'])(
  'metadata that says "%s" is refused, or left out by a layout',
  async (text) => {
    const zip = await zipWith(exported(['submission_901/main.ts'], text));
    await expect(read(zip)).rejects.toThrow(/^Cannot read submission_metadata.yml: .+\.$/);
    const { found, warnings } = await readWith(zip, { layout: 'wrapped' });
    expect([found, warnings[0]]).toEqual([{ submission_901: 'main.ts' }, expect.stringContaining('left out')]);
  },
);

test('two exports side by side are not two students', async () => {
  const { found } = await read(
    zipWith(['a', 'b'].flatMap((name) => exported(['submission_901/a.ts'], METADATA, name))),
  );
  expect(found).toEqual({ a: 'unreadable', b: 'unreadable' });
});
