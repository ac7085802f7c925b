import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { HardenReport } from '../harness/model/harden.ts';
import type { Report } from '../harness/model/report.ts';
import { packageFile } from '../harness/system/installation.ts';
import { type Figure, folderWith, sideBySide, tiltyard } from './support.ts';

const JUDGED_COPIES = 4;

/** The baseline is `run` on a program that passes, which is what a mutation tester pays for each survivor. */
export async function harden(): Promise<Figure[]> {
  const workspace = folderWith({});
  for (const part of ['problems', 'testcases'])
    cpSync(packageFile(part, 'camelot'), join(workspace, part, 'camelot'), { recursive: true });
  const problem = join(workspace, 'problems', 'camelot');
  const copies = Array.from({ length: JUDGED_COPIES }, () => join(problem, 'reference.ts'));
  const { judging, hardening } = await sideBySide(3, {
    judging: async () => (1000 * JUDGED_COPIES) / (await tiltyard<Report>(['run', problem, ...copies])).ms,
    hardening: async () => {
      const { ms, report } = await tiltyard<HardenReport>(['harden', problem]);
      return (1000 * report.mutants.total) / ms;
    },
  });
  const ratio = hardening / judging;
  return [
    {
      what: 'Mutants a second, against judging programs with run',
      measured: `${ratio.toFixed(1)} × (${hardening.toFixed(1)} against ${judging.toFixed(2)})`,
      target: 'at least 5 ×',
      isMet: ratio >= 5,
    },
  ];
}
