// A deadline rush on the live judge, beside `grade` on the same submissions.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { packageFile } from '../harness/system/installation.ts';
import { classOf } from './grading.ts';
import { type LiveJudge, type LiveUser, medianOfEach, PROBLEM, SOLUTION, STUDENTS, withJudge } from './live-judge.ts';
import { BARE_ENV, CLI, type Figure, folderWith, seconds } from './support.ts';

const RUSH = 1000;
const TURN_MS = 15_000;

/** Somebody opens ten pages a second, until told to stop. */
async function browse(student: LiveUser, submission: number, isOver: (rounds: number) => boolean): Promise<number[][]> {
  const rounds: number[][] = [];
  while (!isOver(rounds.length)) rounds.push(await sleep(400).then(() => student.timePages(submission)));
  return rounds;
}

/** Everyone sends all of their work at once, and then watches each submission in turn. It gives the memory by quarters. */
async function rush(judge: LiveJudge, students: LiveUser[], codes: string[]): Promise<number[]> {
  const memory: number[] = [];
  let done = 0;
  const sendAndWatch = async (student: LiveUser, index: number): Promise<void> => {
    const sent = new Map<number, string>();
    for (const code of codes.filter((_, at) => at % students.length === index))
      sent.set(await student.submit(code), code.startsWith(SOLUTION) ? 'AC' : 'WA');
    for (const [id, expected] of sent) {
      const { verdict } = await student.awaitVerdict(id);
      if (verdict !== expected) throw new Error(`Submission ${id} got ${verdict}, and not ${expected}.`);
      if (++done % (codes.length / 4) === 0) memory.push(judge.residentMB());
    }
  };
  await Promise.all(students.map(sendAndWatch));
  return memory;
}

/** Work in a process that is stopped between its turns, and the time that those have taken. */
class InTurns<T> {
  ms = 0;
  isOver = false;
  readonly result: Promise<T>;
  readonly #signal: LiveJudge['signal'];

  constructor(work: Promise<T>, signal: LiveJudge['signal']) {
    this.result = work.finally(() => {
      this.isOver = true;
    });
    // A failure is thrown by whoever asks for the result.
    this.result.catch(() => undefined);
    this.#signal = signal;
  }

  async takeTurn(meanwhile: (isOver: () => boolean) => Promise<unknown>): Promise<void> {
    if (this.isOver) return;
    const start = performance.now();
    this.#signal('SIGCONT');
    await meanwhile(() => this.isOver || performance.now() > start + TURN_MS);
    if (!this.isOver) this.#signal('SIGSTOP');
    this.ms += performance.now() - start;
  }
}

function gradeInTurns(folder: string): InTurns<unknown> {
  const args = [CLI, 'grade', PROBLEM, folder, '--out', folderWith()];
  const child = execa(process.execPath, args, { ...BARE_ENV, cwd: packageFile(), stdio: 'ignore' });
  child.kill('SIGSTOP');
  return new InTurns(child, (name) => child.kill(name));
}

interface Rushed {
  ms: number;
  gradeMs: number;
  memory: number[];
  /** Each page's time when the judge is idle. */
  idle: number[];
  slowdowns: number[];
}

/** They have the machine in turns, since its speed drifts by far more than they differ. */
async function rushBesideGrade(judge: LiveJudge): Promise<Rushed> {
  const folder = classOf(RUSH);
  const codes = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const [reader, ...students] = (await judge.students(STUDENTS + 1)) as [LiveUser, ...LiveUser[]];
  const own = await reader.submit(SOLUTION);
  await reader.awaitVerdict(own);
  for (let warming = 0; warming < 100; warming++) await reader.timePages(own);
  const idle = medianOfEach(await browse(reader, own, (rounds) => rounds >= 40));
  const [graded, live] = [gradeInTurns(folder), new InTurns(rush(judge, students, codes), judge.signal)];
  const busy: number[][] = [];
  while (!live.isOver || !graded.isOver) {
    await live.takeTurn(async (isOver) => busy.push(...(await browse(reader, own, isOver))));
    await graded.takeTurn(() => Promise.race([sleep(TURN_MS, undefined, { ref: false }), graded.result]));
  }
  const slowdowns = busy.flatMap((times) => times.map((time, page) => time / (idle[page] as number)));
  return { ms: live.ms, gradeMs: graded.ms, memory: await live.result, idle, slowdowns };
}

export async function serverRush(): Promise<Figure[]> {
  const { ms, gradeMs, memory, idle, slowdowns } = await withJudge(rushBesideGrade);
  const slowdown = slowdowns.sort((left, right) => left - right)[Math.floor(0.95 * slowdowns.length)] as number;
  const [rate, growth] = [gradeMs / ms, Number(memory.at(-1)) / Number(memory[1])];
  return [
    {
      what: `A rush of ${RUSH} submissions from ${STUDENTS} students, against grade's rate`,
      measured: `${rate.toFixed(2)} × (${seconds(ms)} against ${seconds(gradeMs)})`,
      target: 'at least 0.9 ×',
      isMet: rate >= 0.9,
    },
    {
      what: 'Pages in that rush, at the 95th percentile, against their idle time',
      measured: `${slowdown.toFixed(1)} × (${slowdowns.length} pages; idle, ${idle.map((time) => time.toFixed(1)).join(', ')} ms)`,
      target: 'at most 5 ×',
      isMet: slowdown <= 5,
    },
    {
      what: 'Memory after that rush, against half way',
      measured: `${growth.toFixed(2)} × (${memory.join(', ')} MB after each quarter)`,
      target: 'at most 1.1 ×',
      isMet: growth <= 1.1,
    },
  ];
}
