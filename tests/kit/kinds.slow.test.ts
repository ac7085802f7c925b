import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { answering, validator } from '../support/package.ts';
import { filesUnder } from '../support/workspace.ts';
import { INTERACTIVE, KINDS, talking } from './problems.ts';
import { expectNothingHidden, handedOut, runInKit, writeKit } from './support.ts';

async function kitOf(files, ...flags) {
  const folder = folderWith(files);
  const made = await writeKit(folder, ...flags);
  expect(made.exitCode, made.stderr).toBe(0);
  const kit = handedOut(folder);
  expectNothingHidden(kit);
  return { kit, said: made.stdout };
}

async function expectToTellApart(kit, right, wrong, options = {}) {
  const passing = await runInKit(kit, right, options);
  expect(passing.stdout, passing.stderr).toMatch(/✓ AC .* public cases only/);
  expect(passing.stdout).not.toMatch(/points/);
  expect(await runInKit(kit, wrong, options)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('✗ WA') });
}

test.each(Object.keys(KINDS))(
  '%s: the kit holds nothing hidden, and its command tells right from wrong',
  async (kind) => {
    const { files, right, wrong, name } = KINDS[kind];
    await expectToTellApart((await kitOf(files)).kit, right, wrong, { name });
  },
);

test('a checker is left out and both sides are told, unless the teacher includes it with what it imports', async () => {
  const files = {
    ...KINDS.checker.files,
    'p/checker.js': validator("end(require('./lib/even.js')(text));"),
    'p/lib/even.js': 'module.exports = (n) => n % 2 === 0;',
  };
  const without = await kitOf(files);
  expect(without.said).toContain('give --with checker');
  expect(JSON.stringify(filesUnder(without.kit))).not.toContain('even');
  expect((await runInKit(without.kit, answering(10))).stderr).toContain('WA here means only');
  const included = await kitOf(files, '--with', 'checker');
  expect(included.said).toContain('Students can read the checker: p/checker.js, p/lib/even.js.');
  await expectToTellApart(included.kit, answering(10), answering(9));
});

test("a package's validator comes with its arguments and constants", async () => {
  const { kit } = await kitOf(
    {
      ...KINDS['Kattis package'].files,
      'p/data/sample/test_group.yaml': 'output_validator_args: ["5"]',
      'p/output_validator/check.js': validator('end(!args[3] || text == args[3] * {{factor}});'),
    },
    ...['--with', 'checker', '--time-limit', '20'],
  );
  await expectToTellApart(kit, answering(10), answering(8), { name: 'mine.js' });
});

test.each([
  ['a validator', { 'p/output_validator/check.js': validator('end(text != 4);') }],
  ['none', {}],
])('a sample is as the statement shows it, in a package with %s', async (_, more) => {
  const { files, right, wrong, name } = KINDS['Kattis package'];
  const sample = { '1.in': '4 CANARY\n', '1.ans': 'CANARY\n', '1.in.statement': '0\n', '1.ans.statement': '0.01\n' };
  const samples = Object.fromEntries(Object.entries(sample).map(([key, text]) => [`p/data/sample/${key}`, text]));
  const { kit } = await kitOf({ ...files, ...samples, ...more }, '--time-limit', '20');
  await expectToTellApart(kit, right, wrong.replace('3 * n', '1'), { name });
});

test('a teacher who grades with --typecheck can have the kit do so too', async () => {
  const { kit } = await kitOf(KINDS.call.files, '--typecheck');
  const { stdout } = await runInKit(kit, `${KINDS.call.right}export const text: string = 1;`);
  expect(stdout).toContain('✗ CE');
});

test('an interactor is left out, so that nothing can run, unless the teacher includes it', async () => {
  const without = await kitOf(INTERACTIVE);
  expect(without.said).toContain('give --with interactor');
  expect(JSON.stringify(filesUnder(without.kit))).not.toMatch(/SECRET-STRATEGY|tiltyard run/);
  expectRefusal(await tiltyard(without.kit, ['run', '.', 'README.md']), 'no case', "teacher's interactor");
  await expectToTellApart((await kitOf(INTERACTIVE, '--with', 'interactor')).kit, talking(2), talking(3));
});

