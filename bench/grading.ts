import { readFileSync } from 'node:fs';
import type { GradeReport } from '../harness/model/grade.ts';
import { packageFile } from '../harness/system/installation.ts';
import { solve } from '../problems/knight-moves/reference.ts';
import { type Figure, folderWith, KNIGHT_SOLUTION, seconds, tiltyard } from './support.ts';

/** Every third student is wrong, and no two files are the same, so that none can borrow another's results. */
export function classOf(size: number): string {
  const sources = [
    KNIGHT_SOLUTION,
    KNIGHT_SOLUTION,
    packageFile('solutions', 'knight-moves', 'wrong-answer', 'formula.ts'),
  ];
  const texts = sources.map((file) => readFileSync(file, 'utf8'));
  const files = Array.from({ length: size }, (_, id) => [`student-${id}.ts`, `${texts[id % texts.length]}// ${id}\n`]);
  return folderWith(Object.fromEntries(files));
}

export async function regrade(): Promise<Figure[]> {
  const [args, out] = [['grade', 'knight-moves', classOf(100)], folderWith()];
  const first = await tiltyard<GradeReport>(args, out);
  const second = await tiltyard<GradeReport>(args, out);
  const measured = `${((100 * second.ms) / first.ms).toFixed(1)}% (${seconds(second.ms)} against ${seconds(first.ms)})`;
  return [
    { what: 'Regrading an unchanged class of 100', measured, target: 'under 5%', isMet: second.ms < 0.05 * first.ms },
  ];
}

export async function scale(): Promise<Figure[]> {
  const inputs = ['a1 b2\n', 'e2 e4\nh8 a1\n'];
  const cases = folderWith(
    Object.fromEntries(
      inputs.flatMap((input, index) => [
        [`${index}.in`, input],
        [`${index}.out`, solve(input)],
      ]),
    ),
  );
  const small = await tiltyard<GradeReport>(['grade', cases, classOf(100), '--no-cache'], undefined, true);
  const big = await tiltyard<GradeReport>(['grade', cases, classOf(1000), '--no-cache'], undefined, true);
  const [time, memory] = [big.ms / small.ms, big.peakMB / small.peakMB];
  return [
    {
      what: '1,000 students against 100, time',
      measured: `${time.toFixed(1)} × (${seconds(big.ms)} against ${seconds(small.ms)})`,
      target: 'at most 11 ×',
      isMet: time <= 11,
    },
    {
      what: '1,000 students against 100, memory',
      measured: `${memory.toFixed(2)} × (${big.peakMB} MB against ${small.peakMB})`,
      target: 'at most 2 ×, under 400 MB',
      isMet: memory <= 2 && big.peakMB < 400,
    },
  ];
}
