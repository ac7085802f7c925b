// Failures that may be the sandbox's or this machine's, and so are nobody's zero.
import type { Outcome } from '../../model/result.ts';
import type { Equipment } from './equipment.ts';
import type { Fate } from './play.ts';

export interface Obstacle {
  message: string;
  fix: string;
}

const OUTSIDE_FILE =
  /\b(EACCES|EROFS)\b[^\n]*'\/|\[Errno (13|30)\][^\n]*'\/|AccessDeniedException: \/|\/\S+ \((Permission denied|Read-only file system)\)/;
const OUTSIDE_HOST =
  /\b(ENETUNREACH|EAI_AGAIN)\b|Network is unreachable|Temporary failure in name resolution|UnknownHostException|ECONNREFUSED \S+:(5432|3306|27017|6379)\b/;

export const textOfFailure = ({ message = '', details = '' }: Outcome): string => `${message}\n${details}`;

/** What confinement kept a failed test from doing, if anything. */
export function confinementIn(outcome: Outcome, { session }: Fate, { runner }: Equipment): Obstacle | undefined {
  const [text, { refused = [], hadLoopback }] = [textOfFailure(outcome), session.run];
  if (refused.includes('open a socket') && !hadLoopback && !runner.probesSockets)
    return {
      message: 'The tests open a socket, and this kernel gives them no network namespace to keep it in.',
      fix: 'Allow unprivileged user namespaces, so that "unshare -rn true" works, or judge on a machine that does.',
    };
  if (OUTSIDE_HOST.test(text))
    return {
      message: `A test tries to reach another machine or a database server, which is refused: ${outcome.message}`,
      fix: 'Have the tests start what they need on localhost, or mock it.',
    };
  if (!OUTSIDE_FILE.test(text) && !/\bEPERM\b/.test(text)) return undefined;
  return {
    message: `A test tries to use a file outside its folder, which is refused: ${outcome.message}`,
    fix: "Keep the tests' files in the course's folder, or in the temporary folder that TMPDIR names.",
  };
}
