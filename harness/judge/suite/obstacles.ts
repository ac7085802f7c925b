// Failures that may be the sandbox's or this machine's, and so are nobody's zero.
import { isTeachersPlace } from '../../course/ownership.ts';
import type { Outcome } from '../../model/result.ts';
import type { Equipment } from './equipment.ts';
import type { TestEnding } from './play.ts';

export interface Obstacle {
  message: string;
  fix: string;
}

const OUTSIDE_FILE =
  /\b(EACCES|EROFS)\b[^\n]*'\/|\[Errno (13|30)\][^\n]*'\/|AccessDeniedException: \/|\/\S+ \((Permission denied|Read-only file system)\)/;
const OUTSIDE_HOST =
  /\b(ENETUNREACH|EAI_AGAIN)\b|Network is unreachable|Temporary failure in name resolution|UnknownHostException|ECONNREFUSED \S+:(5432|3306|27017|6379)\b/;
/** How Node, the system's loader and the packages that find addons each say so. */
const UNBUILT_ADDON =
  /Could not locate the bindings file|Cannot find module '[^']*\.node'|NODE_MODULE_VERSION|invalid ELF header|cannot open shared object file/;

/** What a test needs of its runner or of a setup file, and no student is asked for. */
const NO_TOOL =
  /\b(expect|assert|chai|should|sinon|jest|vi|document|window) is not defined|expect\(\.\.\.\)[\w.]*\.to\w+ is not a function|^(Error: )?Invalid Chai property|\b(jest|vi)\.\w+ is not a function/;

export const textOfFailure = ({ message = '', details = '' }: Outcome): string => `${message}\n${details}`;

/** What confinement kept a failed test from doing, or its runner does not give it. */
export function hindranceIn(
  outcome: Outcome,
  { session, result, failure }: TestEnding,
  { runner, label }: Equipment,
): Obstacle | undefined {
  const [text, { refused = [], hadLoopback }] = [textOfFailure(outcome), session.run];
  const innermost = (result?.failure ?? failure)?.frames?.find(({ path }) => path.startsWith(session.root));
  const isInTests = isTeachersPlace(innermost?.path.slice(session.root.length + 1) ?? '');
  if (refused.includes('open a socket') && !hadLoopback && !runner.probesSockets)
    return {
      message: 'The tests open a socket, and this kernel gives them no network namespace to keep it in.',
      fix: 'Allow unprivileged user namespaces, so that "unshare -rn true" works, or judge on a machine that does.',
    };
  if (isInTests && NO_TOOL.test(outcome.message ?? ''))
    return {
      message: `A test uses what ${label} does not give it (${outcome.message}).`,
      fix: 'Add the package.json and the settings that the tests were written for, and install its packages.',
    };
  if (UNBUILT_ADDON.test(text))
    return {
      message: `The compiled part of a package does not load on this machine (${UNBUILT_ADDON.exec(text)?.[0]}).`,
      fix: 'Install the packages of the course on this machine, with their install scripts, so that it is built here.',
    };
  if (OUTSIDE_HOST.test(text))
    return {
      message: `A test tries to reach another machine or a database server, which is refused (${outcome.message}).`,
      fix: 'Have the tests start what they need on localhost, or mock it.',
    };
  if (!OUTSIDE_FILE.test(text) && !/\bEPERM\b/.test(text)) return undefined;
  return {
    message: `A test tries to use a file in a way that is refused (${outcome.message}).`,
    fix: "Keep the tests' files in the course's folder, or in the temporary folder that TMPDIR names.",
  };
}
