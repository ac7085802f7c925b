import { expand } from 'brace-expansion';
import { globMatcher } from '../../system/glob.ts';

const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;
/** More than any name's length, so that depth counts first. */
const STRENGTH_PER_LEVEL = 1000;

/** Every run of steps in a path, and how deep it ends. */
function namesAlong(path: string): { name: string; depth: number }[] {
  const steps = path.split('/');
  return steps.flatMap((_, end) =>
    steps.slice(0, end + 1).map((_, start) => ({ name: steps.slice(start, end + 1).join('/'), depth: end + 1 })),
  );
}

/**
 * How strongly a pattern claims a path, or 0. The file's own name counts for more than a folder's, and then how much of
 * it is spelt out.
 */
function claimStrength(pattern: string): (path: string) => number {
  const glob = pattern
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^\.\/|^(\*\*\/)+|\/\**$/g, '');
  const choices = expand(glob).map((choice) => ({
    fits: globMatcher(choice, { ignoresCase: true }),
    spelt: choice.replaceAll('*', '').length,
  }));
  return (path) => {
    const strengths = namesAlong(path).flatMap(({ name, depth }) => {
      // max.* also takes a folder called max, and what a browser or a file manager calls a second max.c.
      const spellings = [name, `${name}.`, name.replace(COPY_NUMBER, '')];
      return choices.filter(({ fits }) => spellings.some(fits)).map(({ spelt }) => STRENGTH_PER_LEVEL * depth + spelt);
    });
    return strengths.reduce((most, strength) => Math.max(most, strength), 0);
  };
}

/** For each pattern, the paths that are its own. Patterns that claim a path equally strongly share it. */
export function claimsOn(paths: string[], patterns: string[]): string[][] {
  const strengthsFor = patterns.map(claimStrength);
  const claimed = paths.map((path) => ({ path, strengths: strengthsFor.map((strengthFor) => strengthFor(path)) }));
  return patterns.map((_, index) =>
    claimed
      .filter(({ strengths }) => strengths[index] && strengths[index] === Math.max(...strengths))
      .map(({ path }) => path),
  );
}
