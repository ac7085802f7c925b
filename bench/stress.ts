import { execa } from 'execa';
import type { StressReport } from '../harness/model/stress.ts';
import { packageFile } from '../harness/system/installation.ts';
import {
  BARE_ENV,
  CORES,
  type Figure,
  folderWith,
  KNIGHT_SOLUTION,
  precompiled,
  sideBySide,
  tiltyard,
} from './support.ts';

const LOOP_INPUTS = 60;
const HUNT_INPUTS = 20_000;

export async function stress(): Promise<Figure[]> {
  const authoring = packageFile('harness', 'authoring');
  const generatorSource = folderWith({
    'generator.ts': `
      import generator from ${JSON.stringify(packageFile('problems', 'knight-moves', 'generator.ts'))};
      import { seededChoices } from ${JSON.stringify(`${authoring}/choices.ts`)};
      import { Random } from ${JSON.stringify(`${authoring}/random.ts`)};
      process.stdout.write(generator.random(new Random(seededChoices(Number(process.argv[2])), 8)));`,
  });
  const cwd = folderWith({
    'generator.cjs': precompiled(`${generatorSource}/generator.ts`),
    'reference.cjs': precompiled(packageFile('problems', 'knight-moves', 'reference.ts')),
    'solution.cjs': precompiled(KNIGHT_SOLUTION),
  });
  const round =
    '"$0" generator.cjs $1 >$1.in && "$0" reference.cjs <$1.in >$1.ans && "$0" solution.cjs <$1.in | cmp - $1.ans';
  const input = Array.from({ length: LOOP_INPUTS }, (_, seed) => seed).join('\n');
  const { loop, hunt } = await sideBySide(3, {
    loop: async () => {
      const run = await execa('xargs', ['-P', `${CORES}`, '-n1', 'sh', '-c', round, process.execPath], {
        ...BARE_ENV,
        cwd,
        input,
      });
      return (1000 * LOOP_INPUTS) / run.durationMs;
    },
    hunt: async () => {
      const { ms, report } = await tiltyard<StressReport>([
        'stress',
        'knight-moves',
        KNIGHT_SOLUTION,
        '--seed',
        '1',
        '--runs',
        `${HUNT_INPUTS}`,
      ]);
      return (1000 * report.runs) / ms;
    },
  });
  const measured = `${Math.round(hunt / loop)} × (${Math.round(hunt)} inputs/s against ${loop.toFixed(1)})`;
  return [
    {
      what: 'Stress testing, against a three-process loop',
      measured,
      target: 'at least 30 ×',
      isMet: hunt >= 30 * loop,
    },
  ];
}
