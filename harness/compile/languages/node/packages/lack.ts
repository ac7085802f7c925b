// A package that loads may still fail when it is used, for want of what the sandbox or this machine does not give.

import { clip } from '../../../../model/text.ts';
import type { Lack } from '../../../program.ts';

/** No way of calling a package causes these. */
const MACHINE_ERROR =
  /Cannot find (module|package) |\b(EACCES|EPERM|ENXIO|ERR_ACCESS_DENIED|ERR_DLOPEN_\w+|ERR_REQUIRE_\w+)\b|at wrapSafe |\/dev\/tty/;
/** Its frames are those of whoever imported it. */
const CANNOT_BE_REQUIRED = /\bERR_REQUIRE_(ASYNC_MODULE|ESM)\b/;
const HEADLINE = /^\w*Error\b.*/m;

/** `folders` hold the allowed packages that the program uses. */
export function packageLackIn(text: string, refused: string[], [folder]: string[]): Lack | undefined {
  if (!folder || (refused.length === 0 && !MACHINE_ERROR.test(text))) return undefined;
  const lines = text.split('\n');
  const thrownAt = CANNOT_BE_REQUIRED.test(text)
    ? lines.find((line) => line.includes(folder))
    : lines.find((line) => /^\s+at .*[/\\].*:\d+:\d+/.test(line) && !/[ (]node:/.test(line));
  const name =
    thrownAt?.includes(folder) &&
    /node_modules[/\\]((?:@[^/\\]+[/\\])?[^/\\]+)/.exec(thrownAt.slice(thrownAt.indexOf(folder)))?.[1];
  if (!name) return undefined;
  const cause = refused[0]
    ? `The sandbox refused to let it ${refused[0]}`
    : HEADLINE.exec(text)?.[0].replaceAll(folder, '');
  return {
    message: `The package ${name} cannot work here${cause ? ` (${clip(cause, 200)})` : ''}.`,
    fix: 'Allow one that needs no terminal, no other process and no file but its own, or mark this program by hand.',
  };
}
