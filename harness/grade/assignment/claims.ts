import { globPattern } from '../../problem/glob.ts';

const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

/** How firmly a pattern takes a path, or 0. The file's own name counts for more than a folder's, and then how much of it is spelt out. */
function gripOf(pattern: string): (path: string) => number {
  const glob = pattern
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^\.\/|^(\*\*\/)+|\/\*+$/g, '');
  // What the stars stand for is captured, since the rest is what the pattern spells out, whichever choice in braces fits.
  const matcher = new RegExp(globPattern(glob, false).source.replaceAll('[^/]*', '([^/]*?)'), 'i');
  const speltIn = (name: string): number[] => {
    const [whole, ...stars] = matcher.exec(name) ?? [];
    return whole === undefined ? [] : [whole.length - stars.join('').length];
  };
  return (path) => {
    const steps = path.split('/');
    const names = steps.flatMap((_, end) =>
      steps.slice(0, end + 1).map((_, start) => ({ name: steps.slice(start, end + 1).join('/'), depth: end + 1 })),
    );
    const grips = names.flatMap(({ name, depth }) =>
      // max.* also takes a folder called max, and what a browser or a file manager calls a second max.c.
      [name, `${name}.`, name.replace(COPY_NUMBER, '')].flatMap(speltIn).map((spelt) => 1000 * depth + spelt),
    );
    return grips.reduce((most, grip) => Math.max(most, grip), 0);
  };
}

/** For each pattern, the paths that are its own. Patterns that take a path equally firmly share it. */
export function claimsOn(paths: string[], patterns: string[]): string[][] {
  const grips = patterns.map(gripOf);
  const held = paths.map((path) => ({ path, firmness: grips.map((grip) => grip(path)) }));
  return patterns.map((_, index) =>
    held.filter(({ firmness }) => firmness[index] && firmness[index] === Math.max(...firmness)).map(({ path }) => path),
  );
}
