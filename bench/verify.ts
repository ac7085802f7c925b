import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../harness/model/report.ts';
import { cacheFolder } from '../harness/system/cache/store.ts';
import { type Figure, ratioFigure, tiltyard } from './support.ts';

export async function verifyCached(): Promise<Figure[]> {
  rmSync(join(cacheFolder(), 'verified'), { recursive: true, force: true });
  const first = await tiltyard<Report>(['verify', '--cache']);
  const second = await tiltyard<Report>(['verify', '--cache']);
  if (first.report.runs?.cached !== 0 || second.report.runs?.fresh !== 0)
    throw new Error('Expected all runs, then none.');
  return [
    ratioFigure('verify --cache on the shipped problems, unchanged, against its first run', second.ms, first.ms, 0.1),
  ];
}