test('provided files that only hidden tests use are named, and can be added', async () => {
  const folder = folderWith(KINDS['test files'].files);
  expect((await writeKit(folder)).stdout).toContain('the provided support/CANARY.txt, support/answers.ts.');
  await writeKit(folder, '--with', 'provided');
  expect(filesUnder(join(folder, 'out'))).toHaveProperty(['support/answers.ts']);
});

test('an assignment has a page and a command for each problem, and the starter code', async () => {
  const renamed = (files, id) => Object.entries(files).map(([path, text]) => [path.replace('p/', `${id}/`), text]);
  const folder = folderWith({
    ...Object.fromEntries([...renamed(KINDS.plain.files, 'one'), ...renamed(KINDS.call.files, 'two')]),
    'assignment.yaml': `problems: [{ problem: one, points: 1 }, { problem: two, points: 2, file: "b.*" }]
starter: start\nadjustments: marks.csv # CANARY`,
    'marks.csv': 'id,score,comment\nCANARY,1,CANARY',
    'start/b.ts': KINDS.call.wrong,
    'start/.git/HEAD': 'CANARY',
  });
  expect((await tiltyard(folder, ['kit', 'assignment.yaml', '--out', 'out'])).stdout).toContain(
    'Not handed out: start/.git',
  );
  const kit = handedOut(folder);
  expectNothingHidden(kit);
  expect(Object.keys(filesUnder(kit))).toEqual(expect.arrayContaining(['one.html', 'two.html', 'starter/b.ts']));
  await expectToTellApart(kit, KINDS.plain.right, KINDS.plain.wrong);
  await expectToTellApart(kit, KINDS.call.right, KINDS.call.wrong, { problem: 1, name: 'starter/b.ts' });
  expectRefusal(await tiltyard(kit, ['run', '.', 'mine.ts']), 'several problems', 'public/one, public/two');
});

test("the kit has the teacher's limits, languages and packages", async () => {
  const library = {
    'node_modules/twice/package.json': '{ "name": "twice", "version": "1.2.3" }',
    'node_modules/twice/index.js': 'module.exports = (n) => 2 * n;',
  };
  const { kit, said } = await kitOf(
    {
      ...KINDS.checker.files,
      ...library,
      'tiltyard.yaml': '# CANARY\npackages: [twice]\nlanguages: { cpp: { compile: [g++, -DCOURSE], readable: [lib] } }',
    },
    ...['--memory-limit', '300'],
  );
  const files = filesUnder(kit);
  expect(JSON.parse(files['package.json']).dependencies).toEqual({ twice: '1.2.3' });
  expect(files['tiltyard.yaml']).toMatch(/-DCOURSE\s+readable:\s+- lib\n/);
  expect(said).toContain('Your languages read lib, which the kit does not bring.');
  writeFiles(kit, library);
  const { stdout } = await runInKit(kit, answering("require('twice')(n)"));
  expect(stdout).toMatch(/20 s, 300 MiB.*\n✓ AC/);
});

test('no report from a kit reads as full marks, whichever of its folders is named', async () => {
  const { kit } = await kitOf(KINDS.call.files);
  const flags = ['html', 'markdown', 'junit'].flatMap((format) => ['--format', format]);
  await runInKit(kit, KINDS.call.right, { flags });
  const reports = Object.values(filesUnder(join(kit, 'reports')));
  expect(reports).toHaveLength(4);
  for (const report of reports) expect(report).toMatch(/public cases only|only the public cases/);
  for (const folder of ['public', 'public/p', 'public/p/sample']) {
    const { results } = JSON.parse((await tiltyard(kit, ['run', folder, 'mine.ts', '--json'])).stdout);
    expect(results).toMatchObject([{ verdict: 'AC', score: 0, maxScore: 0, publicOnly: true }]);
  }
});
