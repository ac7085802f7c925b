import { expect, test } from 'vitest';
import { classOf, js, SUM_CASES } from '../../support/class.ts';
import { folderWith, tiltyard, tiltyardJson } from '../../support/cli.ts';
import { expectRefusal } from '../../support/judging.ts';
import { has } from '../../support/tools.ts';

const PRODUCT = { 'product/secret/1.in': '3 4\n', 'product/secret/1.out': '12\n' };
const problemsWith = (...lines) => ({
  ...SUM_CASES,
  ...PRODUCT,
  'assignment.yaml': `problems:\n${lines.map((line) => `  - { ${line}, points: 10 }\n`).join('')}`,
});
const TWO = problemsWith('problem: ./sum', 'problem: ./product');
const GRADE = ['grade', 'assignment.yaml', 'class'];
const gradeIn = async (folder, ...args) => (await tiltyardJson(folder, [...GRADE, ...args])).report;
const scoresOf = ({ students }) =>
  Object.fromEntries(students.map(({ id, problems }) => [id, problems.map(({ rawScore }) => rawScore)]));

const MAIN =
  '#include <stdio.h>\n#include "op.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", F(a, b)); }';
const calling = (name) => MAIN.replace('F', name);

test.runIf(has('cc'))('a program links another problem’s file where it needs it, and only there', async () => {
  const folder = classOf(
    {
      borrows: {
        'op.h': 'int add(int, int), mul(int, int);',
        'sum.c': calling('add'),
        'product.c': calling('mul'),
        'sum_ops.c': 'int add(int a, int b) { return a + b; }\nint mul(int a, int b) { return a * b; }',
      },
      twins: {
        'op.h': 'int op(int, int);',
        'sum/main.c': calling('op'),
        'sum/op.c': 'int op(int a, int b) { return a + b; }',
        'product/main.c': calling('op'),
        'product/op.c': 'int op(int a, int b) { return a * b; }',
      },
    },
    TWO,
  );
  expect(scoresOf(await gradeIn(folder))).toEqual({ borrows: [10, 10], twins: [10, 10] });
});

test('test files get the modules that they import, whatever their problem is called', async () => {
  const folder = classOf(
    {
      s: { 'one.ts': 'export default 1;', 'two.ts': 'export default 2;' },
      t: { 'lab1/one.ts': 'export default 1;', 'starter/one.ts': 'export default 0;' },
    },
    {
      ...problemsWith('problem: ./lab1', 'problem: ./lab2, file: "two.*"'),
      'lab1/a.test.ts': "import one from './one'; it('a', () => expect(one).toBe(1));",
      'lab2/a.test.ts': "import one from './one'; import two from './two'; it('a', () => expect(one + two).toBe(3));",
    },
  );
  expect(scoresOf(await gradeIn(folder))).toEqual({ s: [10, 10], t: [10, 0] });
});

test('the number that Canvas gives an upload is told from a problem’s own', async () => {
  const folder = folderWith({
    ...problemsWith('problem: ./sum, file: "part-1.*"', 'problem: ./product, file: "part-2.*"'),
    'class/both_1_11_part-1.js': js(),
    'class/both_1_12_part-2.js': js('a * b'),
    'class/one_2_13_part-2.js': js('a * b'),
    'class/again_3_14_part-1-2.js': js(),
  });
  expect(scoresOf(await gradeIn(folder))).toEqual({ 1: [10, 10], 2: [0, 10], 3: [10, 0] });
});

test('of two uploads, the one that --entry names is graded, though the pattern takes only the other', async () => {
  const folder = folderWith({
    ...problemsWith('problem: ./sum, file: "sum.js"', 'problem: ./product'),
    'class/s_1_11_sum.js': js('0'),
    'class/s_1_12_sum-1.js': js(),
  });
  expect(scoresOf(await gradeIn(folder, '--entry', '1=sum-1.js'))).toEqual({ 1: [10, 0] });
});

test('misnamed answers are named, even in a folder that a pattern takes, and --entry places them', async () => {
  const folder = classOf(
    { unnamed: { 'a.js': js(), 'b.js': js('a * b') }, wrapped: { 'summer/sum.js': js(), 'summer/b.js': js('a * b') } },
    TWO,
  );
  const report = await gradeIn(folder);
  expect(report.students.map(({ unusedFiles }) => unusedFiles)).toEqual([['a.js', 'b.js'], ['summer/b.js']]);
  expectRefusal(await tiltyard(folder, [...GRADE, '--entry', 'unnamed=a.js']), /--entry/, /<problem>:a\.js/);
  const entries = ['unnamed=sum:a.js', 'unnamed=product:b.js', 'wrapped=product:b.js'];
  const placed = await gradeIn(folder, ...entries.flatMap((entry) => ['--entry', entry]));
  expect(scoresOf(placed)).toEqual({ unnamed: [10, 10], wrapped: [10, 10] });
});

test('a doubtful penalty, an idle adjustment and a problem that nobody answered are each listed', async () => {
  const row = (id, status) => `Participant ${id},s${id},${status},,20,"Tuesday, 3 March 2026, 9:30 AM",-,\n`;
  const folder = folderWith({
    ...TWO,
    'assignment.yaml': `${TWO['assignment.yaml']}due: 2026-03-01T23:59Z\nlate: { percentPerDay: 10 }\n`,
    ...Object.fromEntries([1, 2, 3].map((id) => [`class/s${id}_${id}_assignsubmission_file/sum.js`, js()])),
    'roster.csv': [
      'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n',
      row(1, 'Submitted for grading'),
      ...[2, 3].map((id) => row(id, 'Submitted for grading - 1 day late')),
      row(4, 'No submission'),
    ].join(''),
    'a.csv': 'id,add,due\n3,,2026-02-04\n4,2,\n',
  });
  const { students, warnings } = await gradeIn(folder, '--roster', 'roster.csv', '--adjustments', 'a.csv');
  expect(students.map(({ score, notes }) => [score, notes.join()])).toEqual([
    [8, expect.stringContaining('the roster says "Submitted for grading"')],
    [8, ''],
    [0, expect.stringContaining('line 2, brings the deadline forward, to 2026-02-04')],
    [null, expect.stringContaining('line 3, has no effect until there is a score for product, sum')],
  ]);
  expect(warnings.join()).toContain('Nobody has a file for product');
});

test('a problem on which the whole class fails every case is pointed out', async () => {
  const work = { 'sum.js': 'console.log(-1);', 'product.js': 'console.log(-1);' };
  const students = { a: work, b: work, c: work, d: work, e: { ...work, 'product.js': 'console.log(12);' } };
  const { warnings } = await gradeIn(classOf(students, TWO));
  expect(warnings).toEqual([expect.stringContaining('None of the 5 programs for sum passed a case.')]);
});
