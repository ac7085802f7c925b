import { describe, expect, test } from 'vitest';
import { expectAll, judgeEach } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

describe.each(BACK_ENDS)('%s', (sandbox) => {
  const flags = ['--sandbox', sandbox];

  test("another judge's habit is RE, with a hint that names it and shows how to read stdin", async () => {
    const habits = {
      'input.txt': "require('fs').readFileSync('input.txt', 'utf8');",
      'dev/stdin': "require('fs').readFileSync('dev/stdin', 'utf8');",
      'readline()': 'console.log(readline());',
      OUTPUT_PATH: "require('fs').createWriteStream(process.env.OUTPUT_PATH).end('1');",
    };
    const solutions = Object.fromEntries(Object.values(habits).map((code, index) => [`habit${index}.js`, code]));
    const results = await judgeEach(solutions, { flags });
    expectAll(results, 'RE');
    for (const [index, habit] of Object.keys(habits).entries()) {
      expect(results[`habit${index}.js`].hints).toEqual([expect.stringContaining(habit)]);
      expect(results[`habit${index}.js`].hints[0]).toContain('readFileSync(0');
    }
  });

  test("a crash is RE even after the right answer, and points into the user's own file", async () => {
    const thrower =
      "interface Gone {\n  x: number;\n}\nexport function fail(): void {\n  throw new Error('boom');\n}\n";
    const results = await judgeEach(
      {
        'single.ts': `${thrower}console.log(1);\nconsole.error('my note');\nfail();`,
        'module.ts': `${thrower}await 0;\nfail();`,
        folder: { 'main.ts': "import { fail } from './lib/fail';\nfail();", 'lib/fail.ts': thrower },
        'code.ts': 'console.log(1); process.exit(137);',
        'unsettled.ts': 'await new Promise(() => {});',
      },
      { flags },
    );
    expectAll(results, 'RE');
    const at = (file) => ({ message: 'Error: boom', location: { file, line: 5, code: "throw new Error('boom');" } });
    expect(results).toMatchObject({
      'single.ts': { ...at('single.ts'), stderr: 'my note' },
      'module.ts': at('module.ts'),
      folder: at('folder/lib/fail.ts'),
      'code.ts': { message: 'Exited with code 137.' },
      'unsettled.ts': { message: expect.stringContaining('top-level await') },
    });
  });
});
