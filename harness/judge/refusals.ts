import { clip } from '../model/text.ts';
import type { Execution } from '../sandbox/execute.ts';

/** The kernel does not say which files Landlock refused, so these come from the errors that Node printed. */
const FILE_ERRORS =
  /\b(?:EACCES|EXDEV): [\w -]+, (\w+) '(.*?)'|ERR_ACCESS_DENIED',[^}]*?permission: '(\w+)',\s+resource: '(.*)'/g;
const MOST_LISTED = 3;

export function refusalsOf({ refused = [], stderr }: Execution): string[] {
  const files = Array.from(stderr.matchAll(FILE_ERRORS), ([, call, path, permission, resource]) =>
    clip(call ? `${call} ${path}` : `use ${permission} ${resource}`.trim(), 200),
  );
  const tooMany = stderr.includes('EMFILE: ') ? ['open so many files'] : [];
  return [...refused, ...tooMany, ...[...new Set(files)].slice(0, MOST_LISTED)];
}

export function withRefusals(message: string | undefined, refused: string[]): string {
  const told = `The sandbox refused to let it ${refused.join('; ')}.`;
  return message ? `${told} ${message}` : told;
}
