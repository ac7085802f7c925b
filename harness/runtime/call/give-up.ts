import { writeSync } from 'node:fs';

/** Why there is no result, where nothing was thrown. */
export interface Complaint {
  message: string;
  /** The solution does not have what was to be called. */
  isLacking?: boolean;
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

export function listed(names: string[]): string {
  return names.length > 10 ? `${names.slice(0, 10).join(', ')} and more` : names.join(', ') || 'none';
}
