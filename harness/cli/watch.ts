import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../model/errors.ts';
import { warn } from './screen.ts';

const POLL_MS = 150;
/** Looking at thousands of cases must not take a core from the solution that is being timed. */
const REST_PER_LOOK = 5;

async function snapshotOf(reads: (() => unknown)[]): Promise<string> {
  return JSON.stringify(await Promise.all(reads.map((read) => Promise.resolve().then(read).catch(messageOf))));
}

/**
 * Plays a round now, and again whenever what `reads` give changes, until `signal` aborts. A change cuts a round short.
 * Reading the files again copes with every editor's way of saving, and with imports that come and go.
 */
export async function watch(
  reads: (() => unknown)[],
  round: (signal: AbortSignal) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const seen = await snapshotOf(reads);
    const outdated = new AbortController();
    let failure: { error: unknown } | undefined;
    const playing = round(outdated.signal).catch((error: unknown) => {
      if (error instanceof InputError) warn(`Error: ${error.message}\n${error.fix}`);
      else if (!outdated.signal.aborted && !signal.aborted) failure = { error };
    });
    for (let rest = POLL_MS; !signal.aborted && !failure; ) {
      await sleep(rest, undefined, { signal }).catch(() => {});
      const started = performance.now();
      if ((await snapshotOf(reads)) !== seen) break;
      rest = Math.max(POLL_MS, REST_PER_LOOK * (performance.now() - started));
    }
    outdated.abort();
    await playing;
    if (failure) throw failure.error;
  }
}
