import { InputError, JudgeError, messageOf } from '../model/errors.ts';
import { warn } from './screen.ts';

export const EXIT = { ok: 0, solutionFailed: 1, badInput: 2, judgeFailed: 3, interrupted: 130 } as const;

const stopper = new AbortController();

/** The first Ctrl-C winds the work down and keeps its results; a second one leaves at once. */
export function interruption(): AbortSignal {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => (stopper.signal.aborted ? process.exit(EXIT.interrupted) : stopper.abort()));
  }
  return stopper.signal;
}

export function exitWith(error: unknown): never {
  if (stopper.signal.aborted && !(error instanceof JudgeError)) {
    warn('Interrupted.');
    process.exit(EXIT.interrupted);
  }
  if (error instanceof InputError) {
    warn(`Error: ${error.message}\n${error.fix}`);
    process.exit(EXIT.badInput);
  }
  warn(`The judge failed. ${messageOf(error)}`);
  if (process.env.TILTYARD_DEBUG) console.error(error);
  process.exit(EXIT.judgeFailed);
}
