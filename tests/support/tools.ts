import which from 'which';

const announced = new Set<string>();

/** Says once for each test file that tests are skipped, and why. Gives `isMet` back. */
export function given(isMet: boolean, need: string): boolean {
  // Not console.warn, which the reporter leaves out for a file whose tests are all skipped.
  if (!isMet && !announced.has(need)) process.stderr.write(`Skipping the tests that need ${need}.\n`);
  if (!isMet) announced.add(need);
  return isMet;
}

export const pathOf = (tool: string): string | undefined => which.sync(tool, { nothrow: true }) ?? undefined;

/** For `test.runIf`: whether all these programs are on PATH. It names those that are not. */
export function has(...tools: string[]): boolean {
  return tools.map((tool) => given(pathOf(tool) !== undefined, `${tool}, which is not on PATH`)).every(Boolean);
}

/** Windows ends a process at once, whatever signal it is sent. */
export const hasSignals = (): boolean => given(process.platform !== 'win32', 'signals, which Windows lacks');

export const hasLinks = (): boolean =>
  given(process.platform !== 'win32', 'symbolic links, which Windows lets only some accounts make');

export const hasShell = (): boolean => given(process.platform !== 'win32', 'a POSIX shell, which Windows lacks');
