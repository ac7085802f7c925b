import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../model/errors.ts';
import { warn } from './screen.ts';

const POLL_MS = 150;

async function snapshotOf(read: () => unknown): Promise<string> {
  try {
    return JSON.stringify(await read());
  } catch (error) {
    return messageOf(error);
  }
}

/**
 * Plays a round now, and again whenever what `read` gives changes, until `signal` aborts. A change cuts a round short.
 * Reading the files again copes with every editor's way of saving, and with imports that come and go.
 */
export async function watch(
  read: () => unknown,
  round: (signal: AbortSignal) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const seen = await snapshotOf(read);
    const outdated = new AbortController();
    let failure: { error: unknown } | undefined;
    const playing = round(outdated.signal).catch((error: unknown) => {
      if (error instanceof InputError) warn(`Error: ${error.message}\n${error.fix}`);
      else if (!outdated.signal.aborted && !signal.aborted) failure = { error };
    });
    while (!signal.aborted && !failure && (await snapshotOf(read)) === seen) await sleep(POLL_MS);
    outdated.abort();
    await playing;
    if (failure) throw failure.error;
  }
}
