import { writeSync } from 'node:fs';

/** Why there is no result. */
export interface Complaint {
  message: string;
  /** Of the error that was the cause, so that its line can be shown. */
  stack?: string;
  /** What was to be called, if the solution does not have it, and the functions that it has. */
  lacks?: string;
  offers?: string[];
}

export function complain(complaint: Complaint): void {
  writeSync(2, `\ntiltyard: ${JSON.stringify(complaint)}\n`);
  process.exitCode = 1;
}

/** It does not throw, as that could pass for a throw that the case expects. */
export function giveUp(complaint: Complaint): never {
  process.removeAllListeners('exit');
  complain(complaint);
  process.exit(1);
}

/** The harness has to see these as crashes: one may only call for a larger stack, and the others for a module or a right. */
export function lacksRoomOrModule(error: unknown): boolean {
  const { message = '', code = '', stack }: Partial<NodeJS.ErrnoException> = Object(error);
  const isPackageDenied =
    /^(EACCES|EPERM|ENXIO|ERR_(ACCESS|DLOPEN|REQUIRE)_)/.test(code) && /node_modules|require/.test(`${stack}`);
  return (
    /^(Maximum call stack size|Array buffer allocation failed)/.test(message) ||
    code === 'MODULE_NOT_FOUND' ||
    isPackageDenied
  );
}
