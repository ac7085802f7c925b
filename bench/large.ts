import { join } from 'node:path';
import type { Report } from '../harness/model/report.ts';
import { type Figure, folderWith, median, tiltyard } from './support.ts';

const BYTES = 50_000_000;
const echo = (edit: string): string =>
  `const fs = require('fs'); const bytes = fs.readFileSync(0); ${edit}; fs.writeFileSync(1, bytes);`;

export async function large(): Promise<Figure[]> {
  const text = Buffer.alloc(BYTES, '1234 5678\n');
  const folder = folderWith({
    'cases/1.in': text,
    'cases/1.out': text,
    // Neither is byte for byte the answer, so both are compared to the very end.
    'right.ts': echo('bytes[bytes.length - 1] = 32'),
    'wrong.ts': echo('bytes[bytes.length - 2] = 48'),
  });
  const figures: Figure[] = [];
  for (const [name, verdict] of [
    ['right', 'AC'],
    ['wrong', 'WA'],
  ]) {
    const [extras, peaks]: [number[], number[]] = [[], []];
    for (let round = 0; round < 5; round++) {
      const { ms, report, peakMB } = await tiltyard<Report>(
        ['run', join(folder, 'cases'), join(folder, `${name}.ts`)],
        undefined,
        true,
      );
      const result = report.results[0]?.cases[0];
      if (!result || result.verdict !== verdict) throw new Error(`Expected ${verdict}.`);
      extras.push(ms - result.wallMs);
      peaks.push(peakMB);
    }
    const [extra, peak] = [median(extras), Math.max(...peaks)];
    const measured = `${Math.round(extra)} ms over the solution's time; harness ${peak} MB`;
    figures.push({
      what: `50 MB in and out, ${name}`,
      measured,
      target: 'at most 1 s, under 300 MB',
      isMet: extra <= 1000 && peak < 300,
    });
  }
  return figures;
}
