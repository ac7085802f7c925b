import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { BARE_ENV, CLI, type Figure, folderWith, tiltyard } from './support.ts';

const KIB = 1024;

/** Texts that have made a parser or a pattern slow. Each is repeated to fill a file. */
const SHAPES = ['/* ', '(', '`${', 'a < ', '1,', 'import a\n'];
const EXTENSIONS = ['js', 'c', 'py', 'java'];
const FILES = SHAPES.length * EXTENSIONS.length;

/** Each student has a second file, so that all are parsed. The entry is small: a compiler's time is not ours. */
function classOf(kib: number): string {
  const students = SHAPES.flatMap((shape, index) =>
    EXTENSIONS.flatMap((extension) => [
      [`class/s${index}-${extension}/other.${extension}`, shape.repeat(Math.floor((kib * KIB) / shape.length))],
      [`class/s${index}-${extension}/main.js`, 'console.log(1);'],
    ]),
  );
  return folderWith({ 'cases/1.in': '', 'cases/1.out': '1', ...Object.fromEntries(students) });
}

async function msToStop(folder: string, afterMs: number): Promise<number> {
  const args = [CLI, 'grade', 'cases', 'class', '--no-cache'];
  const child = execa(process.execPath, args, { ...BARE_ENV, cwd: folder, reject: false });
  await sleep(afterMs);
  const asked = performance.now();
  child.kill('SIGINT');
  await child;
  return performance.now() - asked;
}

export async function sizes(): Promise<Figure[]> {
  const [small, large] = [classOf(KIB / 4), classOf(KIB)];
  const msFor = async (folder: string): Promise<number> =>
    (await tiltyard(['grade', `${folder}/cases`, `${folder}/class`])).ms;
  const [smallMs, largeMs] = [await msFor(small), await msFor(large)];
  const ratio = largeMs / smallMs;
  let slowest = 0;
  for (const share of [0.05, 0.1, 0.15, 0.25, 0.4]) slowest = Math.max(slowest, await msToStop(large, share * largeMs));
  return [
    {
      what: 'Awkward files of 1 MiB against 256 KiB',
      measured: `${ratio.toFixed(1)} × the time (${(largeMs / 1000 / FILES).toFixed(1)} s a file)`,
      target: 'at most 5 ×',
      isMet: ratio <= 5,
    },
    {
      what: 'Ctrl-C while they are read',
      measured: `${Math.round(slowest)} ms at worst`,
      target: 'under 1 s',
      isMet: slowest < 1000,
    },
  ];
}
