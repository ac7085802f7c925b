import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SubmissionResult } from '../harness/model/grade.ts';
import { openStore } from '../harness/server/store/store.ts';
import { timeAccepted } from './cases.ts';
import { classOf } from './grading.ts';
import { type LiveJudge, type LiveUser, PROBLEM, withJudge } from './live-judge.ts';
import {
  type Figure,
  folderWith,
  KNIGHT_SOLUTION,
  median,
  ratioFigure,
  seconds,
  sideBySide,
  tiltyard,
} from './support.ts';

const STUDENTS = 300;
const RUSH = 1000;
const SOLUTION = readFileSync(KNIGHT_SOLUTION, 'utf8');

/** No two are the same, so that none can borrow another's results. */
let made = 0;
const freshSolution = (): string => `${SOLUTION}// ${made++}\n`;

async function timeVerdict(student: LiveUser): Promise<number> {
  const start = performance.now();
  const { verdict } = await student.awaitVerdict(await student.submit(freshSolution()));
  if (verdict !== 'AC') throw new Error(`Expected AC, and got ${verdict}.`);
  return performance.now() - start;
}

export function serverIdle(): Promise<Figure[]> {
  return withJudge(async (judge) => {
    const { run, live } = await sideBySide(21, {
      run: () => timeAccepted([PROBLEM, join(folderWith({ 'main.ts': freshSolution() }), 'main.ts')]),
      async live() {
        const ms = await timeVerdict(judge.staff);
        // What the judge does in a quiet moment must not slow the other side.
        await sleep(1000);
        return ms;
      },
    });
    return [ratioFigure('From upload to verdict on an idle live judge, against run', live, run, 0.6)];
  });
}

/** Somebody opens ten pages a second, until told to stop. */
async function browse(student: LiveUser, submission: number, isOver: (rounds: number) => boolean): Promise<number[][]> {
  const rounds: number[][] = [];
  for (; !isOver(rounds.length); await sleep(400)) rounds.push(await student.timePages(submission));
  return rounds;
}

const medianOfEach = (rounds: number[][]): number[] =>
  (rounds[0] ?? []).map((_, page) => median(rounds.map((times) => times[page] as number)));

/** Everyone sends all of their work at once, and then watches each submission in turn. */
async function rush(
  judge: LiveJudge,
  students: LiveUser[],
  codes: string[],
): Promise<{ ms: number; memory: number[] }> {
  const memory: number[] = [];
  const start = performance.now();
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
  return { ms: performance.now() - start, memory };
}

interface Rushed {
  ms: number;
  memory: number[];
  /** Each page's time when the judge is idle. */
  idle: number[];
  slowdowns: number[];
}

function rushWithReader(codes: string[]): Promise<Rushed> {
  return withJudge(async (judge) => {
    const [reader, ...students] = (await judge.students(STUDENTS + 1)) as [LiveUser, ...LiveUser[]];
    const own = await reader.submit(freshSolution());
    await reader.awaitVerdict(own);
    for (let warming = 0; warming < 100; warming++) await reader.timePages(own);
    const idle = medianOfEach(await browse(reader, own, (rounds) => rounds >= 40));
    let isOver = false;
    const browsing = browse(reader, own, () => isOver);
    const { ms, memory } = await rush(judge, students, codes).finally(() => {
      isOver = true;
    });
    const slowdowns = (await browsing).flatMap((times) => times.map((time, page) => time / (idle[page] as number)));
    return { ms, memory, idle, slowdowns };
  });
}

export async function serverRush(): Promise<Figure[]> {
  const folder = classOf(RUSH);
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')] as const);
  const timeGrading = async (some: typeof files): Promise<number> =>
    (await tiltyard(['grade', PROBLEM, folderWith(Object.fromEntries(some))])).ms;
  // Half before and half after, since a machine's speed drifts over so many minutes.
  const beforeMs = await timeGrading(files.slice(0, RUSH / 2));
  const { ms, memory, idle, slowdowns } = await rushWithReader(files.map(([, code]) => code));
  const gradeMs = beforeMs + (await timeGrading(files.slice(RUSH / 2)));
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

/** A data folder with this many submissions, shared evenly. One is really judged, and the rest get its result. */
async function dataWith(count: number): Promise<string> {
  const data = folderWith();
  await withJudge(async (judge) => timeVerdict((await judge.students(STUDENTS))[0] as LiveUser), data);
  const store = openStore(data);
  const result = store.results.get(1) as SubmissionResult;
  store.transaction(() => {
    for (let index = 1; index < count; index++) {
      const history = { assignment: PROBLEM, part: PROBLEM, userId: `s${index % STUDENTS}` };
      const files = [{ path: 'main.ts', content: freshSolution() }];
      store.results.put(
        store.submissions.add({ ...history, files, arrivedAt: Date.now() - (count - index) * 60_000 }).id,
        result.digest,
        result,
        1,
      );
    }
  });
  store.close();
  return data;
}

export async function serverStored(): Promise<Figure[]> {
  const [smallData, largeData] = [await dataWith(5000), await dataWith(50_000)];
  return withJudge(
    (small) =>
      withJudge(async (large) => {
        const sides = [await small.students(STUDENTS), await large.students(STUDENTS)];
        const rounds: number[][][] = [[], []];
        for (let index = 0; index < STUDENTS; index++)
          for (const [side, students] of sides.entries())
            rounds[side]?.push(await (students[index] as LiveUser).timePages(index + 1));
        const [few, many] = rounds.map(medianOfEach) as [number[], number[]];
        const worst = Math.max(...many.map((time, page) => time / (few[page] as number)));
        const shown = (times: number[]): string => times.map((time) => time.toFixed(1)).join(', ');
        const measured = `${worst.toFixed(2)} × (${shown(many)} ms against ${shown(few)})`;
        return [
          {
            what: 'The page that slows most, with 50,000 stored submissions against 5,000',
            measured,
            target: 'at most 2 ×',
            isMet: worst <= 2,
          },
        ];
      }, largeData),
    smallData,
  );
}
