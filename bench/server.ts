import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SubmissionResult } from '../harness/model/grade.ts';
import { openStore } from '../harness/server/store/store.ts';
import { timeAccepted } from './cases.ts';
import { type LiveUser, medianOfEach, PROBLEM, SOLUTION, STUDENTS, withJudge } from './live-judge.ts';
import { type Figure, folderWith, ratioFigure, sideBySide } from './support.ts';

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
