import pMap from 'p-map';
import type { Machine } from '../judge/machine.ts';

/** How a phase is bounded and followed. */
export interface PhaseClock {
  isInTime(): boolean;
  onProgress(done: number, total: number): void;
}

/** On every core, until time is up. A failure is thrown only once the others have ended: they need their programs. */
export async function eachInTurn<T>(
  items: T[],
  machine: Machine,
  { isInTime, onProgress }: PhaseClock,
  work: (item: T) => Promise<void>,
): Promise<void> {
  let done = 0;
  const failures: unknown[] = [];
  const one = async (item: T): Promise<void> => {
    if (failures.length > 0 || !isInTime()) return;
    await work(item).catch((error: unknown) => machine.signal.aborted || failures.push(error));
    onProgress(++done, items.length);
  };
  await pMap(items, one, { concurrency: machine.jobs });
  if (failures.length > 0) throw failures[0];
}
