import { clip } from '../../model/text.ts';
import type { Execution } from '../../sandbox/execute.ts';

/** The kernel does not say which files Landlock refused, so these come from the errors that the runtime printed. */
const FILE_ERRORS =
  /\b(?:EACCES|EXDEV): [\w -]+, (\w+) '(.*?)'|ERR_ACCESS_DENIED',[^}]*?permission: '(\w+)',\s+resource: '(.*)'/g;
const FOREIGN_FILE_ERRORS = /Permission denied: '(.*)'|Exception: (.*) \(Permission denied\)/g;
const MOST_LISTED = 3;

export function refusalsOf({ refused = [], stderr }: Pick<Execution, 'refused' | 'stderr'>): string[] {
  const files = Array.from(stderr.matchAll(FILE_ERRORS), ([, call, path, permission, resource]) =>
    clip(call ? `${call} ${path}` : `use ${permission} ${resource}`.trim(), 200),
  );
  const foreign = Array.from(stderr.matchAll(FOREIGN_FILE_ERRORS), ([, python, java]) =>
    clip(`open ${python ?? java}`, 200),
  );
  const tooMany = stderr.includes('EMFILE: ') ? ['open so many files'] : [];
  return [...refused, ...tooMany, ...[...new Set([...files, ...foreign])].slice(0, MOST_LISTED)];
}

export function withRefusals(message: string | undefined, refused: string[]): string {
  const told = `The sandbox refused to let it ${refused.join('; ')}.`;
  return message ? `${told} ${message}` : told;
}
