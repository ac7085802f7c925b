import { expect, test } from 'vitest';
import { folderWith, judgeOnce, tiltyardJson } from '../support/cli.ts';

const DEEP = 'const deep = (n: number): number => (n === 0 ? 1 : 0 + deep(n - 1));';

test.each([
  ['lets it through', 'console.log(deep(200_000))'],
  ['catches it', 'try { console.log(deep(200_000)); } catch { console.log(0); }'],
  ['handles it as a rejection', '(async () => deep(200_000))().then(console.log, () => console.log(0))'],
  ['listens for it', "process.on('uncaughtException', () => console.log(0)); console.log(deep(200_000))"],
])('a solution that would overflow a shallow stack and %s gets a deep one', async (_, use) => {
  expect((await judgeOnce(`${DEEP} ${use}`)).verdict).toBe('AC');
});

test('a slow solution that printed some debugging first is TLE, not OLE', async () => {
  const code = "console.error('debug\\n'.repeat(50_000)); for (;;);";
  expect((await judgeOnce(code, { flags: ['--time-limit', '1'] })).verdict).toBe('TLE');
});

test('files that are bundled together behave as Node would run them', async () => {
  const programs = {
    parent: {
      'main.js': "console.log(require('./lib').one)",
      'lib.js': "exports.one = 1; if (!module.parent) console.log('self-test');",
    },
    text: {
      'main.js': "console.log(Number(require('./lib').name.length === 12))",
      'lib.js': "exports.name = 'require.main';",
    },
    cycle: {
      'main.js': "exports.one = 1; if (require.main === module) require('./lib');",
      'lib.js': "console.log(require('./main').one)",
    },
    optional: { 'main.js': "if (process.env.LOCAL) require('./debug');\nconsole.log(1)" },
  };
  const files = Object.entries(programs).flatMap(([name, own]) =>
    Object.entries(own).map(([file, text]) => [`${name}/${file}`, text]),
  );
  const folder = folderWith({ 'cases/1.in': '', 'cases/1.out': '1', ...Object.fromEntries(files) });
  const { report } = await tiltyardJson(folder, ['run', 'cases', ...Object.keys(programs)]);
  expect(report.results.map(({ solution, verdict }) => [solution, verdict])).toEqual(
    Object.keys(programs).map((name) => [name, 'AC']),
  );
});
