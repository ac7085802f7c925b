import { cpSync, readdirSync, readFileSync } from 'node:fs';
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

const PLAIN_GENERATOR = `import { defineGenerator } from 'tiltyard/authoring';
  const squares = [...'ABCDEFGH'].flatMap((file) => [...'12345678'].map((rank) => file + rank));
  export default defineGenerator({
    cases: {},
    random: (random) => random.sample(squares, random.int(1, 64)).join('') + '\\n',
  });`;
const SEEDS = [1, 2, 3];

/** Builds Camelot's cases from nothing, and tries them on the wrong answers, which it has not seen. */
export async function hardening(): Promise<Figure[]> {
  const wrong = packageFile('solutions', 'camelot', 'wrong-answer');
  const solutions = readdirSync(wrong).map((file) => join(wrong, file));
  const [rejected, stored]: [number[], number[]] = [[], []];
  for (const seed of SEEDS) {
    const workspace = folderWith({
      'problems/board/problem.yaml': 'limits: { time: 1 }',
      'problems/board/reference.ts': readFileSync(packageFile('problems', 'camelot', 'reference.ts')),
      'problems/board/generator.ts': PLAIN_GENERATOR,
      'testcases/board/main/1.in': 'A1\n',
      'testcases/board/main/1.out': '0\n',
    });
    const problem = join(workspace, 'problems', 'board');
    const { report } = await tiltyard<HardenReport>(['harden', problem, '--save', '--time', '90', '--seed', `${seed}`]);
    const { results } = (await tiltyard<Report>(['run', problem, ...solutions, '--fail-fast'])).report;
    rejected.push(results.filter(({ verdict }) => verdict !== 'AC').length);
    stored.push(report.saved?.length ?? 0);
  }
  return [
    {
      what: `Of ${solutions.length} wrong answers, those that cases made by harden reject`,
      measured: `${rejected.join(', ')}, with ${stored.join(', ')} cases`,
      target: 'at least 6',
      isMet: Math.min(...rejected) >= 6,
    },
  ];
}
