// The one dialect of patterns: picomatch's, for paths with forward slashes.
import picomatch from 'picomatch';

export interface GlobOptions {
  ignoresCase?: boolean;
  /** A star also stands for slashes. */
  starsCrossFolders?: boolean;
}

export type Matcher = (path: string) => boolean;

/** picomatch takes these for syntax, as in `*.+(js|ts)`. Without a bar, they are part of a name such as `max (1).c++`. */
const SIGNS_IN_NAMES = /[()+"\\]/g;

/** All of its syntax but the star. Each may be part of a name too, as in `test_add[1-2]` or `a || b`. */
const ALL_SIGNS = /[()+"\\[\]{}|?!@]/g;

/** Whether a whole path fits. A pattern always fits a path that is spelt just like it, apart from its stars. */
export function globMatcher(
  glob: string,
  { ignoresCase = false, starsCrossFolders = false }: GlobOptions = {},
): Matcher {
  const pattern = glob.replace(/\/$/, '');
  if (pattern === '') return (path) => path === '';
  const escaped = pattern.includes('|') ? pattern : pattern.replace(SIGNS_IN_NAMES, '\\$&');
  const fits = picomatch([escaped, pattern.replace(ALL_SIGNS, '\\$&')], {
    dot: true,
    nonegate: true,
    windows: false,
    fastpaths: false,
    nocase: ignoresCase,
    bash: starsCrossFolders,
  });
  return (path) => path === pattern || fits(path);
}

/** Whether a path fits, or lies in a folder that does. */
export function subtreeMatcher(glob: string, options?: GlobOptions): Matcher {
  const fits = globMatcher(glob, options);
  return (path) => path.split('/').some((_, last, steps) => fits(steps.slice(0, last + 1).join('/')));
}
