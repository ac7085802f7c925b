import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Report } from '../harness/model/report.ts';
import { writeWhole } from '../harness/system/files.ts';
import { dependencyFolder, packageFile } from '../harness/system/installation.ts';
import { BARE_ENV, type Figure, folderWith, sideBySide, tiltyard } from './support.ts';

const TEST_COUNT = 20;
const SOLUTION = 'export const sorted = (values: number[]): number[] => values.toSorted((a, b) => a - b);\n';

function testFile(): string {
  const tests = Array.from(
    { length: TEST_COUNT },
    (_, n) => `  it('sorts list ${n}', () => expect(sorted([${n + 2}, ${n}, 100])).toEqual([${n}, ${n + 2}, 100]));`,
  );
  const imports = "import { describe, expect, it } from 'vitest';\nimport { sorted } from './sorted';";
  return `${imports}\ndescribe('sorted', () => {\n${tests.join('\n')}\n});\n`;
}

export async function testFileRun(): Promise<Figure[]> {
  const cwd = folderWith({
    'sorted.ts': SOLUTION,
    'sorted.test.ts': testFile(),
    'package.json': '{ "type": "module" }',
  });
  symlinkSync(packageFile('node_modules'), join(cwd, 'node_modules'));
  const vitest = [join(dependencyFolder('vitest'), 'vitest.mjs'), 'run'];
  const judge = async (): Promise<number> => {
    const { ms, report } = await tiltyard<Report>(['run', cwd, join(cwd, 'sorted.ts')]);
    const [result] = report.results;
    if (result?.verdict === 'AC' && result.cases.length === TEST_COUNT && result.sandbox.confined) return ms;
    throw new Error(`Expected ${TEST_COUNT} tests to pass, confined.`);
  };
  const { theirs, first, ours } = await sideBySide(15, {
    theirs: async () => (await execa(process.execPath, vitest, { ...BARE_ENV, cwd })).durationMs,
    first() {
      writeWhole(join(cwd, 'sorted.test.ts'), `${testFile()}// ${Date.now()}\n`);
      return judge();
    },
    ours: judge,
  });
  const ratio = (ms: number): string =>
    `${(ms / theirs).toFixed(2)} × (${Math.round(ms)} ms against ${Math.round(theirs)})`;
  return [
    {
      what: `A file of ${TEST_COUNT} tests, against vitest run`,
      measured: `${ratio(ours)}; the first run after the file changes, ${ratio(first)}`,
      target: 'at most 0.5 ×',
      isMet: ours <= theirs / 2,
    },
  ];
}
