import { globPattern } from '../../problem/glob.ts';

/** How firmly a pattern takes a path, or 0. The file's own name counts for more than a folder's, and then a longer pattern does. */
function gripOf(pattern: string): (path: string) => number {
  const glob = pattern
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^\.\/|^(\*\*\/)+|\/\*+$/g, '');
  const matcher = new RegExp(globPattern(glob, false).source, 'i');
  const length = glob.replace(/\*|\{.*?\}/g, '').length;
  return (path) => {
    const steps = path.split('/');
    const endsAt = (end: number): boolean =>
      // max.* also takes a folder called max.
      steps
        .slice(0, end)
        .some((_, start) => ['', '.'].some((ending) => matcher.test(steps.slice(start, end).join('/') + ending)));
    const depth = steps.findLastIndex((_, index) => endsAt(index + 1)) + 1;
    return depth === 0 ? 0 : 1000 * depth + length;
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
